"""Which town to go for."""

from collections import Counter
from typing import NamedTuple

from legends.autoplay.plan import Plan
from legends.autoplay.travel import FLY, SAIL, ranked
from legends.engine.movement.steps import Gait
from legends.world.map import KnownTown
from legends.world.places import Place
from legends.world.world import NOBODY

# No one sees into a town, so these are guesses at the soldiers it takes to storm one.
FOR_A_NEUTRAL = 50
FOR_A_RIVAL = 80
ODDS = 3  # against the fewest heads that a force in sight may have

STRIDES = {FLY: 20, SAIL: 34}  # about what a turn's march spends
STRIDE = 26
CROWDING = 0.5  # turns of travel worth spending to find a town that no other army is after
RESPECT = 4.0  # and likewise to fall on the weakest side, not the strongest


class Quarry(NamedTuple):
    toil: float  # turns away, and more if it is a poor choice
    place: Place
    town: KnownTown


class War:
    def __init__(self, plan: Plan) -> None:
        self.plan, world = plan, plan.world
        self.at_peace = world.turn <= plan.rules.campaign.peace_turns
        friends = {number for number in world.players if world.at_peace(plan.player, number)}
        self.targets = {
            place: town
            for place, province in plan.atlas.items()
            for town in province.towns
            if town.owner not in friends
        }
        self.claims: Counter[Place] = Counter()
        self._needs = {
            place: FOR_A_NEUTRAL if town.owner == NOBODY else FOR_A_RIVAL
            for place, town in self.targets.items()
        }
        for force in plan.view.forces.values():
            hostile = force.owner not in friends and not force.is_town
            if hostile and force.place in self.targets:
                self._needs[force.place] += ODDS * plan.rules.sight.sizes.get(force.size or "", 0)
        sides = plan.standings.sides if plan.standings else []
        # A rival's faction is a secret, so only those who stand alone can be told apart.
        most = max([1, *(each.towns for each in sides)])
        self._might = {each.side: each.towns / most for each in sides}

    def quarry(self, start: Place, gait: Gait, soldiers: int) -> Quarry | None:
        """The best town for so many soldiers to make for."""
        best = None
        goals = {place for place, need in self._needs.items() if need <= soldiers}
        for place, points in ranked(self.plan, start, gait, goals):
            toil, town = points / STRIDES.get(gait, STRIDE), self.targets[place]
            if best and toil >= best.toil:
                break
            toil += CROWDING * self.claims[place]
            toil += RESPECT * self._might.get(self.plan.world.side(town.owner), 0)
            if not best or toil < best.toil:
                best = Quarry(toil, place, town)
        return best
