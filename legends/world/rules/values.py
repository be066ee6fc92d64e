"""The kinds of value that a rule set holds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from legends.common.limits import COUNT

Whole = Annotated[int, Meta(ge=0, le=COUNT)]
Positive = Annotated[int, Meta(ge=1, le=COUNT)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Element = Literal["earth", "fire", "wind", "water"]


class RuleTable(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of the rules file. A misspelt key is an error, never ignored.

    A key that release 1.0.0 lacked needs a default that leaves its rule off, since stored games
    take that default. For a whole table it is None: `supply: Supply | None = None`.
    """


class Edge(RuleTable, frozen=True):
    """What a ship, a town, a forced march or an injury adds to a fighter."""

    attack: Bonus = 0
    defence: Bonus = 0
    mov: Bonus = 0
