"""The terms of a change in profit."""

from msgspec import Struct


class Dealing(Struct, frozen=True, array_like=True):
    """What a turn's purchases or sales of one ware did to a player's profit."""

    item: str
    count: int
    crowns: int  # paid or taken
    bought: bool
