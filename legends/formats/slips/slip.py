"""One slip, and where to look for it."""

from typing import NamedTuple


class Slip(NamedTuple):
    message: str  # the cause and the cure
    element: str = ""  # its XPath below <world>, if it is the world's
    keys: tuple[str, ...] = ()  # the rules that may be to blame, the likeliest first
