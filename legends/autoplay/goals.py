"""How a story is won, as far as a player can read it in the standings and the tales."""

import re
from typing import NamedTuple

from legends.common.prose import counted
from legends.engine.record import Result
from legends.world.map import Landmark, Region
from legends.world.places import Place
from legends.world.world import World

_TERMS = re.compile(r"a side wins as soon as it (.+?)(?:, in turn| at the end of|\.(?: |$))")
_XY = r"\b(\d{1,4}), ?(\d{1,4})\b"


class Goal(NamedTuple):
    foe: str  # the name of whom to defeat, if anyone
    item: str | None  # to hold
    number: int
    places: list[Place]  # at one of which to be


def stated_goal(result: Result) -> Goal | None:
    """The first ending whose terms name anything."""
    for terms in _TERMS.findall((result.standings and result.standings.story) or ""):
        foe = re.search(
            r"defeats (?!a certain foe)(.+?)(?:(?:,| and) (?:enters|holds|has)|$)", terms
        )
        held = re.search(r"holds (([\d,]+) \S+)", terms)
        number = int(held[2].replace(",", "")) if held else 0
        items = [item for item in result.rules.items if held and counted(number, item) == held[1]]
        where = re.search(r"\b(?:enters|at) (.+?)(?:(?:,| and) (?:holds|has) |$)", terms)
        places = _places_in(where[1], result.world) if where else []
        if foe or items or places:
            return Goal(foe[1] if foe else "", next(iter(items), None), number, places)
    return None


def whereabouts(item: str, tale: str, view: World) -> Place | None:
    """The first place that a tale gives once it has named the item, if only as "the Bell"."""
    named = re.search(rf"\b{re.escape(item.rpartition('-')[2])}", tale, re.IGNORECASE)
    return next(iter(_places_in(tale[named.end() :], view)), None) if named else None


def _places_in(text: str, view: World) -> list[Place]:
    if given := [p for x, y in re.findall(_XY, text) if view.map.holds(p := (int(x), int(y)))]:
        return given
    named: list[Landmark | Region] = [*view.map.places, *view.map.regions]
    return [p for each in named if each.name.casefold() in text.casefold() for p in each.places]
