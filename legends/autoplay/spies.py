"""Spying on the town that it would most like to take, and keeping spotters against stealth."""

from legends.autoplay.outfit import hire
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.travel import FLY, go
from legends.autoplay.war.odds import is_still_neutral
from legends.engine.combat.spying import spying_skill
from legends.world.force import Force
from legends.world.places import Place, distance

NEAR = 8  # provinces from the scout, and from a town of its own
MAPPING = 8  # the first turns, in which the map matters more
FRESH = 4  # turns for which what it has learned will do
TO_TRAIN, TO_HIRE = 200, 900  # crowns that a town must hold to pay for a spotter


def spy(plan: Plan, scout: Force) -> bool:
    """Sends a flying scout to look over a foe's walls, if there is anything to learn."""
    spies = [each for each in plan.crew(scout) if spying_skill(each, plan.rules)]
    if not (spies and plan.rules.spying and plan.style.level.cunning and plan.style.spends):
        return False
    memory, turn = plan.memory, plan.world.turn
    if turn < MAPPING or (turn % 3 and not (plan.style.rivals > 1 or memory.leaders)):
        return False
    marks = [
        (town.owner not in memory.leaders, gap, town.id, place)
        for place, province in plan.towns_known
        for town in province.towns
        if plan.is_foe(town.owner) and not is_still_neutral(plan, town, place)
        if distance(place, scout.place) <= NEAR
        if town.id not in memory.strengths or memory.strengths[town.id].turn + FRESH <= memory.turn
        if (gap := min((distance(place, home) for home in plan.homes), default=NEAR + 1)) <= NEAR
    ]
    if not marks:
        return False
    *_, town, place = min(marks)
    spots = [p for p in plan.world.map.around(place, plan.rules.spying.range) if _is_quiet(plan, p)]
    if not spots:
        return False
    if go(plan, scout, FLY, min(spots, key=lambda spot: distance(spot, scout.place))):
        plan.order("SPY", spies[0].id, town)
    return True


def keep_spotter(plan: Plan, town: Force) -> None:
    """A ranger or thief shows a town's guard what comes by stealth, and leaves with its armies."""
    rules, crew = plan.rules, plan.crew(town)
    if not (rules.plunder and plan.style.level.cunning and plan.style.spends):
        return
    if town.id in plan.saving or any(spying_skill(each, rules) for each in crew):
        return
    if crew and crowns(town) >= TO_TRAIN:
        any(plan.order("TRAIN", crew[0].id, skill) for skill in rules.sight.spotters)
    elif not town.characters and crowns(town) >= TO_HIRE:
        hire(plan, town)


def _is_quiet(plan: Plan, place: Place) -> bool:
    province = plan.atlas.get(place)
    return bool(province and not (province.towns or province.barrier or province.guards))
