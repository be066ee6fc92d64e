"""Extras: the fields of the world that are stored and written as XML by their types alone.

Any field that `_LAID_OUT` does not name is one. It needs a default, which is what every stored
game and world file without it means. A collection's default is empty, and an optional one's None.
"""

from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields

# These have columns and XML of their own, which stored games rely on. Add nothing here.
_LAID_OUT = {
    "World": "name turn map factions players forces atlases next_id seed winners viewer",
    "Map": "width height rows roads rivers barriers enchantments",
    "Enchantment": "effect place marches caster",
    "Province": "terrain road river coast barrier eased hindered seen towns",
    "KnownTown": "id name owner",
    "Faction": "id name",
    "Player": "id name faction email missed",
    "Force": "id kind owner name place characters slots population items charmed stealthy "
    "journey size",
    "Journey": "mode goal",
    "Slot": "soldiers ships tactics",
    "Soldiers": "race count weapon armour mount",
    "Tactics": "stance retreat risk",
    "Character": "id name race owner level slot dead weapon armour mount items skills spells "
    "stats specials augment injuries tactics burden",
    "Injury": "part kind turns",
}


def written(**hints: str | int) -> Meta:
    """How a world file holds a value, as in `Annotated[int, written(least=-5, most=5)]`.

    `least` and `most` bound a number, and `most` the length of a text. `names` says what it must
    name: an item, race, spell, terrain or player. On a collection, `tag` names the element of each
    member, and `key` and `value` its attributes. Prose that is `inline` is the text of its
    struct's own element.
    """
    return Meta(extra=hints)


Prose = Annotated[str, written(prose=True, most=4000)]  # of several lines, in an element's text
ItemName = Annotated[str, written(names="item")]
RaceName = Annotated[str, written(names="race")]
PlayerId = Annotated[int, written(names="player")]


@cache
def extras(kind: type) -> dict[str, FieldInfo]:
    laid_out = _LAID_OUT[kind.__name__].split()
    return {field.name: field for field in fields(kind) if field.name not in laid_out}


def extras_set(thing: Struct) -> dict[str, Any]:
    """The extras of a thing that differ from their defaults."""
    usual, read, plain = _defaults(type(thing))
    if read(thing) == plain:  # as most are
        return {}
    return {name: value for name in usual if (value := getattr(thing, name)) != usual[name]}


@cache
def _defaults(kind: type) -> tuple[dict[str, object], Callable[[object], object], object]:
    """By name; and a way to read all extras at once, with what it reads where none is set."""
    usual = {
        name: field.default_factory() if callable(field.default_factory) else field.default
        for name, field in extras(kind).items()
    }
    read = attrgetter(*usual) if usual else lambda _: ()
    return usual, read, read(SimpleNamespace(**usual))


def all_extras_set(thing: Struct) -> list[tuple[str, Struct, dict[str, Any]]]:
    """Each holder within a thing that has extras set, with its path and those extras.

    The thing itself counts, and atlases do not. A path is such as `/forces/1001`.
    """
    found = [("", thing, values)] if (values := extras_set(thing)) else []
    for name in _ways_to_extras(type(thing)):
        if inner := getattr(thing, name):
            if isinstance(inner, Struct):
                members: Iterable[tuple[object, Struct]] = [(None, inner)]
            else:
                members = inner.items() if isinstance(inner, dict) else enumerate(inner, 1)
            for key, member in members:
                for path, holder, values in all_extras_set(member):
                    step = name if key is None else f"{name}/{key}"
                    found.append((f"/{step}{path}", holder, values))
    return found


def holder_at(world: Struct, path: str) -> Struct:
    """By `world` and its path. Raises LookupError or ValueError if there is none."""
    top, *steps = path.split("/")
    thing: Any = {"world": world}[top]
    for step in steps:
        if isinstance(thing, dict):
            thing = thing[int(step)]
        elif isinstance(thing, list | tuple):
            thing = dict(enumerate(thing, 1))[int(step)]
        elif isinstance(thing, Struct) and step in _ways_to_extras(type(thing)):
            thing = getattr(thing, step)
        else:
            raise LookupError(path)
    if not isinstance(thing, Struct):
        raise LookupError(path)
    return thing


def structs_in(annotation: object) -> list[type[Struct]]:
    """The outermost struct types that a field's type names."""
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return [annotation]
    return [kind for inner in get_args(annotation) for kind in structs_in(inner)]


@cache
def _ways_to_extras(kind: type) -> list[str]:
    return [
        field.name
        for field in fields(kind)
        if field.name not in (*extras(kind), "atlases")
        and any(extras(inner) or _ways_to_extras(inner) for inner in structs_in(field.type))
    ]
