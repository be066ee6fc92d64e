"""The march: all forces move at once, and never block each other."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import accumulate
from typing import Final, Literal

from msgspec.structs import replace

from legends.common.prose import several, tenths
from legends.engine.events import March, MarchStep, Outcome
from legends.engine.facts.dealings import GuestCarried
from legends.engine.facts.fact import Named
from legends.engine.facts.forces import JourneyContinued
from legends.engine.hardships import groups
from legends.engine.journey import describe_journey, no_route, plan
from legends.engine.movement.pace import Pace, pace
from legends.engine.movement.steps import Gait, factor
from legends.engine.sight import Onlookers, chart
from legends.engine.state import Marching, Turn
from legends.engine.upkeep import put_out_strangers, strangers
from legends.engine.wording import cure_by, tense
from legends.language.reasons import Reason
from legends.world.character import Character
from legends.world.force import Force, Journey, Mode
from legends.world.places import Place, at, is_diagonal, towards
from legends.world.world import Side

Halt = Reason | Literal["unknown"]
_UNKNOWN: Final = "unknown"  # no reason code: only a forecast meets an unknown province
_NONE = Decimal(0)
_HALTS = {  # the cause, and the cure
    Reason.EDGE: ("{} is off the map", "Check the directions."),
    Reason.BARRIER: ("a Barrier of Nature closes {}", "Go round it, or wait until it lapses."),
    Reason.SEA: ("{} is sea, where a legion cannot walk", "Go round, fly or board a fleet."),
    Reason.INLAND: ("{} is inland, and a fleet keeps to sea and coast", "Go on by legion."),
    Reason.DIAGONAL: ("no fleet sails diagonally from land to land, as to {}", "Go straight."),
}
_VERBS = {
    "legion": ("marched", "will march"),
    "flying": ("flew", "will fly"),
    "fleet": ("sailed", "will sail"),
    "cloud-castle": ("drifted", "will drift"),
}


def march(turn: Turn) -> None:
    world, onlookers = turn.world, Onlookers(turn.world)
    trodden: dict[Side, set[Place]] = defaultdict(set)
    for force in list(world.forces.values()):
        force.stealthy = False
        order = turn.marches.get(force.id)
        if order:
            _go(turn, force, order)
        elif force.journey:
            order = Marching(force.journey.mode, [], force.journey.goal, Outcome(0, ""))
            _carry_on(turn, force, order, force.journey.goal)
        record = order and order.outcome.march
        places = [record.start, *(step.place for step in record.steps)] if record else [force.place]
        # A force that stayed adds to the atlas too: it may be gone by the end of the turn.
        for side in onlookers.within(force):
            trodden[side].update(places)
        force.charmed = False
    world.map.enchantments = [
        replace(each, marches=each.marches - 1)
        for each in world.map.enchantments
        if each.marches > 1
    ]
    turn.resurvey()
    if not turn.is_forecast:
        chart(world, turn.survey, trodden)


def _carry_on(turn: Turn, force: Force, order: Marching, goal: Place) -> None:
    _go(turn, force, order)
    outcome, ended = order.outcome, not force.journey
    fact = JourneyContinued(Named.of(force), goal, outcome.reason, ended, outcome.message)
    turn.tell(force.owner, fact, outcome.march)


def _go(turn: Turn, force: Force, order: Marching) -> None:
    outcome, force.journey = order.outcome, None
    speed = _set_out(turn, force, order.mode)
    words = "" if speed.reason else speed.words
    record = March(
        force.id, order.mode, force.place, speed.points, speed.load, speed.capacity, words
    )
    outcome.march = record
    if speed.points is None:
        could_not = tense("could not", "cannot")
        outcome.end("refused", speed.reason, f"{force.label} {could_not} set out: {speed.words}.")
        return
    if order.goal is None:
        path = list(accumulate(order.path, towards, initial=force.place))[1:]
        halt = _walk(turn, force, record, speed.points, path)
        _describe(turn, force, outcome, record, halt, path)
    elif route := plan(turn, force, order.mode, order.goal, speed.points):
        halt = _walk(turn, force, record, speed.points, route.places)
        force.journey = Journey(order.mode, order.goal) if halt else None
        _describe(turn, force, outcome, record, halt, route.places)
        if halt:
            describe_journey(
                turn, force, outcome, record, route, on_course=halt == Reason.NO_POINTS
            )
    else:
        outcome.end("refused", Reason.NO_ROUTE, no_route(turn, force, order.mode, order.goal))
    if record.steps:
        force.stealthy = order.mode is Mode.STEALTH and force.kind != "cloud-castle"
        if order.mode is Mode.FORCED and force.kind != "cloud-castle":
            _tire(turn, force)
        _tell_guests(turn, force, record)


def _tire(turn: Turn, force: Force) -> None:
    holders: list[Force | Character] = [force, *force.characters.values()]
    for group, count in (each for holder in holders for each in groups(holder)):
        if group.kind in turn.rules.races or turn.rules.items[group.kind].kind == "mount":
            turn.hardships.tire(group, count)


def _set_out(turn: Turn, force: Force, mode: Mode) -> Pace:
    """There is no invisible anchor: strangers who would cost the force points are left behind."""
    speed = pace(force, mode, turn.rules)
    if unwanted := {stranger.id for stranger in strangers(turn, force)}:
        rest = {n: each for n, each in force.characters.items() if n not in unwanted}
        free = pace(replace(force, characters=rest), mode, turn.rules)
        if free.points is not None and (speed.points is None or speed.points < free.points):
            put_out_strangers(turn, force, marching=True)
            return free
    return speed


def _walk(
    turn: Turn, force: Force, record: March, left: Decimal, path: Iterable[Place]
) -> Halt | None:
    """Takes the force as far as it can go, and gives the reason if that is not all the way."""
    survey, gait = turn.survey, Gait.of(force, record.mode)
    for there in path:
        if not left:
            return Reason.NO_POINTS
        if not survey.map.holds(there):
            return Reason.EDGE
        province, diagonal = survey.at(there), is_diagonal(force.place, there)
        if province is None:
            return _UNKNOWN
        from_sea = survey.is_sea(force.place)
        if obstacle := gait.obstacle(survey, province, from_sea=from_sea, diagonal=diagonal):
            return obstacle
        going, times = gait.going(survey, province), factor(survey, diagonal=diagonal)
        cost = going.cost * times
        left = left - cost if left > cost else _NONE
        record.steps.append(MarchStep(there, going.words, times, cost, left))
        force.place = there
    return None


def _describe(
    turn: Turn, force: Force, outcome: Outcome, record: March, halt: Halt | None, path: list[Place]
) -> None:
    steps, here = record.steps, at(force.place)
    if halt is None:
        message = f"{force.label} is already at {here}, and {tense('stays', 'will stay')} there."
        if steps:
            verb = tense(*_VERBS["flying" if Gait.of(force, record.mode).flying else force.kind])
            message = (
                f"{force.label} {verb} from {at(record.start)} to {here} in "
                f"{several(len(steps), 'step')}, with {tenths(steps[-1].left)} points left."
            )
        outcome.end("done", None, message)
        return
    barred = at(path[len(steps)])
    if halt == _UNKNOWN:
        message = f"{force.label} will get as far as {here}; what lies at {barred} is not yet known"
        outcome.end("done", None, f"{message}.")
        outcome.uncertain = True
        turn.uncertain.add(force.id)
        return
    how = (
        f"{tense('stopped', 'will stop')} at {here} after {len(steps)} of {len(path)} steps"
        if steps
        else f"{tense('stayed', 'will stay')} at {here}"
    )
    cause, cure = _HALTS.get(halt) or (
        f"it {tense('had', 'will have')} no points left for {{}}",
        f"Send it on next turn, or {cure_by('use MOVE with TO', 'choose a goal on the map')}.",
    )
    message = f"{force.label} {how}: {cause.format(barred)}." + (
        "" if force.journey else f" {cure}"
    )
    province = turn.survey.at(path[len(steps)])
    if halt == Reason.BARRIER and turn.is_forecast and province and province.seen < turn.start.turn:
        outcome.warnings.append(
            f"{barred} was last seen in turn {province.seen}, and may be open now."
        )
    outcome.end("partial" if steps else "refused", halt, message)


def _tell_guests(turn: Turn, force: Force, record: March) -> None:
    for _, guest in sorted(force.characters.items()):
        if guest.owner != force.owner:
            fact = GuestCarried(Named.of(guest), Named.of(force), record.start, force.place)
            turn.tell(guest.owner, fact)
