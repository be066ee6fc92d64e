"""The changes that take one line of `legends edit`."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from legends.common import limits
from legends.common.faults import LegendsError
from legends.common.prose import counted, listing, shorten, suggest
from legends.language.tokens import whole
from legends.service.edits.proposals import Proposal, misfits_under
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import places_called
from legends.world.places import Place
from legends.world.rules.rule_set import Rules, in_own_words, spelling
from legends.world.stacks import Stacks, add, take
from legends.world.world import World

_FEATURES = ("road", "river", "barrier")


@in_own_words
def with_changes(
    asked: Sequence[tuple[str, Sequence[str]]], present: World, rules: Rules
) -> Proposal:
    """Each is the name of an option and its words. They are made all together, or not at all."""
    world = present.copy()
    for name, words in sorted(asked, key=lambda each: [*_CHANGES].index(each[0])):
        try:
            _CHANGES[name](world, rules, *words)
        except LegendsError as error:
            raise LegendsError(f"--{name} {' '.join(map(shorten, words))}: {error}") from None
    world.tidy()
    if misfits := misfits_under(world, rules):
        raise LegendsError("\n".join(["Nothing was changed, since it would not fit:", *misfits]))
    return world, rules, []


def _give(world: World, rules: Rules, who: str, what: str, count: str) -> None:
    stacks, kind = _stacks(_holder(world, who), rules, what)
    add(stacks, kind, _number(count, 1))


def _take(world: World, rules: Rules, who: str, what: str, count: str) -> None:
    stacks, kind = _stacks(holder := _holder(world, who), rules, what)
    has = stacks.get(kind, 0)
    wanted = has if count.casefold() == "all" else _number(count, 1)
    if wanted > has or not has:
        raise LegendsError(
            f"{holder.label} has {counted(has, kind)}, apart from any that are in use or in "
            "slots. Take no more than that."
        )
    take(stacks, kind, wanted)


def _move(world: World, rules: Rules, who: str, where: str) -> None:
    force, (place, *more) = _force(world, who), _places(world, where)
    if more:
        raise LegendsError("that names several provinces. Give one, as in 4,7.")
    if place != force.place:
        force.place, force.besieging = place, None
        if force.lair and force.lair.home:
            force.lair = replace(force.lair, home=place)


def _walls(world: World, rules: Rules, who: str, courses: str) -> None:
    if not (town := _force(world, who)).is_town:
        raise LegendsError(f"{town.label} is no town, and only a town has walls.")
    if not rules.battle.walls:
        raise LegendsError("this game's rules have no walls.")
    town.walls = _number(courses, 0, rules.battle.walls.most)


def _province(world: World, rules: Rules, where: str, what: str) -> None:
    ground, places, word = world.map, frozenset(_places(world, where)), spelling(what)
    if (feature := word.removeprefix("no-")) in _FEATURES:
        had = getattr(ground, f"{feature}s")
        if word in ("road", "river"):
            places = frozenset(
                p for p in places if ground.rows[p[1] - 1][p[0] - 1] not in rules.water
            )
        if not places:
            raise LegendsError(f"no {word} runs on water. Make the province land first.")
        setattr(ground, f"{feature}s", had | places if feature == word else had - places)
    elif terrain := rules.terrain.get(word):
        for x, y in places:
            row = ground.rows[y - 1]
            ground.rows[y - 1] = row[: x - 1] + terrain.letter + row[x:]
        if terrain.letter in rules.water:
            ground.roads, ground.rivers = ground.roads - places, ground.rivers - places
    else:
        choices = [*rules.terrain, *_FEATURES, *(f"no-{each}" for each in _FEATURES)]
        raise LegendsError(f"that is no terrain or feature. Give {listing(choices, 'or')}.")


# In the order in which they are made.
_CHANGES: dict[str, Callable[..., None]] = {
    "province": _province,
    "move": _move,
    "walls": _walls,
    "give": _give,
    "take": _take,
}


def _holder(world: World, who: str) -> Force | Character:
    every: list[Force | Character] = [*world.forces.values(), *(c for c, _ in world.characters())]
    found = [each for each in every if each.id == whole(who)]
    found = found or [each for each in every if each.name.casefold() == who.casefold()]
    if len(found) > 1:
        labels = listing((each.label for each in found[:5]), "or")
        raise LegendsError(f"that could be {labels}. Give the id.")
    if not found:
        raise LegendsError("no force or character has that id or name. gm.pdf lists the forces.")
    return found[0]


def _force(world: World, who: str) -> Force:
    if isinstance(found := _holder(world, who), Character):
        raise LegendsError(f"{found.label} is a character. Give a force.")
    return found


def _stacks(holder: Force | Character, rules: Rules, what: str) -> tuple[Stacks, str]:
    word = rules.inflected.get(spelling(what), what)
    if item := rules.find("item", what) or rules.find("item", word):
        return holder.items, item
    if not (race := rules.find("race", what) or rules.find("race", word)):
        cure = suggest(what, [*rules.items, *rules.races])
        raise LegendsError(f"that is no item or race. {cure}")
    if isinstance(holder, Character):
        raise LegendsError(f"{holder.label} is a character, and people stand in a force.")
    return holder.population, race


def _places(world: World, where: str) -> list[Place]:
    size = world.map
    places = places_called(where, [*size.places, *size.regions])
    if not places or not all(map(size.holds, places)):
        corner = f"{size.width},{size.height}"
        raise LegendsError(f"that is not on the map. Give 1,1 to {corner}, or a place's name.")
    return places


def _number(word: str, least: int, most: int = limits.COUNT) -> int:
    number = whole(re.sub(r",(?=\d{3}(,|$))", "", word))
    if number is None or not least <= number <= most:
        raise LegendsError(f"give a whole number from {least} to {most:,}.")
    return number
