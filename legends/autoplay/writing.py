"""One turn's orders, in the sequence that decides who has first call on the purse."""

from legends.autoplay.bands import go_adventuring
from legends.autoplay.goals import goals_of
from legends.autoplay.magic import use_magic
from legends.autoplay.memory import Memory
from legends.autoplay.plan import Plan
from legends.autoplay.scouts import scout
from legends.autoplay.settlers import settle
from legends.autoplay.spies import keep_spotter
from legends.autoplay.styles import Style
from legends.autoplay.towns import manage_town, provide, unload
from legends.autoplay.trade import trade
from legends.autoplay.treaties import make_treaties
from legends.autoplay.war.armies import bring_home, campaign, raise_army, stand_down
from legends.autoplay.war.quests import pursue
from legends.autoplay.war.raids import raid
from legends.autoplay.war.readiness import stand_to
from legends.autoplay.war.recruits import recruit
from legends.autoplay.war.strikes import strike
from legends.autoplay.war.targets import War
from legends.engine.record import Result


def write_orders(result: Result, style: Style, memory: Memory | None = None) -> str:
    """The order file for the turn after this result. A memory that lacks the result takes it in."""
    memory = memory or Memory()
    if memory.turn < result.world.turn:
        memory.learn(result)
    plan = Plan(result, style, memory)
    war = War(plan)
    for goal in goals_of(result) if style.spends else ():
        plan.head("The story")
        pursue(war, goal)
    for heading, step in (
        ("Treaties", make_treaties),
        ("Adventure", go_adventuring),
        ("Trade", trade),
        ("Plunder", unload),
        ("Settlers", settle),
        ("Scouts", scout),
        ("Home again", stand_down),
        ("Privateers", raid),
    ):
        plan.head(heading)
        step(plan)
    plan.head("The storm")
    strike(war)
    plan.head("In the field")
    campaign(war)
    for town in plan.towns:
        plan.head(town.label)
        raise_army(war, town)  # first, so that no raw recruit marches
        manage_town(plan, town)
        recruit(plan, town)
        provide(plan, town)
    bring_home(plan)
    use_magic(plan)
    for town in plan.towns:
        keep_spotter(plan, town)
    stand_to(plan)
    return plan.text()
