"""What each element of a world file may hold, for an editor to build its forms from.

Only what has XML of its own is listed here. Every other field follows from its struct.
"""

from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from legends.common import limits
from legends.formats.world.forms import extras_shape
from legends.formats.world.values import Field, Shape
from legends.world.character import COMMAND_SLOT, KIT, STANCES, Character, Injury, Tactics
from legends.world.force import KINDS, SLOTS, Force, Journey, Mode, Slot, Soldiers
from legends.world.map import MAP_EFFECTS, Enchantment, Map
from legends.world.world import Faction, Player, World

# Free words and numbers for which the world or its rules have suggestions.
_SUGGESTED = {
    **dict.fromkeys(("after", "unless"), "event"),
    **dict.fromkeys(("at", "enters"), "where"),
    **dict.fromkeys(("falls", "force", "lair", "besieging"), "id"),
    "augment": "augment",
    "leads-to": "lair",
}
WHERES = [name for name, suggested in _SUGGESTED.items() if suggested == "where"]


class Child(Struct):
    tag: str
    form: str
    many: bool


class ElementForm(Struct):
    tag: str
    text: bool
    fields: list[Field]
    children: list[Child]

    def child(self, tag: str) -> Child | None:
        return next((each for each in self.children if each.tag == tag), None)


class _One(NamedTuple):
    shape: Shape


@cache
def element_forms() -> dict[str, ElementForm]:
    """By path from the world or from a force, as "world/event/when" or "force/slot"."""
    forms: dict[str, ElementForm] = {}

    def note(path: str, shape: Shape) -> None:
        children = [
            Child(tag, "force" if inner is None else f"{path}/{tag}", many)
            for tag, inner, many in shape.children
        ]
        fields = [
            replace(each, type="choice", list=_SUGGESTED[each.name], open=True)
            if each.name in _SUGGESTED
            else each
            for each in shape.fields
        ]
        forms[path] = ElementForm(path.rpartition("/")[2], shape.text, fields, children)
        for tag, inner, _ in shape.children:
            if inner is not None:
                note(f"{path}/{tag}", inner)

    note("world", _world())
    note("force", _force())
    return forms


def _shape(kind: type[Struct] | None, *fields: Field, **children: Shape | _One | None) -> Shape:
    inner = [
        (tag, each.shape, False) if isinstance(each, _One) else (tag, each, True)
        for tag, each in children.items()
    ]
    return Shape(fields, inner).beside(extras_shape(kind) if kind else Shape())


def _number(
    name: str, default: int | None = None, least: int = 0, most: int | None = None
) -> Field:
    return Field(
        name, "number", default is None, None if default is None else f"{default}", least, most
    )


def _listed(name: str, choices: str, *, required: bool = True) -> Field:
    return Field(name, "choice", required, list=choices)


_ID, _NAME = _number("id", least=1), Field("name", most=limits.NAME_LENGTH)
_PLACE = _number("x", least=1), _number("y", least=1)
_OWNER = _listed("owner", "player", required=False)


def _world() -> Shape:
    effect = Field("effect", "choice", True, choices=MAP_EFFECTS)
    spell = _shape(Enchantment, effect, *_PLACE, _number("marches", least=1), _number("caster", 0))
    faction, email = _listed("faction", "faction", required=False), Field("email", most=255)
    return _shape(
        World,
        _NAME,
        map=_One(_shape(Map, enchantment=spell)),
        faction=_shape(Faction, _ID, _NAME),
        player=_shape(Player, _ID, _NAME, faction, email, _number("missed", 0)),
        force=None,
    )


def _force() -> Shape:
    count, race = _number("count"), _listed("race", "race")
    kit = [_listed(use, use, required=False) for use in KIT]
    item = _shape(None, _listed("kind", "item"), count)
    stance = Field("stance", "choice", True, choices=STANCES)
    retreat = Field("retreat", "number", least=0, most=100)
    tactics = _One(_shape(Tactics, stance, retreat, Field("risk", "flag")))
    harm = Field("kind", "choice", True, choices=["crippled", "maimed"])
    character = _shape(
        Character,
        *(_ID, _NAME, race, _OWNER, _number("level", 1), _number("slot", 0, most=COMMAND_SLOT)),
        *(*kit, Field("augment"), Field("dead", "flag")),
        skill=_shape(None, replace(_listed("name", "skill"), open=True), _number("level", 1)),
        spell=_shape(None, _listed("number", "spell"), Field("memorised", "flag")),
        item=item,
        stat=_shape(None, _listed("name", "stat"), _number("value")),
        special=_shape(None, _listed("name", "special")),
        injury=_shape(Injury, _listed("part", "part"), harm, Field("turns", "number", least=0)),
        tactics=tactics,
    )
    slot = _shape(
        Slot,
        _number("number", None, SLOTS[0], SLOTS[-1]),
        soldiers=_One(_shape(Soldiers, race, count, *kit)),
        item=_shape(None, _listed("kind", "ship"), count),
        tactics=tactics,
    )
    mode = _number("mode", *(each.value for each in (Mode.NORMAL, min(Mode), max(Mode))))
    return _shape(
        Force,
        *(_ID, Field("kind", "choice", True, choices=KINDS), _OWNER, _NAME, *_PLACE),
        *(Field("charmed", "flag"), Field("stealthy", "flag")),
        character=character,
        slot=slot,
        population=_shape(None, race, count),
        item=item,
        journey=_One(_shape(Journey, mode, *_PLACE)),
    )
