"""How a story is won, as far as a player can read it in the standings and the tales."""

import re
from typing import NamedTuple

from legends.common.prose import counted
from legends.engine.record import Result
from legends.world.map import Landmark, Region
from legends.world.places import Place
from legends.world.rules.campaign import CROWNS
from legends.world.world import World

_TERMS = re.compile(r"a side wins as soon as it (.+?)(?:, in turn| at the end of|\.(?: |$))")
_XY = r"\b(\d{1,4}), ?(\d{1,4})\b"


class Goal(NamedTuple):
    foe: str  # the name of whom to defeat, if anyone
    item: str | None  # to hold
    number: int
    places: list[Place]  # at one of which to be
    wins: bool = True
    is_sought: bool = False  # its item is the one that the tales are read for


def goals_of(result: Result) -> list[Goal]:
    """Those that the story states, and its ending if none of them wins. Winning ones go first."""
    goals = [
        Goal(g.foe or "", g.item, g.count, _places_in(g.where or "", result.world), g.wins)
        for g in (result.standings.goals if result.standings else ())
        if g.state == "open"
    ]
    if not any(goal.wins for goal in goals) and (ending := _ending(result)):
        goals.append(ending)
    goals.sort(key=lambda goal: not goal.wins)
    campaign = result.rules.campaign
    common = {CROWNS, *campaign.recipes, *campaign.prices}
    sought = next((g for g in goals if g.item and (g.wins or g.item not in common)), None)
    return [goal._replace(is_sought=goal is sought) for goal in goals]


def stated_goal(result: Result) -> Goal | None:
    """The one whose item must be found."""
    return next((goal for goal in goals_of(result) if goal.is_sought), None)


def _ending(result: Result) -> Goal | None:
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
    rest = tale[named.end() :] if named else ""
    # A tale names many places in passing, so a name counts only in the item's own sentence.
    return next(iter(_numbered(rest, view) or _places_in(rest.partition(".")[0], view)), None)


def _numbered(text: str, view: World) -> list[Place]:
    return [p for x, y in re.findall(_XY, text) if view.map.holds(p := (int(x), int(y)))]


def _places_in(text: str, view: World) -> list[Place]:
    if given := _numbered(text, view):
        return given
    named: list[Landmark | Region] = [*view.map.places, *view.map.regions]
    return [p for each in named if each.name.casefold() in text.casefold() for p in each.places]
