"""A stand-in player. It has one result to go on, as a person has, and no memory."""

from legends.autoplay.armies import campaign
from legends.autoplay.plan import Plan
from legends.autoplay.scouts import scout
from legends.autoplay.sortie import raise_army
from legends.autoplay.towns import keep_house
from legends.autoplay.war import War
from legends.engine.record import Result


def write_orders(result: Result) -> str:
    """The order file for the turn after this result."""
    plan = Plan(result)
    war = War(plan)
    for town in plan.towns:
        plan.head(town.label)
        raise_army(war, town)
        keep_house(plan, town)
    plan.head("In the field")
    campaign(war)
    scout(plan)
    return plan.text()
