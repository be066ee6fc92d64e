"""What an army might go for, and a guess at the soldiers that each would take."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from legends.autoplay.bands import danger, is_stale
from legends.autoplay.plan import Plan
from legends.autoplay.travel import trip
from legends.autoplay.war.odds import as_it_may_be, defenders, most_heads, soldiers_of, would_take
from legends.autoplay.war.worth import worth
from legends.engine.movement.steps import Gait
from legends.world.force import Force, Rumour, Soldiers
from legends.world.map import KnownTown
from legends.world.places import Place, distance
from legends.world.world import NOBODY

AN_ARMY = 40  # soldiers: fewer are not sent to war
ODDS = 1.5  # that it wants in the open
A_COURSE = 0.3  # what each course of walls adds to a garrison's worth
MORE = 1.4  # times the army that a town has beaten: the least that tries it again
A_BLOCKADE = 60  # the least worth that it sends against a guard
A_SOLDIER = 5  # the hit points of a lair's creatures that one is a match for
A_PROVINCE = 80  # the worth of defenders that it would march one more province to avoid
SPARE = 1.4  # times the need: no more are sent against a neutral town
AMPLE = 2.6  # or against a player's, whose garrison is less sure


class Target(NamedTuple):
    kind: Literal["town", "lair", "force"]
    id: int
    place: Place
    need: float  # the worth of soldiers, in the open
    range: int  # the most turns that the style will march for it
    delay: float  # how much less it is wanted than a neutral town, in turns
    town: KnownTown | None = None
    haul: int = 0  # the weight of a prize that must be brought away

    @property
    def walls(self) -> int:
        return self.town.walls if self.town else 0

    @property
    def to_storm(self) -> float:
        return self.need * (1 + A_COURSE * self.walls)

    @property
    def is_neutral(self) -> bool:
        return bool(self.town and self.town.owner == NOBODY)

    @property
    def enough(self) -> float:
        return self.to_storm * (SPARE if self.is_neutral else AMPLE)


class Quarry(NamedTuple):
    toil: float  # turns away, and more if it is a poor choice
    turns: float
    target: Target


class War:
    def __init__(self, plan: Plan) -> None:
        self.plan, style = plan, plan.style
        self.at_peace = plan.world.turn <= plan.rules.campaign.peace_turns
        self.billeted: dict[int, list[Force]] = defaultdict(list)  # by the town they are sent to
        self._verdicts: dict[tuple[int, float], bool] = {}
        self.targets = [*self._towns()]
        seen: dict[Place, float] = {}
        for foe in plan.foes:
            seen[foe.place] = seen.get(foe.place, 0) + worth(soldiers_of(plan, foe))
        for foe in plan.foes:
            need = ODDS * seen[foe.place]
            if foe.place in plan.homes and need:  # at the gates
                self.targets.append(Target("force", foe.id, foe.place, need, 2, -2))
            elif not need or plan.atlas[foe.place].towns:
                continue
            elif style.spends and self._blockades(foe):
                self.targets.append(Target("force", foe.id, foe.place, max(need, A_BLOCKADE), 2, 0))
            elif style.hunts:
                self.targets.append(Target("force", foe.id, foe.place, need, 1, 2))
        for lair in plan.me.rumours if style.hunts else ():
            if not is_stale(plan, lair):
                self.targets.append(Target("lair", lair.id, lair.place, self.need(lair), 1, 1.5))

    def _blockades(self, foe: Force) -> bool:
        is_near = any(distance(foe.place, home) <= 2 for home in self.plan.homes)
        return is_near and any(each.id == foe.id for each in self.plan.atlas[foe.place].guards)

    def need(self, lair: Rumour) -> float:
        return max(AN_ARMY, danger(self.plan, lair) / A_SOLDIER)

    def _towns(self) -> Iterator[Target]:
        plan = self.plan
        for place, province in plan.towns_known:
            for town in province.towns:
                most, delay = self._wish(town.owner)
                if most and plan.is_foe(town.owner):
                    yield self.against(town, place, most, delay)

    def _wish(self, owner: int) -> tuple[int, float]:
        """The range and delay of that owner's towns."""
        style, memory = self.plan.style, self.plan.memory
        if not style.spends:
            return 0, 0
        if owner == NOBODY:
            return style.neutrals, 0
        if owner in memory.leaders:
            return max(4, style.rivals + 1), -3
        if owner in memory.wrongs:
            return max(2, style.rivals), 0.5
        return style.rivals, 1

    def against(self, town: KnownTown, place: Place, most: int, delay: float) -> Target:
        town = as_it_may_be(self.plan, town, place)
        need = ODDS * worth(defenders(self.plan, town, place))
        _, too_few = self.plan.memory.repulses.get(town.id, (0, 0))
        need = max(need, MORE * too_few / (1 + A_COURSE * town.walls))
        return Target("town", town.id, place, need, most, delay, town)

    def quarries(
        self, start: Place, gait: Gait, points: int, might: float, food: float
    ) -> list[Quarry]:
        """The targets for soldiers of that worth with food for so many turns, the best first."""
        found = []
        for target in self.targets:
            if might < (target.need if self.starves_out(target, food) else target.to_storm):
                continue
            if gait.flying and (target.haul or self.plan.turn.survey.is_sea(target.place)):
                continue  # at sea no one rides
            turns = trip(self.plan, start, gait, points, target.place, min(target.range, food))
            # A town that is taken feeds its captors, but a beaten army must get home.
            if turns <= target.range and turns + (target.kind != "town" or turns > 1) * 0.5 <= food:
                toil = turns + target.delay + target.walls / 2
                found.append(Quarry(toil, turns, target))
        return sorted(found, key=lambda each: each.toil)

    def starves_out(self, target: Target, food: float) -> bool:
        return self.plan.style.sieges and 0 < target.walls <= food - 2

    def can_storm(self, troops: list[Soldiers], target: Target) -> bool:
        if not target.town:
            return True
        if sum(each.count for each in troops) < self._holders(target.town):
            return False
        key = target.id, worth(troops)
        if key not in self._verdicts:
            self._verdicts[key] = worth(troops) >= target.to_storm and would_take(
                self.plan, troops, target.town, target.place
            )
        return self._verdicts[key]

    def _holders(self, town: KnownTown) -> int:
        """The fewest who, with a turn's recruits, keep it from revolt once it is taken."""
        rules = self.plan.rules
        if not (rule := rules.campaign.towns):
            return 0
        return most_heads(rules, town.size) * (rule.garrison - rule.restless_levy) // 100

    def aim(self) -> Target | None:
        """What soldiers with no quarry gather for: the nearest and weakest."""

        def toil(target: Target) -> float:
            gap = min(distance(home, target.place) for home in self.plan.homes)
            return gap + 2 * target.delay + target.to_storm / A_PROVINCE

        wanted = (each for each in self.targets if each.kind != "force" and each.range > 1)
        return min(wanted, key=toil, default=None) if self.plan.homes else None
