"""The ways in which a story can end the game, in words that every player may read."""

import re
from collections.abc import Iterator

from legends.common.prose import counted, listing
from legends.world.map import Landmark, Region
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.story import End, Tell, When
from legends.world.world import World

_UNTOLD = "The story may end the game in a way that it has yet to tell."


@in_own_words
def endings(world: World, rules: Rules) -> str | None:
    early = story_turn(world, rules)
    last = early or rules.campaign.last_turn
    found = [
        _UNTOLD if _is_secret(when, end) else _words(world, when, end)
        for when, end in _ends(world)
        if not 0 < last < when.turn and not _is_timed(when, end)
    ]
    if early:
        found.append(f"The story ends with turn {early}, and the highest score then wins.")
    return " ".join(dict.fromkeys(found)) or None


def story_turn(world: World, rules: Rules) -> int | None:
    """The turn with which the story is known to end the game, if the rules have not by then."""
    turns = [max(when.turn, world.turn + 1) for when, end in _ends(world) if _is_timed(when, end)]
    return min((turn for turn in turns if not 0 < rules.campaign.last_turn <= turn), default=None)


def _ends(world: World) -> Iterator[tuple[When, End]]:
    for event in () if world.winners else world.events:
        yield from ((event.when, step) for step in event.steps if isinstance(step, End))


def _is_secret(when: When, end: End) -> bool:
    """An ending for one player, or one that hangs on other events, would give the plot away."""
    ties = (when.after, when.unless, when.player, when.force, end.player)
    return end.secret or any(each is not None for each in ties)


def _is_timed(when: When, end: End) -> bool:
    return not when.has_finder and not _is_secret(when, end)


def _words(world: World, when: When, end: End) -> str:
    deeds = []
    if when.falls is not None:
        deeds.append(f"defeats {_foe(world, when.falls) or 'a certain foe'}")
    if when.enters:
        deeds.append(f"enters {_place(world, when.enters)}")
    if when.holds or when.at:
        held = f"holds {_item(world, when.holds, when.count)}" if when.holds else "has a force"
        deeds.append(held + (f" at {_place(world, when.at)}" if when.at else ""))
    terms = listing(deeds) + f" at the end of {when.turns} turns in a row" * (when.turns > 1)
    terms += f", in turn {when.turn} or later" * (when.turn > 1)
    if end.winner == "side":
        return f"By the story, a side wins as soon as it {terms}."
    return f"The story ends as soon as a side {terms}, and the highest score then wins."


def known_terms(world: World, when: When, also: str) -> tuple[str | None, str | None, str | None]:
    """The foe, item and place, if they are named for everyone or in `also`."""
    return (
        None if when.falls is None else _foe(world, when.falls, also),
        when.holds if when.holds and _is_told(world, when.holds, also) else None,
        when.where if when.where and _is_known(world, when.where, also) else None,
    )


def _foe(world: World, number: int, also: str = "") -> str | None:
    """One that is yet to be brought on counts, or the words would change when it came."""
    forces = [*world.forces.values(), *(each for event in world.events for each in event.brought)]
    names = [force.name for force in forces if force.id == number]
    names += [force.characters[number].name for force in forces if number in force.characters]
    return next((name for name in names if _is_told(world, name, also)), None)


def _item(world: World, item: str, count: int) -> str:
    return counted(count, item) if _is_told(world, item) else "a certain item"


def _place(world: World, where: str) -> str:
    return where if _is_known(world, where) else "a certain place"


def _is_known(world: World, where: str, also: str = "") -> bool:
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    is_known = any(each.known and each.name.casefold() == where.casefold() for each in named)
    return is_known or _is_told(world, where, also)


def _is_told(world: World, name: str, also: str = "") -> bool:
    """Whether the description, what the story has told everyone, or `also` has that name."""
    steps = (step for event in world.events if event.happened for step in event.steps)
    tales = [step.text for step in steps if isinstance(step, Tell) and step.to == "everyone"]
    pattern = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", name)))
    told = " ".join([world.description, *tales, also])
    return bool(re.search(rf"(?<![\w,]){pattern}s?(?!\w)", told, re.IGNORECASE))
