"""Guards hold ground: who holds each province, and who is stopped there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from legends.engine.sight import Lookout, is_hidden
from legends.world.force import Force
from legends.world.map import Atlas, KnownGuard
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World


class Holder(NamedTuple):
    guard: KnownGuard
    soldiers: int  # in a forecast, the fewest that it can have
    spots: bool  # it sees those who come by stealth


def is_foe(world: World, rules: Rules, guard: KnownGuard, player: int) -> bool:
    """Whether that guard would attack the player, in the turn that the world is playing."""
    at_war = world.turn > rules.campaign.peace_turns and not world.at_peace(guard.owner, player)
    return at_war and player != NOBODY


def is_threat(view: World, rules: Rules, guard: KnownGuard) -> bool:
    """Whether it would attack the view's player in the coming turn."""
    at_war = view.turn >= rules.campaign.peace_turns
    return at_war and view.viewer is not None and not view.at_peace(guard.owner, view.viewer)


def bars(guard: KnownGuard, force: Force) -> bool:
    """Fleets hold against fleets, and legions and towns against legions."""
    return force.kind == ("fleet" if guard.kind == "fleet" else "legion")


def held_against(force: Force, atlas: Atlas, world: World, rules: Rules) -> frozenset[Place]:
    """Where its map shows a guard that would halt it on foot, in the turn being played."""
    return frozenset(
        place
        for place, province in atlas.items()
        for guard in province.guards
        if bars(guard, force) and is_foe(world, rules, guard, force.owner)
    )


class Holds:
    """The holders of one moment. No later line changes them, so no player goes first."""

    def __init__(self, world: World, rules: Rules, moving: Collection[int] = ()) -> None:
        self._rules, rule = rules, rules.campaign.guards
        self.odds = rule.odds if rule else 0
        self.holders: dict[Place, list[Holder]] = defaultdict(list)
        self._soldiers: Counter[tuple[int, Place]] = Counter()
        self.engaged: set[tuple[int, Place]] = set()  # by the holder's owner
        if rule and world.viewer is not None:
            for place, province in world.atlases[world.side(world.viewer)].items():
                for guard in province.guards:
                    self.holders[place].append(Holder(guard, rule.soldiers, False))
        elif rule:
            self._find([f for f in world.forces.values() if f.id not in moving], world)
        self.count(world.forces.values())

    def _find(self, standing: list[Force], world: World) -> None:
        guards = [(f, known) for f in standing if (known := KnownGuard.of(f, self._rules))]
        places = {force.place for force, _ in guards}
        near = {force.id: force for force in standing if force.place in places}
        lookout = Lookout(replace(world, forces=near), self._rules)
        for force, known in sorted(guards, key=lambda each: each[0].id):
            anyone_hidden = Force(0, "legion", NOBODY, "", force.place, stealthy=True)
            spots = lookout.sees(world.side(force.owner), anyone_hidden)
            self.holders[force.place].append(Holder(known, soldiers_of([force]), spots))

    def count(self, forces: Iterable[Force]) -> None:
        """Notes each player's soldiers in the held provinces, for their markets."""
        self._soldiers.clear()
        for force in forces if self.holders else ():
            if force.place in self.holders:
                self._soldiers[force.owner, force.place] += soldiers_of([force])

    def engage(self, world: World) -> None:
        """As the march ends, notes each holder that sees a foe in its province."""
        for force in world.forces.values():
            if force.place in self.holders:
                seeing = self.seeing(self.against(world, force.owner, force.place), force)
                self.engaged.update((each.guard.owner, force.place) for each in seeing)

    def soldiers_at(self, player: int, place: Place) -> int:
        return self._soldiers[player, place]

    def against(self, world: World, player: int, place: Place) -> list[Holder]:
        holders = self.holders.get(place, ())
        return [each for each in holders if is_foe(world, self._rules, each.guard, player)]

    def way_past(self, holders: list[Holder], force: Force, soldiers: int) -> str | None:
        """How a force with so many soldiers beside it gets past those holders, if it does."""
        # Numbers come first, so that one who needs no stealth learns nothing of spotters.
        if soldiers >= self.odds * sum(each.soldiers for each in holders):
            return f"by numbers: {self.sum(soldiers)}"
        seeing = sum(each.soldiers for each in self.seeing(holders, force))
        return "unseen" if soldiers >= self.odds * seeing else None

    def seeing(self, holders: list[Holder], force: Force) -> list[Holder]:
        return [each for each in holders if each.spots or not is_hidden(force, self._rules)]

    def sum(self, soldiers: int) -> str:
        """Only the player's own figure, as the guard's is a secret."""
        most = f"{soldiers:,} ÷ {self.odds} = {soldiers // self.odds:,}"
        return f"your soldiers there are enough for a guard of up to {most}"


def soldiers_of(forces: Iterable[Force]) -> int:
    return sum(company.count for force in forces for company in force.companies)
