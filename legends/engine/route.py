"""The fastest route over what a side knows, under the last-tenth rule."""

from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple

from legends.common import limits
from legends.engine.steps import Gait, factor
from legends.world.map import Atlas
from legends.world.places import DIRECTIONS, Place, distance
from legends.world.survey import Survey

_NONE = Decimal(0)
_MOST_GUESSES = 20_000  # provinces tried before a search through the unknown gives up

# Turns from now, and minus the points left in that turn: so less is always sooner.
_Time = tuple[int, Decimal]


class Route(NamedTuple):
    places: list[Place]  # without the start
    turns: int  # 0 if it ends in this turn's march
    known: bool  # False if it crosses unknown provinces, whose cost is a guess


class Planner(NamedTuple):
    """The survey gives only the map's size and the costs; provinces come from the atlas alone."""

    survey: Survey
    atlas: Atlas
    gait: Gait
    points: Decimal  # this turn's
    later_points: Decimal  # each later turn's

    def route(self, start: Place, goal: Place) -> Route | None:
        """Through known provinces if there is such a way, and else hoping the best of the rest."""
        if distance(start, goal) > limits.STEPS:
            return None
        if (end := self.atlas.get(goal)) and start != goal:
            if self.gait.obstacle(self.survey, end, from_sea=True, diagonal=False):
                return None
            if known := self._search(start, goal, guess=None):
                return known
        rules = self.survey.rules
        usual = min(terrain.cost for terrain in rules.terrain.values())
        return self._search(start, goal, rules.movement.flight_cost if self.gait.flying else usual)

    def _search(self, start: Place, goal: Place, guess: Decimal | None) -> Route | None:
        # Being sooner at a province is never worse, so one time for each is enough: plain A*.
        survey, movement = self.survey, self.survey.rules.movement
        least = movement.flight_cost if self.gait.flying else survey.rules.move_cost.least
        cheapest = (guess or least) * min(movement.straight, movement.diagonal)
        best: dict[Place, tuple[_Time, Decimal]] = {start: ((0, -self.points), _NONE)}
        came: dict[Place, Place] = {}
        done: set[Place] = set()
        queue = [(best[start][0], 0, _NONE, start)]
        while queue and not (guess and len(done) > _MOST_GUESSES):
            here = heappop(queue)[-1]
            if here == goal:
                return self._trace(came, start, goal, best[goal][0][0])
            if here in done:
                continue
            done.add(here)
            time, spent = best[here]
            for there, cost in self._steps(here, guess):
                if there in done or not (arrival := self._after(time, cost, 1)):
                    continue
                if there not in best or (arrival, spent + cost) < best[there]:
                    best[there], came[there] = (arrival, spent + cost), here
                    far = distance(there, goal)
                    if hope := self._after(arrival, cheapest, far):
                        # An exact search must settle the earlier of two equal hopes first.
                        heappush(queue, (hope, far if guess else -far, spent + cost, there))
        return None

    def _steps(self, here: Place, guess: Decimal | None) -> list[tuple[Place, Decimal]]:
        survey, gait, origin = self.survey, self.gait, self.atlas.get(here)
        from_sea = origin is None or origin.terrain in survey.rules.water
        steps = []
        for east, south in DIRECTIONS.values():
            there, diagonal = (here[0] + east, here[1] + south), bool(east and south)
            province = self.atlas.get(there)
            if province is None:
                cost = guess if survey.map.holds(there) else None
            elif gait.obstacle(survey, province, from_sea=from_sea, diagonal=diagonal):
                cost = None
            else:
                cost = gait.going(survey, province).cost
            if cost:
                steps.append((there, cost * factor(survey, diagonal=diagonal)))
        return steps

    def _after(self, time: _Time, cost: Decimal, steps: int) -> _Time | None:
        """The time after so many steps of one cost; None if the points never allow them."""
        turns, left = time[0], -time[1]
        steps_now = _steps_in(left, cost)
        if steps > steps_now:
            if not self.later_points:
                return None
            whole_turns, steps = divmod(steps - steps_now - 1, _steps_in(self.later_points, cost))
            turns, left, steps = turns + whole_turns + 1, self.later_points, steps + 1
        return turns, min(_NONE, cost * steps - left)

    def _trace(self, came: dict[Place, Place], start: Place, goal: Place, turns: int) -> Route:
        places = []
        while goal != start:
            places.append(goal)
            goal = came[goal]
        return Route(places[::-1], turns, all(place in self.atlas for place in places))


def _steps_in(points: Decimal, cost: Decimal) -> int:
    """Any points left are enough to enter."""
    whole, rest = divmod(points, cost)
    return int(whole) + bool(rest)
