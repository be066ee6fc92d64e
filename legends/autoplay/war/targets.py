"""What an army might go for, and a guess at the soldiers that each would take."""

from collections import Counter
from math import inf
from typing import Literal, NamedTuple

from legends.autoplay.bands import danger, is_stale
from legends.autoplay.plan import Plan
from legends.autoplay.travel import trip
from legends.engine.facts.battles import SiegeFailed
from legends.engine.movement.steps import Gait
from legends.world.places import Place, distance
from legends.world.world import NOBODY

# No one sees into a town, so these are guesses.
FOR_A_NEUTRAL = 48  # soldiers
GARRISON = 40  # in a player's town, and one more for each turn played
A_COURSE = 0.35  # what each course of walls adds to a garrison's worth
A_SOLDIER = 4  # the hit points of a lair's creatures that one is a match for
CROWDING = 2  # turns of travel worth spending to find a target that no other army is after


class Target(NamedTuple):
    kind: Literal["town", "lair", "force"]
    id: int
    place: Place
    need: int  # soldiers, in the open
    walls: int
    range: int  # the most turns that the style will march for it
    delay: float  # how much less it is wanted than a neutral town, in turns

    @property
    def to_storm(self) -> int:
        return int(self.need * (1 + A_COURSE * self.walls))


class Quarry(NamedTuple):
    toil: float  # turns away, and more if it is a poor choice
    turns: float
    target: Target


class War:
    def __init__(self, plan: Plan) -> None:
        self.plan, style = plan, plan.style
        self.at_peace = plan.world.turn <= plan.rules.campaign.peace_turns
        self.claims: Counter[Place] = Counter()
        self._seen: Counter[Place] = Counter()
        for foe in plan.foes:
            self._seen[foe.place] += plan.heads(foe)
        self._too_strong = {
            f.town for f in plan.facts if isinstance(f, SiegeFailed) and f.why == "few"
        }
        self.targets = self._towns()
        for foe in plan.foes:
            need = int(1.5 * self._seen[foe.place])
            if foe.place in plan.homes and need:  # at the gates
                self.targets.append(Target("force", foe.id, foe.place, need, 0, 2, -2))
            elif style.hunts and need and not plan.atlas[foe.place].towns:
                self.targets.append(Target("force", foe.id, foe.place, need, 0, 1, 2))
        for lair in plan.me.rumours if style.hunts else ():
            need = max(FOR_A_NEUTRAL, danger(plan, lair) // A_SOLDIER)
            if not is_stale(plan, lair):
                self.targets.append(Target("lair", lair.id, lair.place, need, 0, 1, 1.5))

    def _towns(self) -> list[Target]:
        plan, style, found = self.plan, self.plan.style, []
        for place, province in plan.atlas.items():
            for town in province.towns:
                most = style.neutrals if town.owner == NOBODY else style.rivals
                if not (most and plan.is_foe(town.owner)):
                    continue
                seen = plan.view.forces.get(town.id)
                if town.owner == NOBODY:
                    need, delay = FOR_A_NEUTRAL, 0.0
                else:
                    need = int(style.odds * (GARRISON + plan.world.turn + self._seen[place]))
                    delay = 1.0
                if town.id in self._too_strong:
                    need = max(need, int(style.odds * plan.soldiers_at(place)))
                walls = seen.walls if seen else int(plan.rules.battle.walls is not None)
                found.append(Target("town", town.id, place, need, walls, most, delay))
        return found

    def quarry(
        self, start: Place, gait: Gait, points: int, soldiers: int, food: float
    ) -> Quarry | None:
        """The best target for so many soldiers, with food for so many turns."""
        best = None
        for target in self.targets:
            starves_out = self.plan.style.sieges and food >= target.walls + 2
            if soldiers < (target.need if starves_out else target.to_storm):
                continue
            turns = trip(self.plan, start, gait, points, target.place, min(target.range, food))
            # A town that is taken feeds its captors, but a beaten army must get home.
            if turns <= target.range and turns + (target.kind != "town" or turns > 1) * 0.5 <= food:
                toil = (
                    turns + target.delay + target.walls / 2 + CROWDING * self.claims[target.place]
                )
                if not best or toil < best.toil:
                    best = Quarry(toil, turns, target)
        return best

    def front(self) -> Place | None:
        """The player's town that lies nearest a foe's, where soldiers with no quarry gather."""
        ways = [
            (distance(home, target.place), home)
            for target in self.targets
            if target.kind == "town" and target.range > 2
            for home in self.plan.homes
        ]
        return min(ways, default=(inf, None))[1]
