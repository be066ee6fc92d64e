"""One turn's orders, in the sequence that decides who has first call on the purse."""

from legends.autoplay.bands import go_adventuring
from legends.autoplay.plan import Plan
from legends.autoplay.scouts import scout
from legends.autoplay.settlers import settle
from legends.autoplay.styles import Style
from legends.autoplay.towns import manage_town, provide
from legends.autoplay.trade import make_treaties, trade
from legends.autoplay.war.armies import bring_home, campaign, raise_army
from legends.autoplay.war.targets import War
from legends.engine.record import Result


def write_orders(result: Result, style: Style) -> str:
    """The order file for the turn after this result."""
    plan = Plan(result, style)
    war = War(plan)
    for heading, step in (
        ("Treaties", make_treaties),
        ("Adventure", go_adventuring),
        ("Trade", trade),
        ("Settlers", settle),
        ("Scouts", scout),
    ):
        plan.head(heading)
        step(plan)
    for town in plan.towns:
        plan.head(town.label)
        manage_town(plan, town)
        raise_army(war, town)
        provide(plan, town)
    plan.head("In the field")
    campaign(war)
    bring_home(plan)
    return plan.text()
