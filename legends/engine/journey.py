"""`MOVE … TO`: a march whose route is planned afresh each turn until the force arrives."""

from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from legends.common import limits
from legends.engine.events import March, Notice, Outcome
from legends.engine.facts.forces import JourneyContinued
from legends.engine.guards import held_against
from legends.engine.movement.pace import pace
from legends.engine.movement.route import Planner, Route
from legends.engine.movement.search import OutOfStepsError
from legends.engine.movement.steps import Gait
from legends.engine.state import Turn
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.world.force import Force, Mode
from legends.world.map import Atlas
from legends.world.places import Place, at, distance

_CLOSED: dict[Reason | None, str] = {
    Reason.BARRIER: "a Barrier of Nature closed it when last seen",
    Reason.SEA: "it is sea, where a legion cannot walk",
    Reason.INLAND: "it is inland, and a fleet keeps to sea and coast",
}


def plan(turn: Turn, force: Force, mode: Mode, goal: Place, points: Decimal) -> Route | None:
    if not turn.world.map.holds(goal):
        return None
    later = (
        pace(replace(force, charmed=False), mode, turn.rules).points if force.charmed else points
    )
    gait = Gait.of(force, mode)
    spells = turn.rules.spells.values()
    lasts = max((spell.marches for spell in spells if spell.effect == "barrier"), default=0)
    atlas, later = _atlas(turn, force), later or Decimal(0)
    search, lapsed = turn.searches[force.owner], turn.start.turn - lasts
    try:
        planner = Planner(turn.survey, atlas, gait, points, later, search, lapsed)
        route = planner.route(force.place, goal)
    except OutOfStepsError:
        return None
    return route and (_detour(turn, force, planner, route) or route)


def _detour(turn: Turn, force: Force, planner: Planner, route: Route) -> Route | None:
    """A way round the guards on the player's map, if it costs no turn."""
    atlas, (*way, goal) = planner.atlas, route.places or [force.place]
    passed = {place: atlas[place] for place in way if place in atlas}
    if planner.gait.flying or not held_against(force, passed, turn.world, turn.rules):
        return None
    held = held_against(force, atlas, turn.world, turn.rules)
    with suppress(OutOfStepsError):
        other = planner._replace(shunned=held - {goal}).route(force.place, goal)
        if other and other.turns <= route.turns and other.known >= route.known:
            return other
    return None


def no_route(turn: Turn, force: Force, mode: Mode, goal: Place) -> str:
    size, known = turn.world.map, _atlas(turn, force).get(goal)
    why = "no way there can be found in that mode"
    if not size.holds(goal):
        why = f"the map ends at {size.width},{size.height}, and begins at 1,1"
    elif distance(force.place, goal) > limits.STEPS:
        why = f"it is over the limit of {limits.STEPS} steps away"
    elif turn.searches[force.owner].is_spent:
        return (
            f"No route to {at(goal)} was found for {force.label}, as your journeys have looked at "
            f"their limit of {limits.ROUTE_STEPS:,} provinces this turn. Give it directions, or a "
            "nearer goal, or send fewer forces TO far places."
        )
    elif known:
        obstacle = Gait.of(force, mode).obstacle(turn.survey, known, from_sea=True, diagonal=False)
        why = _CLOSED.get(obstacle, why)
    return f"{force.label} has no route to {at(goal)}: {why}. Choose another goal or mode."


def describe_journey(
    turn: Turn, force: Force, outcome: Outcome, record: March, route: Route, *, on_course: bool
) -> None:
    """For a force that has not yet arrived."""
    goal = at(route.places[-1])
    if not on_course:
        if not outcome.uncertain and outcome.reason != Reason.HELD:  # the battle decides
            outcome.message += f" Next turn it will seek another way to {goal}."
        return
    record.ahead = route.places[len(record.steps) :]
    record.arrival = turn.world.turn + max(1, route.turns)
    hope = "open" if Gait.of(force, record.mode).flying else "easy going"
    sure = "" if route.known else f", if the unknown provinces on its way are {hope}"
    outcome.end(
        "done",
        None,
        f"{force.label} {tense('went', 'will go')} from {at(record.start)} to {at(force.place)} "
        f"on its way to {goal}. It {tense('carries', 'will carry')} on by itself, "
        f"and should arrive in turn {record.arrival}{sure}.",
    )


def break_off(turn: Turn, force: Force) -> None:
    """Ends a beaten force's journey, and corrects the account of its march."""
    force.journey, record = None, None
    but = " But it was beaten, which ends its journey."
    if order := turn.marches.get(force.id):
        order.outcome.message += but
        record = order.outcome.march
    notices = turn.events.notices.get(force.owner, [])
    for number, notice in enumerate(notices):
        if notice.force == force.id and isinstance(fact := notice.fact, JourneyContinued):
            record = notice.march
            notices[number] = Notice.of(replace(fact, account=fact.account + but), record)
    if record:
        record.ahead, record.arrival = [], None


def _atlas(turn: Turn, force: Force) -> Atlas:
    # The map in the last report, so that the route is the one forecast.
    return turn.start.atlases.get(turn.world.side(force.owner), {})
