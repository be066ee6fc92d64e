"""The world's extras as rows: one for each that differs from its default."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, ValidationError, convert
from msgspec.structs import force_setattr

from legends.store.packing import DamageError, pack, unpack
from legends.world.extras import extras, extras_set, holders

ExtraRow = tuple[str, str, Any]


def extra_rows(world: Struct) -> Iterator[ExtraRow]:
    for path, holder in holders(world):
        for name, value in extras_set(holder).items():
            yield path, name, value if type(value) in (int, bool, str) else pack(value)


def fill_extras(world: Struct, rows: Iterable[ExtraRow]) -> None:
    found = dict(holders(world))
    for path, name, value in rows:
        try:
            kind = extras(type(found[path]))[name].type
            plain = not isinstance(value, bytes)
            read = convert(value, kind, strict=False) if plain else unpack(value, kind)
        except (KeyError, ValidationError):
            raise DamageError(f"it cannot place the {name} of {path}") from None
        force_setattr(found[path], name, read)
