"""Armies in the field: take a town, or find one, or go home for more soldiers."""

from legends.autoplay.plan import Plan, strength
from legends.autoplay.scouts import explore
from legends.autoplay.travel import WALK, gait_of, go, ranked
from legends.autoplay.war import FOR_A_NEUTRAL, FOR_A_RIVAL, Quarry, War
from legends.engine.movement.steps import Gait
from legends.world.force import Force
from legends.world.places import Place


def campaign(war: War) -> None:
    plan = war.plan
    for army in sorted(plan.idle(), key=strength, reverse=True):
        if is_outrider(plan, army) or not (gait := gait_of(plan, army)):
            continue
        if quarry := war.quarry(army.place, gait, strength(army)):
            assail(war, army, gait, quarry)
        elif not (_may_explore(war, army) and explore(plan, army, gait)):
            stranded = gait == WALK and strength(army) >= FOR_A_RIVAL
            if haven := _haven(plan, army, gait, port=stranded):
                go(plan, army, gait, haven)


def is_outrider(plan: Plan, force: Force) -> bool:
    """A soldier or two with wings: a scout, and no army."""
    gait = gait_of(plan, force) if force.heads <= 2 else None
    return gait is not None and gait.flying


def assail(war: War, army: Force, gait: Gait, quarry: Quarry) -> None:
    war.claims[quarry.place] += 1
    if go(war.plan, army, gait, quarry.place) == 0 and not war.at_peace:
        war.plan.march("ATTACK", army, quarry.town.id)


def _may_explore(war: War, army: Force) -> bool:
    """Those who are fit to fight, while they know of no one to fight."""
    return strength(army) >= FOR_A_NEUTRAL and (war.at_peace or not war.targets)


def _haven(plan: Plan, army: Force, gait: Gait, *, port: bool) -> Place | None:
    """The player's nearest town; or nearest port, for an army that needs ships."""
    havens = {town.place for town in plan.towns if not port or plan.is_port(town)}
    return next((place for place, _ in ranked(plan, army.place, gait, havens)), None)
