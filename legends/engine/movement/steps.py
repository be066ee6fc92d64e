"""Steps on the map: what bars one, what it costs, and where one march's steps can reach."""

from collections.abc import Container
from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple

from legends.language.reasons import Reason
from legends.world.force import Force, Mode
from legends.world.map import Province
from legends.world.places import Place, is_diagonal
from legends.world.survey import Going, Survey


class Gait(NamedTuple):
    """How a force travels."""

    kind: str
    flying: bool

    @classmethod
    def of(cls, force: Force, mode: Mode) -> "Gait":
        return cls(force.kind, force.kind == "legion" and mode is Mode.FLY)

    def obstacle(
        self, survey: Survey, into: Province, *, from_sea: bool, diagonal: bool
    ) -> Reason | None:
        """What bars this step, if anything does."""
        if into.barrier:
            return Reason.BARRIER
        sea = into.terrain in survey.rules.water
        if self.kind == "legion" and sea and not self.flying:
            return Reason.SEA
        if self.kind == "fleet" and not sea:
            if not into.coast:
                return Reason.INLAND
            if diagonal and not from_sea:
                return Reason.DIAGONAL
        return None

    def going(self, survey: Survey, into: Province) -> Going:
        return survey.flight if self.flying else survey.going(into)


def factor(survey: Survey, *, diagonal: bool) -> Decimal:
    movement = survey.rules.movement
    return movement.diagonal if diagonal else movement.straight


class Reach(NamedTuple):
    known: set[Place]  # without the start
    unknown: set[Place]  # it has the points to try these, whatever they prove to be


def reach(
    survey: Survey, gait: Gait, start: Place, points: Decimal, held: Container[Place] = ()
) -> Reach:
    """A march goes into a `held` province and no further, but may start from one."""
    found, queue = Reach(set(), set()), [(Decimal(0), start)]
    while queue:
        spent, here = heappop(queue)
        if here in found.known:
            continue
        found.known.add(here)
        goes_on = spent < points and (here == start or here not in held)
        for there in survey.map.around(here) if goes_on else ():
            if there in found.known:
                continue
            if survey.at(there) is None:
                found.unknown.add(there)
            elif cost := step_cost(survey, gait, here, there):
                heappush(queue, (spent + cost, there))
    found.known.remove(start)
    return found


def step_cost(survey: Survey, gait: Gait, here: Place, there: Place) -> Decimal | None:
    """None if the province is unknown, or the step cannot be taken."""
    into, diagonal = survey.at(there), is_diagonal(here, there)
    if into is None or gait.obstacle(survey, into, from_sea=survey.is_sea(here), diagonal=diagonal):
        return None
    return gait.going(survey, into).cost * factor(survey, diagonal=diagonal)
