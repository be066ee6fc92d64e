"""Storms and reliefs by all the forces that can be at a town in this turn, or enough of them."""

from typing import NamedTuple

from legends.autoplay.travel import gait_of, go, points_of, trip
from legends.autoplay.war.embarking import Passage, board, passages, spare_at
from legends.autoplay.war.targets import AN_ARMY, Target, War
from legends.autoplay.war.worth import worth
from legends.world.force import Force
from legends.world.places import distance

A_MARCH = 8  # provinces, past which nothing arrives in one turn
FEWEST = 15  # the worth of soldiers, short of which they are not sent
NEARLY = 0.2  # of enough: a lack for which no more are sent
DOUBTS = 3  # the storms that the simulator may forbid in a turn, before it gives up


class Part(NamedTuple):
    source: Force  # an army in the field, or a town
    way: Passage


def strike(war: War) -> None:
    """First the towns that an army has reached, and then the easiest."""
    plan, doubts = war.plan, 0
    if war.at_peace or not plan.style.level.cunning:
        return
    ways = _ways(war)
    reached = {part.source.place for part in ways}

    def toil(target: Target) -> tuple[bool, float]:
        return target.place not in reached, target.delay + target.to_storm / 100

    for target in sorted(war.targets, key=toil):
        home = plan.homes.get(target.place)
        is_due = not target.haul if target.town else home and home.besieged
        parts = _parts(war, target, ways) if is_due and target in war.targets else []
        troops = [each for part in parts for each in part.way.troops]
        if not parts or worth(troops) < target.to_storm:
            continue
        if war.can_storm(troops, target):
            _launch(war, target, parts)
            ways = _ways(war)
        elif (doubts := doubts + 1) == DOUBTS:
            return


def _ways(war: War) -> list[Part]:
    plan = war.plan
    found = [
        Part(town, way) for town in plan.towns for way in passages(plan, town, spare_at(plan, town))
    ]
    for army in plan.idle():
        if army.companies and army.place not in plan.homes and (gait := gait_of(plan, army)):
            way = Passage(gait, army.companies, points_of(plan, army, gait), 1, army)
            found.append(Part(army, way))
    return [part for part in found if part.way.might >= FEWEST and part.way.food >= 1]


def _parts(war: War, target: Target, ways: list[Part]) -> list[Part]:
    """Armies in the field, and then the strongest. A town's soldiers count in only one of them."""
    timely = [
        Part(source, way)
        for source, way in ways
        if distance(source.place, target.place) <= A_MARCH
        if trip(war.plan, source.place, way.gait, way.points, target.place, 1) <= 1
    ]
    found: list[Part] = []
    lack = target.enough
    timely.sort(key=lambda p: (p.source.place != target.place, p.source.is_town, -p.way.might))
    for source, way in timely:
        sorts = {c.sort for part in found if part.source is source for c in part.way.troops}
        if lack > target.enough * NEARLY and sorts.isdisjoint(each.sort for each in way.troops):
            cut = way.cut_to(lack, 0 if found else AN_ARMY) if source.is_town else way
            found.append(Part(source, cut))
            lack -= cut.might
    return found


def _launch(war: War, target: Target, parts: list[Part]) -> None:
    plan, armies = war.plan, []
    for source, way in parts:
        army = board(plan, source, way, 1) if source.is_town else source
        points = points_of(plan, army, way.gait) if army else 0
        if army and trip(plan, army.place, way.gait, points, target.place, 1) <= 1:
            armies.append((army, way.gait))
            plan.sent.add(army.id)  # so that the next part is not drawn from it
    if not war.can_storm([each for army, _ in armies for each in army.companies], target):
        plan.sent -= {army.id for army, _ in armies}
        return
    war.targets[:] = [each for each in war.targets if each.place != target.place]
    for army, gait in armies:
        go(plan, army, gait, target.place, to_fight=True)
        plan.fighting.add(army.id)
        plan.march("ATTACK", army, *[target.id] * bool(target.town))
