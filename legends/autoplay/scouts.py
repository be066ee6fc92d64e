"""Filling in the map, nearest home first."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from legends.autoplay.magic import charm
from legends.autoplay.outfit import flying_mounts, mount_hero, spare_hero
from legends.autoplay.plan import Plan
from legends.autoplay.reach import HORIZON
from legends.autoplay.spies import spy
from legends.autoplay.travel import FLY, SAIL, gait_of, go, nearest_home, reach
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait, factor
from legends.world.force import Force, Mode
from legends.world.places import DIRECTIONS, Place, distance, is_diagonal, towards

NEAR_HOME = 4  # provinces, past which the unknown matters less and less
ENOUGH = 0.85  # of the map, after which the wings rest
BLIND = 0.5  # of the map, short of which a lost scout is replaced
ROADSIDE = 3  # times the worth of the unknown beside a road, since roads lead to towns
FLIGHTS = 3  # how many of the best half-made flights are kept at each step
OUTING = 2_000  # hundredths of a point: how far an explorer looks for somewhere better to start


class _Flight(NamedTuple):
    gain: float
    left: float
    place: Place
    path: tuple[str, ...]
    seen: frozenset[Place]


def scout(plan: Plan) -> None:
    """Sends out each character who is alone. A stand-in sends only those with wings."""
    if (
        plan.style.spends
        and _known(plan) < BLIND
        and not any(_has_wings(plan, f) for f in plan.forces)
    ):
        _find_scout(plan)
    if plan.style.spends and plan.style.level.cunning and plan.world.turn == 1:
        _lend_wings(plan)
    spoken_for: set[Place] = set()
    for force in plan.idle():
        gait = gait_of(plan, force) if _is_scout(force) else None
        if force.journey and not plan.style.spends:
            continue
        is_caster = any(each.spells for each in plan.crew(force))
        if gait == FLY and not (is_caster and plan.style.spends and _known(plan) >= BLIND):
            if not spy(plan, force):
                charm(plan, force, force)
                send_aloft(plan, force, spoken_for)
        elif gait and plan.style.spends:
            _retire(plan, force, gait)


def _retire(plan: Plan, force: Force, gait: Gait) -> None:
    """One afoot explores only if no one can fly. Else it joins a town, as a caster does."""
    blind = _known(plan) < ENOUGH and not any(_has_wings(plan, each) for each in plan.forces)
    if town := plan.homes.get(force.place):
        plan.order("JOIN", plan.name(force), town.id, *(each.id for each in plan.crew(force)))
    elif not (blind and explore(plan, force, gait)) and (home := nearest_home(plan, force, gait)):
        go(plan, force, gait, home[1])


def _has_wings(plan: Plan, force: Force) -> bool:
    return _is_scout(force) and gait_of(plan, force) == FLY


def _find_scout(plan: Plan) -> None:
    for town in plan.towns[:1] if flying_mounts(plan) else ():
        hero = spare_hero(plan, town)
        if hero and mount_hero(plan, town, hero, flying_mounts(plan)[0]):
            plan.form(hero, "legion", f"{town.name} Wings")


def _lend_wings(plan: Plan) -> None:
    """A capital's own character scouts too, since the first to find a neutral town takes it."""
    for town in plan.towns[:1] if flying_mounts(plan) and plan.rules.campaign.split else ():
        for hero in plan.crew(town)[:1]:
            if mount_hero(plan, town, hero, flying_mounts(plan)[0]):
                plan.form(hero, "legion", f"{town.name} Outrider")


def explore(plan: Plan, force: Force, gait: Gait, within: int = HORIZON) -> bool:
    if goal := frontier(plan, force.place, gait, within):
        go(plan, force, gait, goal)
    return bool(goal)


def frontier(
    plan: Plan, start: Place, gait: Gait, within: int, shuns: Callable[[Place], bool] | None = None
) -> Place | None:
    """The edge of the known or a little beyond it, by road or along a coast."""
    size = plan.world.map
    edges: list[tuple[float, Place, int, list[Place]]] = []
    for place, spent in reach(plan, start, gait).within(within):
        if edges and spent > edges[0][2] + OUTING:
            break
        unknown = [near for near in size.around(place) if near not in plan.atlas]
        if unknown and not (shuns and shuns(place)):
            leads_on = plan.atlas[place].coast if gait == SAIL else plan.atlas[place].road
            lure = len(unknown) + 4 * leads_on - spent / 500
            edges.append((lure, place, spent, unknown))
    if not edges:
        return None
    _, edge, _, unknown = max(edges)
    # From a coast the next step may be the wrong side of it.
    return edge if plan.atlas[edge].coast else unknown[len(unknown) // 2]


def _known(plan: Plan) -> float:
    return len(plan.atlas) / (plan.world.map.width * plan.world.map.height)


def send_aloft(plan: Plan, force: Force, spoken_for: set[Place]) -> bool:
    """Over the unknown if it is at hand, and else to the nearest province that is well into it."""
    size = plan.world.map
    if _known(plan) >= ENOUGH:
        return False
    if _fly(plan, force, spoken_for):
        return True
    for span in (4, 8, 16, 32):
        blank = {p for p in size.around(force.place, span) if p not in plan.atlas} - spoken_for
        if deep := [place for place in blank if blank.issuperset(size.around(place))]:
            goal = min(deep, key=lambda place: (distance(place, force.place), place))
            spoken_for.update(size.around(goal, NEAR_HOME))
            go(plan, force, FLY, goal)
            return True
    return False


def _is_scout(force: Force) -> bool:
    return force.kind == "legion" and force.heads == 1 and not (force.population or force.companies)


def _fly(plan: Plan, force: Force, spoken_for: set[Place]) -> bool:
    """The flight that shows the most, if any shows anything: a beam search."""
    size, survey, movement = plan.world.map, plan.turn.survey, plan.rules.movement
    homes = [town.place for town in plan.towns] or [force.place]
    roads = {place for place, province in plan.atlas.items() if province.road}

    @cache
    def worth(place: Place) -> float:
        by_road = any(near in roads for near in size.around(place))
        gap = max(NEAR_HOME, min(distance(place, home) for home in homes))
        return (ROADSIDE if by_road else 1) / gap**2

    @cache
    def sights(place: Place) -> dict[Place, float]:
        return {
            near: worth(near)
            for near in size.around(place, plan.rules.sight.range)
            if near not in plan.atlas and near not in spoken_for
        }

    towns = dict(plan.towns_known)
    points = float(pace(force, Mode.FLY, plan.rules).points or 0)
    flights = [best := _Flight(0, points, force.place, (), frozenset())]
    while flights and len(flights[0].path) < 20:
        longer = []
        for gain, left, here, path, seen in flights:
            for direction in DIRECTIONS if left > 0.01 else ():
                there = towards(here, direction)
                if size.holds(there) and not (there in plan.atlas and plan.atlas[there].barrier):
                    cost = movement.flight_cost * factor(survey, diagonal=is_diagonal(here, there))
                    new = {near: w for near, w in sights(there).items() if near not in seen}
                    total, way = gain + sum(new.values()), (*path, direction)
                    longer.append(_Flight(total, left - float(cost), there, way, seen.union(new)))
        flights = sorted(longer, key=lambda each: -each.gain / (points - each.left))[:FLIGHTS]
        safe = [each for each in flights if each.place not in towns]  # a town may be on guard
        best = max([best, *safe], key=lambda each: each.gain)
    if len(best.seen) < len(best.path) or not best.path:
        return False
    spoken_for |= best.seen
    plan.march("MOVE", force, "fly", *best.path)
    return True
