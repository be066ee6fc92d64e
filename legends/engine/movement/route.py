"""The fastest route over what a side knows, under the last-tenth rule."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from legends.common import limits
from legends.engine.movement.search import Enclosures, Search
from legends.engine.movement.steps import Gait, factor
from legends.world.map import Atlas, Province
from legends.world.places import DIRECTIONS, Place, distance, is_diagonal
from legends.world.survey import Survey

_NONE = Decimal(0)
_MOST_GUESSES = 2_000  # unknown provinces tried before a hopeful search gives up
_HASTE = Decimal("1.1")  # overrating what is left sends a hopeful search straight at its goal

# Turns from now, and minus the points left in that turn, so that less is always sooner:
# (0, -4.4) is this turn with 4.4 left, and comes before (0, 0) and (1, -20).
_Time = tuple[int, Decimal]


class Route(NamedTuple):
    places: list[Place]  # without the start
    turns: int  # 0 if it ends in this turn's march
    known: bool  # False if it rests on hopes


class Planner(NamedTuple):
    """The survey gives only the map's size and the costs; provinces come from the atlas alone."""

    survey: Survey
    atlas: Atlas
    gait: Gait
    points: Decimal  # this turn's
    later_points: Decimal  # each later turn's
    search: Search  # shared by one player's routes in a turn
    lapsed: int = -1  # a spell's barrier last seen in this turn or before is gone by now
    shunned: frozenset[Place] = frozenset()  # no step goes into these

    def route(self, start: Place, goal: Place) -> Route | None:
        """Through known provinces if there is such a way, and else hoping the best of the rest.

        Raises OutOfStepsError.
        """
        if start == goal:
            return Route([], 0, True)
        if distance(start, goal) > limits.STEPS:
            return None
        self.search.spend()
        if not any(
            self._cost(near, goal, hopeful=True)
            for near in self.survey.map.around(goal)
            if near != goal
        ):
            return None
        sure = self._find(start, goal, hopeful=False) if goal in self.atlas else None
        ways = [sure]  # the first is taken, of those that arrive alike
        if self.gait.flying or not sure:
            ways.append(self._find(start, goal, hopeful=True))
        if self.gait.flying:
            ways.append(self._direct(start, goal))
        timed = [(time, way) for way in ways if way and (time := self._time(start, way))]
        if not timed:
            return None
        time, places = min(timed, key=lambda each: each[0])
        return Route(places, time[0], places is sure)

    def _find(self, start: Place, goal: Place, *, hopeful: bool) -> list[Place] | None:
        search = self.search
        if search.has_failed:
            key = self.gait, hopeful
            if key not in search.enclosures:
                size, water = self.survey.map, self.survey.rules.water
                entry = partial(self._entry, hopeful=hopeful)
                search.enclosures[key] = Enclosures(size, self.atlas, water, entry, hopeful=hopeful)
                search.spend(search.enclosures[key].steps_to_make)
            if not search.enclosures[key].may_reach(start, goal, search):
                return None
        places = self._hopeful(start, goal) if hopeful else self._fastest(start, goal)
        search.has_failed |= places is None
        return places

    def _direct(self, start: Place, goal: Place) -> list[Place] | None:
        """The fewest steps, with a diagonal wherever it can be the last of a turn."""
        places, here, time = [], start, (0, -self.points)
        while here != goal:
            east, south = goal[0] - here[0], goal[1] - here[1]
            left = -time[1] or self.later_points
            is_last = left <= self._guess * factor(self.survey, diagonal=False)
            if not is_last and abs(east) != abs(south):
                east, south = (east, 0) if abs(east) > abs(south) else (0, south)
            there = here[0] + (east > 0) - (east < 0), here[1] + (south > 0) - (south < 0)
            cost = self._cost(here, there, hopeful=False) if there in self.atlas else None
            cost = self._cost(here, there, hopeful=True) if cost is None else cost
            if not (cost and (after := self._after(time, cost, 1))):
                return None
            places.append(there)
            here, time = there, after
        return places

    def _time(self, start: Place, places: list[Place]) -> _Time | None:
        self.search.spend(len(places) // len(DIRECTIONS))
        time: _Time | None = (0, -self.points)
        for here, there in pairwise([start, *places]):
            time = time and self._after(time, self._cost(here, there, hopeful=True), 1)
        return time

    def _entry(self, province: Province, *, hopeful: bool) -> tuple[bool, bool]:
        if hopeful and province.barrier and province.seen <= self.lapsed:
            province = replace(province, barrier=False)
        return (
            not self.gait.obstacle(self.survey, province, from_sea=True, diagonal=False),
            not self.gait.obstacle(self.survey, province, from_sea=False, diagonal=True),
        )

    def _fastest(self, start: Place, goal: Place) -> list[Place] | None:
        # Being sooner at a province is never worse, so one time for each is enough: plain A*.
        rules = self.survey.rules
        least = rules.movement.flight_cost if self.gait.flying else rules.move_cost.least
        cheapest = least * min(rules.movement.straight, rules.movement.diagonal)
        best: dict[Place, tuple[_Time, Decimal]] = {start: ((0, -self.points), _NONE)}
        came: dict[Place, Place] = {}
        done: set[Place] = set()
        queue = [(best[start][0], 0, _NONE, start)]
        while queue:
            here = heappop(queue)[-1]
            if here == goal:
                return _trace(came, start, goal)
            if here in done:
                continue
            done.add(here)
            time, spent = best[here]
            for there, cost in self._steps(here, done, hopeful=False):
                arrival = self._after(time, cost, 1)
                if arrival and (there not in best or (arrival, spent + cost) < best[there]):
                    best[there], came[there] = (arrival, spent + cost), here
                    far = distance(there, goal)
                    if hope := self._after(arrival, cheapest, far):
                        # Of two equal hopes, the one further back may yet better the other.
                        heappush(queue, (hope, -far, spent + cost, there))
        return None

    def _hopeful(self, start: Place, goal: Place) -> list[Place] | None:
        """A cheap way. Its costs are guesses, so it is not worth counting in turns."""
        movement, guess = self.survey.rules.movement, self._guess * _HASTE
        came: dict[Place, Place] = {}
        done: set[Place] = set()
        queue, guesses = [(_NONE, _NONE, start, start)], 0
        while queue and guesses < _MOST_GUESSES:
            _, spent, here, before = heappop(queue)
            if here in done:
                continue
            done.add(here)
            came[here] = before
            if here == goal:
                return _trace(came, start, goal)
            guesses += here not in self.atlas
            for there, cost in self._steps(here, done, hopeful=True):
                short, long = sorted((abs(goal[0] - there[0]), abs(goal[1] - there[1])))
                rest = guess * (short * movement.diagonal + (long - short) * movement.straight)
                heappush(queue, (spent + cost + rest, spent + cost, there, here))
        return None

    @property
    def _guess(self) -> Decimal:
        rules = self.survey.rules
        if self.gait.flying:
            return rules.movement.flight_cost
        return min(terrain.cost for terrain in rules.terrain.values())

    def _steps(
        self, here: Place, done: set[Place], *, hopeful: bool
    ) -> Iterator[tuple[Place, Decimal]]:
        self.search.spend()
        for east, south in DIRECTIONS.values():
            there = here[0] + east, here[1] + south
            if there not in done and (cost := self._cost(here, there, hopeful=hopeful)):
                yield there, cost

    def _cost(self, here: Place, there: Place, *, hopeful: bool) -> Decimal:
        """0 for a step that cannot be taken."""
        survey, origin, province = self.survey, self.atlas.get(here), self.atlas.get(there)
        diagonal = is_diagonal(here, there)
        if there in self.shunned:
            return _NONE
        if province is None:
            open_ = hopeful and survey.map.holds(there)
            return self._guess * factor(survey, diagonal=diagonal) if open_ else _NONE
        if hopeful and province.barrier and province.seen <= self.lapsed:
            province = replace(province, barrier=False)
        from_sea = origin is None or origin.terrain in survey.rules.water
        if self.gait.obstacle(survey, province, from_sea=from_sea, diagonal=diagonal):
            return _NONE
        return self.gait.going(survey, province).cost * factor(survey, diagonal=diagonal)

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


def _trace(came: dict[Place, Place], start: Place, goal: Place) -> list[Place]:
    places = []
    while goal != start:
        places.append(goal)
        goal = came[goal]
    return places[::-1]


def _steps_in(points: Decimal, cost: Decimal) -> int:
    """Any points left are enough to enter."""
    whole, rest = divmod(points, cost)
    return int(whole) + bool(rest)
