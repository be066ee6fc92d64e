"""Who sees what: each side's map, and the forces in sight."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from legends.engine.movement.weight import belongings, total
from legends.engine.secrecy import as_foreign
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import Atlas, Landmark, Map, Region
from legends.world.places import Place
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.stacks import total_of
from legends.world.survey import Survey
from legends.world.world import Side, World


class Onlookers:
    """Which sides see through whose eyes. It remembers its answers."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._sides: dict[int, set[Side]] = {}
        self._partners: dict[int, set[int]] = defaultdict(set)  # by a treaty of any kind
        for player in world.players.values():
            for other in player.treaties:
                self._partners[player.id].add(other)
                self._partners[other].add(player.id)

    def of(self, owner: int) -> set[Side]:
        if owner not in self._sides:
            world = self._world
            near = [each for each in (owner, *self._partners[owner]) if each in world.players]
            self._sides[owner] = {world.side(a) for a in near if world.shares_sight(a, owner)}
        return self._sides[owner]

    def within(self, force: Force) -> set[Side]:
        """The sides that have eyes in a force, by its owner or its guests."""
        sides = self.of(force.owner)
        for character in force.characters.values():
            if character.owner != force.owner:
                sides = sides | self.of(character.owner)
        return sides


class Lookout:
    """Sight in the world as it stands. Take a new one after anything has moved."""

    def __init__(self, world: World, rules: Rules) -> None:
        self._world, self._rules = world, rules
        self._onlookers = Onlookers(world)
        self._forces: dict[Place, list[Force]] = defaultdict(list)
        for force in world.forces.values():
            self._forces[force.place].append(force)
        self._spotters: dict[Place, set[Side]] = {}

    @cached_property
    def stands(self) -> dict[Side, set[Place]]:
        stands: dict[Side, set[Place]] = defaultdict(set)
        for force in self._world.forces.values():
            for side in self._onlookers.within(force) if has_eyes(force, self._rules) else ():
                stands[side].add(force.place)
        return stands

    @cached_property
    def unmanned(self) -> dict[Side, list[Force]]:
        """The forces that each side knows of, though they see nothing for it."""
        unmanned: dict[Side, list[Force]] = defaultdict(list)
        for force in self._world.forces.values():
            for side in () if has_eyes(force, self._rules) else self._onlookers.within(force):
                unmanned[side].append(force)
        return unmanned

    def in_sight(self, side: Side) -> list[Force]:
        near = within_sight(self.stands[side], self._world, self._rules)
        return [
            force for at in near for force in self._forces.get(at, ()) if self.sees(side, force)
        ] + [force for force in self.unmanned[side] if force.place not in near]

    def sees(self, side: Side, force: Force) -> bool:
        """Whether a force within that side's sight is noticed."""
        return (
            not is_hidden(force, self._rules)
            or side in self._spotting(force.place)
            or side in self._onlookers.within(force)
        )

    def _spotting(self, place: Place) -> set[Side]:
        if place not in self._spotters:
            self._spotters[place] = {
                side
                for force in self._forces.get(place, ())
                for each in force.characters.values()
                if not each.dead and any(map(each.skills.get, self._rules.sight.spotters))
                for side in self._onlookers.of(each.owner)
            }
        return self._spotters[place]


def is_hidden(force: Force, rules: Rules) -> bool:
    is_few = force.stealthy and force.heads <= rules.movement.stealth_heads
    return is_few and not too_laden(force, rules)


def too_laden(force: Force, rules: Rules) -> str | None:
    """The sum, if it has too many goods to hide. A guest's are secret, so it counts whole."""
    if not (most := rules.campaign.guards and rules.campaign.guards.smuggled):
        return None
    own = (each.items for each in force.characters.values() if each.owner == force.owner)
    goods = [
        (kind, count, item.weight)
        for kind, count in sorted(total_of([force.items, *own]).items())
        if (item := rules.items[kind]).kind == "goods" and item.weight and kind != FOOD
    ]
    goods += [
        (each.label, 1, total(belongings(each, rules)).cargo_load)
        for each in force.characters.values()
        if each.owner != force.owner
    ]
    if (load := sum(count * weight for _, count, weight in goods)) <= most:
        return None
    terms = " + ".join(f"{kind} {count:,} × {weight:,}" for kind, count, weight in goods)
    return f"its goods weigh {load:,} ({terms}), and stealth hides only {most:,}"


def has_eyes(force: Force, rules: Rules) -> bool:
    """Or else a dead scout or a heap of goods would keep watch for ever."""
    return rules.scouting is None or force.kind not in ("legion", "fleet") or force.heads > 0


def maps_its_way(force: Force, rules: Rules) -> bool:
    """Or else only around where it stops."""
    if rules.scouting is None or force.heads >= rules.scouting.heads:
        return True
    return not all(each.dead for each in force.characters.values())


def within_sight(places: Iterable[Place], world: World, rules: Rules) -> set[Place]:
    reach, size = rules.sight.range, world.map
    steps = range(-reach, reach + 1)
    # One way and then the other, since the places mostly lie close together.
    wide = {(x + step, y) for x, y in places for step in steps if 0 < x + step <= size.width}
    return {(x, y + step) for x, y in wide for step in steps if 0 < y + step <= size.height}


def chart(world: World, survey: Survey, trodden: Mapping[Side, Iterable[Place]]) -> None:
    """Enters on each side's map what can be seen from those places."""
    for side, places in trodden.items():
        atlas = world.atlases.setdefault(side, {})
        for place in within_sight(places, world, survey.rules):
            province = survey.at(place)
            assert province is not None
            atlas[place] = province


def look_around(world: World, rules: Rules, earlier: Survey | None = None) -> None:
    """Every side enters on its map what lies around it now."""
    survey = Survey(world, rules, earlier)
    for player in world.players.values():
        world.atlases.setdefault(player.side, {})
    lookout = Lookout(world, rules)
    chart(world, survey, lookout.stands)
    for side, forces in lookout.unmanned.items():
        atlas = world.atlases.setdefault(side, {})
        for force in forces:  # one that was ceded may lie where its owner has never been
            if force.place not in atlas and (province := survey.at(force.place)):
                atlas[force.place] = province


def as_guest(character: Character, rules: Rules) -> Character:
    """A guest as its host knows it: who it is, and what it weighs."""
    return replace(as_foreign(character), burden=total(belongings(character, rules)))


def with_known_names(whole: Map, atlas: Atlas) -> Map:
    """A name is learnt by seeing the province, or any province of the region."""
    return replace(
        whole,
        places=tuple(each for each in whole.places if each.place in atlas),
        regions=tuple(each for each in whole.regions if any(map(atlas.__contains__, each.places))),
    )


def chart_the_known(world: World, rules: Rules) -> None:
    """Before the first turn, enters on every side's map what the GM has marked as known."""
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    if not world.turn and (known := [each for each in named if each.known]):
        survey = Survey(world, rules)
        seen = {at: province for each in known for at in each.places if (province := survey.at(at))}
        for atlas in world.atlases.values():
            atlas.update(seen)
