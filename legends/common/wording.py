"""Marks the fields of a record that are wording: a release may change them, and no fact changes."""

from functools import cache
from typing import Annotated, get_args

from msgspec import Struct
from msgspec.structs import fields

WORDING = "wording"
Prose = Annotated[str, WORDING]


@cache
def factual_fields(record: type[Struct]) -> list[str]:
    return [field.name for field in fields(record) if not _is_wording(field.type)]


def _is_wording(hint: object) -> bool:
    return WORDING in getattr(hint, "__metadata__", ()) or any(map(_is_wording, get_args(hint)))
