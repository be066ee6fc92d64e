"""Ids that tell nothing: a block of numbers, given out in an order that only the key foretells."""

from hashlib import blake2b

from msgspec import Struct

BLOCK = 256 * 256


class IdBlock(Struct, frozen=True):
    first: int
    key: str  # kept, so that a new seed does not give an id twice
    given: int = 0

    @classmethod
    def opened(cls, first: int, seed: int | None) -> "IdBlock":
        return cls(first, blake2b(f"{seed} ids {first}".encode(), digest_size=12).hexdigest())

    def next(self) -> int:
        # A Feistel network, which gives each number once with no list of those given.
        left, right = divmod(self.given, 256)
        for step in range(8):
            mask = blake2b(f"{self.key} {step} {right}".encode(), digest_size=1).digest()[0]
            left, right = right, left ^ mask
        return self.first + left * 256 + right
