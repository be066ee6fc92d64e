"""A storm by several forces at once, of a town that none of them could take alone."""

from typing import NamedTuple

from legends.autoplay.towns import garrison
from legends.autoplay.travel import FLY, gait_of, go, points_of, trip
from legends.autoplay.war.embarking import Passage, board, passages, quality
from legends.autoplay.war.odds import worth, would_take
from legends.autoplay.war.targets import Target, War
from legends.world.force import Force
from legends.world.places import distance

A_MARCH = 8  # provinces, past which nothing arrives in one turn
FEWEST = 25  # soldiers worth sending
SPARE = 1.3  # times the need: no more are sent, once so many are


class Part(NamedTuple):
    might: float
    source: Force  # an army in the field, or a town
    way: Passage | None = None


def strike(war: War) -> None:
    """At most one in a turn."""
    plan = war.plan
    if war.at_peace or not plan.style.level.cunning:
        return
    ways = {
        town.id: passages(plan, town, spare)
        for town in plan.towns
        if plan.threat(town.place) <= plan.soldiers_at(town.place) / 2
        if (spare := plan.soldiers_at(town.place) - garrison(plan, town)) >= FEWEST
    }
    choices = []
    for target in (target for target in war.targets if target.town):
        parts = _parts(war, target, ways)
        might = sum(part.might for part in parts)
        if len(parts) > 1 and might >= target.to_storm:
            choices.append((target.delay + target.to_storm / might, target, parts))
    if choices:
        _, target, parts = min(choices, key=lambda each: each[0])
        _launch(war, target, parts)


def _parts(war: War, target: Target, ways: dict[int, list[Passage]]) -> list[Part]:
    """Those that can be there in this turn, the strongest first."""
    plan, found = war.plan, []
    for army in plan.idle():
        is_near = distance(army.place, target.place) <= A_MARCH and army.place not in plan.homes
        gait = gait_of(plan, army) if is_near and army.companies else None
        if gait and trip(plan, army.place, gait, points_of(plan, army, gait), target.place, 1) <= 1:
            found.append(Part(worth(army.companies), army))
    for town in plan.towns:
        timely = [
            way
            for way in ways.get(town.id, ())
            if way.soldiers >= FEWEST and (way.gait != FLY or plan.style.flies)
            if distance(town.place, target.place) <= A_MARCH and way.food >= 1
            if trip(plan, town.place, way.gait, way.points, target.place, 1) <= 1
        ]
        if way := max(timely, key=lambda each: each.soldiers, default=None):
            found.append(Part(quality(plan, town) * way.soldiers, town, way))
    return sorted(found, key=lambda part: -part.might)


def _launch(war: War, target: Target, parts: list[Part]) -> None:
    plan, armies = war.plan, list[Force]()
    assert target.town
    for _, source, way in parts:
        if sum(worth(army.companies) for army in armies) >= SPARE * target.to_storm:
            break
        army = board(plan, source, way, 1) if way else source
        gait = army and gait_of(plan, army)
        points = points_of(plan, army, gait) if army and gait else 0
        if army and gait and trip(plan, army.place, gait, points, target.place, 1) <= 1:
            armies.append(army)
    if armies and would_take(plan, armies, target.town, target.place):
        war.targets.remove(target)
        for army in armies:
            gait = gait_of(plan, army)
            assert gait
            go(plan, army, gait, target.place, to_fight=True)
            plan.fighting.add(army.id)
            plan.march("ATTACK", army, target.id)
