"""How far off provinces are by land or sea, worked out no further than anyone asks."""

from collections.abc import Iterator
from heapq import heappop, heappush

from legends.engine.movement.steps import Gait
from legends.world.map import Atlas
from legends.world.places import DIRECTIONS, Place
from legends.world.survey import Survey

HORIZON = 20_000  # hundredths of a point: nothing further off is thought of


class Ground:
    """The known provinces that one way of travel can enter, and their move costs in hundredths."""

    def __init__(self, survey: Survey, atlas: Atlas, gait: Gait) -> None:
        movement, water = survey.rules.movement, survey.rules.water
        straight, diagonal = int(10 * movement.straight), int(10 * movement.diagonal)
        self.steps = [(e, s, diagonal if e and s else straight) for e, s in DIRECTIONS.values()]
        self.tolls: dict[Place, int] = {}
        self.shore: set[Place] = set()  # a fleet takes no diagonal step between two of these
        kinds: dict[tuple[object, ...], int] = {}
        for place, p in atlas.items():
            kind = p.terrain, p.road, p.river, p.coast, p.barrier, p.eased, p.hindered
            if kind not in kinds:
                barred = gait.obstacle(survey, p, from_sea=True, diagonal=False)
                kinds[kind] = 0 if barred else int(100 * gait.going(survey, p).cost)
            if toll := kinds[kind]:
                self.tolls[place] = toll
                if gait.kind == "fleet" and p.terrain not in water:
                    self.shore.add(place)


class Reach:
    """Any points left are enough to enter, so what counts is those spent before the last step."""

    def __init__(self, ground: Ground, start: Place) -> None:
        self._ground = ground
        self._before, self._best, self._queue = {start: 0}, {start: 0}, [(0, start)]

    def to(self, goal: Place, most: float = HORIZON) -> int | None:
        """None if it cannot be reached with so many hundredths of a point."""
        if goal in self._ground.tolls:
            self._spread(min(most, HORIZON), goal)
        spent = self._before.get(goal)
        return spent if spent is not None and spent <= most else None

    def within(self, most: int = HORIZON) -> Iterator[tuple[Place, int]]:
        """Nearest first."""
        self._spread(most, None)
        return ((place, spent) for place, spent in self._before.items() if spent <= most)

    def _spread(self, most: float, goal: Place | None) -> None:
        before, best, queue = self._before, self._best, self._queue
        tolls, shore, steps = self._ground.tolls, self._ground.shore, self._ground.steps
        while queue and queue[0][0] <= most and goal not in before:
            spent, here = heappop(queue)
            if spent > best[here]:
                continue
            (x, y), ashore = here, here in shore
            for east, south, times in steps:
                toll = tolls.get(there := (x + east, y + south))
                if toll is None or (ashore and east and south and there in shore):
                    continue
                total = spent + toll * times // 10
                if there not in best or total < best[there]:
                    before.setdefault(there, spent)
                    best[there] = total
                    heappush(queue, (total, there))
