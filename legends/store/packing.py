"""Packs what is too bulky for rows of its own: zlib over MessagePack."""

import zlib
from typing import TypeVar

import msgspec

from legends.common.faults import LegendsError

T = TypeVar("T")


class DamageError(LegendsError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"The game's database is damaged ({cause}). Restore the newest file in the game's "
            "backups folder to a new folder, with `legends restore`."
        )


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def unpack(packed: bytes, into: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=into)
    except (zlib.error, msgspec.DecodeError, TypeError) as error:
        raise DamageError(error) from None
