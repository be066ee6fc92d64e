"""Where a turn saw plunder and spying, and their signs."""

from collections.abc import Iterable

from legends.engine.events import Notice
from legends.engine.facts.plunder import Plundered, PlunderTaken
from legends.engine.facts.spying import Spied
from legends.present.shapes import INK, RED, WHITE, Shape, Trace
from legends.world.places import Place

Raids = dict[str, set[Place]]  # by the word in the map's key

# Each stands within a province, clear of its town and battle.
SIGNS: dict[str, tuple[Shape, ...]] = {
    "plunder": (Trace("M22.5 2L27.5 2L26 4C30 6 30 9 25 9C20 9 20 6 24 4Z", "#ffd54a", RED, 0.7),),
    "spied on": (
        Trace("M0.8 14C3 10.5 6.6 10.5 8.8 14C6.6 17.5 3 17.5 0.8 14Z", WHITE, INK, 0.7),
        Trace("M4.8 12.4L6.4 14L4.8 15.6L3.2 14Z", INK),
    ),
}


def raids_in(notices: Iterable[Notice]) -> Raids:
    found: Raids = {}
    for fact in (notice.fact for notice in notices):
        if isinstance(fact, Plundered | PlunderTaken | Spied):
            word = "spied on" if isinstance(fact, Spied) else "plunder"
            found.setdefault(word, set()).add(fact.place)
    return dict(sorted(found.items()))
