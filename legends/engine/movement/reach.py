"""The provinces that a force can reach in one march."""

from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple

from legends.engine.movement.steps import Gait, factor
from legends.world.places import Place, is_diagonal
from legends.world.survey import Survey


class Reach(NamedTuple):
    known: set[Place]  # without the start
    unknown: set[Place]  # it has the points to try these, whatever they prove to be


def reach(survey: Survey, gait: Gait, start: Place, points: Decimal) -> Reach:
    found, queue = Reach(set(), set()), [(Decimal(0), start)]
    while queue:
        spent, here = heappop(queue)
        if here in found.known:
            continue
        found.known.add(here)
        for there in survey.map.around(here) if spent < points else ():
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
