"""The sorts of value that a rule set holds."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from legends.common.limits import COUNT

Whole = Annotated[int, Meta(ge=0, le=COUNT)]
Positive = Annotated[int, Meta(ge=1, le=COUNT)]
Percent = Annotated[int, Meta(ge=0, le=100)]

# What is wrong with a rule set: the dotted key, then the cause and the cure.
RuleFaults = Iterator[tuple[str, str]]


class RuleTable(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of the rules file. A misspelt key is an error, never ignored."""
