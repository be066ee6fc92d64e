"""The terms that two sides may be on, and a player's offer of them."""

from typing import Literal, get_args

from msgspec import Struct

Terms = Literal["none", "peace", "pact"]
TERMS: tuple[Terms, ...] = get_args(Terms)  # the lowest first


class Offer(Struct, frozen=True):
    """It is made to the whole side of that player."""

    player: int
    terms: Terms
