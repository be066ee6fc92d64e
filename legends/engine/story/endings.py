"""The ways in which a story can end the game, in words that every player may read."""

import re

from legends.common.prose import counted, listing
from legends.world.landmarks import Landmark, Region
from legends.world.rules.own_words import in_own_words
from legends.world.rules.rule_set import Rules
from legends.world.story import End, Event, When
from legends.world.world import World

_UNTOLD = "The story can also end the game in a way that it has yet to tell."


@in_own_words
def endings(world: World, rules: Rules) -> str | None:
    last = rules.campaign.last_turn
    found = [
        _words(world, event.when, step)
        for event in world.events
        for step in event.steps
        if isinstance(step, End) and _is_open(world, event, last)
    ]
    return " ".join(dict.fromkeys(found)) if found and not world.winners else None


def _is_open(world: World, event: Event, last: int) -> bool:
    """Whether it can still end the game otherwise than the last turn does."""
    if last and event.when.turn >= last + event.when.has_finder:
        return False
    bar = (event.when.unless or "").casefold()
    return not any(each.happened and each.name.casefold() == bar for each in world.events)


def _words(world: World, when: When, end: End) -> str:
    """An ending for one player, or one that hangs on other events, would give the plot away."""
    if end.secret or when.after or when.unless or when.player or when.force or end.player:
        return _UNTOLD
    if not when.has_finder:
        return f"The story ends with turn {max(when.turn, 1)}, and the highest score then wins."
    deeds = []
    if when.falls is not None:
        foe = world.forces.get(when.falls) or next(
            (each for each, _ in world.characters() if each.id == when.falls), None
        )
        deeds.append(
            f"defeats {foe.name if foe and _is_told(world, foe.name) else 'a certain foe'}"
        )
    if when.enters:
        deeds.append(f"enters {_place(world, when.enters)}")
    if when.holds or when.at:
        held = f"holds {counted(when.count, when.holds)}" if when.holds else "has a force"
        deeds.append(held + (f" at {_place(world, when.at)}" if when.at else ""))
    terms = listing(deeds) + f" at the end of {when.turns} turns in a row" * (when.turns > 1)
    terms += f", in turn {when.turn} or later" * (when.turn > 1)
    if end.winner == "side":
        return f"By the story, a side wins as soon as it {terms}."
    return f"The story ends as soon as a side {terms}, and the highest score then wins."


def _place(world: World, where: str) -> str:
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    is_known = any(each.known and each.name.casefold() == where.casefold() for each in named)
    return where if is_known or _is_told(world, where) else "a certain place"


def _is_told(world: World, name: str) -> bool:
    """Whether the description that everyone reads has that name."""
    told = " ".join(world.description.casefold().split())
    return bool(re.search(rf"(?<![\w,]){re.escape(name.casefold())}(?!\w)", told))
