"""The march: all forces move at once, and only a guard that stands still can halt one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate
from typing import Final, Literal

from msgspec.structs import replace

from legends.common.prose import listing, several, tenths
from legends.engine.events import March, MarchStep, Outcome
from legends.engine.facts.dealings import GuestCarried
from legends.engine.facts.fact import Named
from legends.engine.facts.forces import JourneyContinued
from legends.engine.facts.marches import ForceHalted
from legends.engine.guards import Holder, Holds, bars, soldiers_of
from legends.engine.journey import describe_journey, no_route, plan
from legends.engine.movement.pace import Pace, pace
from legends.engine.movement.route import Route
from legends.engine.movement.steps import Gait, factor
from legends.engine.sight import Onlookers, chart, has_eyes, maps_its_way, too_laden
from legends.engine.state import Marching, Turn
from legends.engine.upkeep import put_out_strangers, strangers
from legends.engine.weariness import force_the_march
from legends.engine.wording import cure_by, tense
from legends.language.reasons import Reason
from legends.world.crews import crew_needed, hands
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


@dataclass
class _Trip:
    """One force's march, from setting out until it is told."""

    force: Force
    order: Marching
    record: March
    route: Route | None = None
    path: list[Place] | None = None  # None if it never set out
    halt: Halt | None = None
    held: str = ""  # by whom, and the sum
    warned: bool = False  # in a forecast, of a guard
    passed: list[str] = field(default_factory=list)  # a sentence for each guard


def march(turn: Turn) -> None:
    world, onlookers = turn.world, Onlookers(turn.world)
    forces, trips = list(world.forces.values()), {}
    for force in forces:
        force.stealthy = False
        if order := turn.marches.get(force.id):
            trips[force.id] = _go(turn, force, order)
        elif journey := force.journey:
            order = Marching(journey.mode, [], journey.goal, Outcome(0, ""))
            trips[force.id] = _go(turn, force, order)
    _meet_guards(turn, [trip for trip in trips.values() if trip.record.steps])
    trodden: dict[Side, set[Place]] = defaultdict(set)
    for force in forces:
        places = [force.place]
        if trip := trips.get(force.id):
            _arrive(turn, trip)
            if maps_its_way(force, turn.rules):
                places = [trip.record.start, *(step.place for step in trip.record.steps)]
        # A force that stayed adds to the atlas too: it may be gone by the end of the turn.
        for side in onlookers.within(force) if has_eyes(force, turn.rules) else ():
            trodden[side].update(places)
        force.charmed = False
    turn.holds.count(forces)
    turn.holds.engage(world)
    world.map.enchantments = [
        replace(each, marches=each.marches - 1)
        for each in world.map.enchantments
        if each.marches > 1
    ]
    turn.resurvey()
    if not turn.is_forecast:
        chart(world, turn.survey, trodden)


def _go(turn: Turn, force: Force, order: Marching) -> _Trip:
    """As far as the force would get if there were no guards."""
    outcome, force.journey = order.outcome, None
    speed = _set_out(turn, force, order.mode)
    words = "" if speed.reason else speed.words
    outcome.march = March(
        force.id, order.mode, force.place, speed.points, speed.load, speed.capacity, words
    )
    trip = _Trip(force, order, outcome.march)
    if speed.points is None:
        could_not = tense("could not", "cannot")
        outcome.end("refused", speed.reason, f"{force.label} {could_not} set out: {speed.words}.")
        return trip
    if order.goal is None:
        trip.path = list(accumulate(order.path, towards, initial=force.place))[1:]
    elif route := plan(turn, force, order.mode, order.goal, speed.points):
        trip.route, trip.path = route, route.places
    else:
        outcome.end("refused", Reason.NO_ROUTE, no_route(turn, force, order.mode, order.goal))
        return trip
    trip.halt = _walk(turn, force, trip.record, speed.points, trip.path)
    if trip.record.steps:
        force.stealthy = order.mode is Mode.STEALTH and force.kind != "cloud-castle"
    if force.stealthy and (why := too_laden(force, turn.rules)):
        force.stealthy = False
        outcome.warnings.append(f"{force.label} cannot hide, as {why}. Unload it, or escort it.")
    if (needed := crew_needed(force, turn.rules)) and (lack := needed - hands(force)) > 0:
        outcome.warnings.append(f"{force.label} is slow, for want of {several(lack, 'hand')}.")
    return trip


def _meet_guards(turn: Turn, trips: list[_Trip]) -> None:
    """Cuts each march short at the first guard that stops it.

    A player's forces of one kind that have taken the same steps count their soldiers together.
    """
    turn.holds = holds = Holds(turn.world, turn.rules, {trip.force.id for trip in trips})
    on_foot = [t for t in trips if holds.holders and not Gait.of(t.force, t.record.mode).flying]
    columns: dict[tuple[int, int, str, tuple[Place, ...]], list[_Trip]] = defaultdict(list)
    for trip in on_foot:
        places = [trip.record.start, *(step.place for step in trip.record.steps)]
        for count, place in enumerate(places[1:], 1):
            if place in holds.holders and place != places[0]:
                way = tuple(places[: count + 1])
                columns[count, trip.force.owner, trip.force.kind, way].append(trip)
    for key in sorted(columns):
        if column := [trip for trip in columns[key] if not trip.held]:
            soldiers = soldiers_of(trip.force for trip in column)
            for trip in column:
                _meet(turn, trip, key[0], soldiers)
    for trip in trips if turn.is_forecast and holds.holders else ():
        _foresee_other_guards(turn, trip)


def _foresee_other_guards(turn: Turn, trip: _Trip) -> None:
    """Those beyond an unknown province, and those who halt no such force but attack it."""
    force, walks = trip.force, not Gait.of(trip.force, trip.record.mode).flying
    beyond = (trip.path or [])[len(trip.record.steps) :] if trip.halt == _UNKNOWN else []
    end = beyond[-1] if beyond else force.place
    for place in dict.fromkeys(beyond or [end]):
        foes = turn.holds.against(turn.world, force.owner, place)
        halts = walks and any(bars(each.guard, force) for each in foes)
        if halts and not beyond and place != trip.record.start:
            continue  # told as it was met
        if foes and (halts or place == end):
            then = "attack it if it gets there" if beyond else "attack it there"
            _warn(turn, trip, foes, place, then)


def _warn(turn: Turn, trip: _Trip, holders: list[Holder], place: Place, then: str) -> None:
    seen = turn.start.atlases[turn.world.side(trip.force.owner)][place].seen
    names = listing(each.guard.label for each in holders)
    trip.order.outcome.warnings.append(
        f"{names} stood guard at {at(place)} in turn {seen}, and may {then}."
    )


def _meet(turn: Turn, trip: _Trip, count: int, soldiers: int) -> None:
    """At the end of so many steps."""
    force, steps, holds = trip.force, trip.record.steps, turn.holds
    place = steps[count - 1].place
    holders = [h for h in holds.against(turn.world, force.owner, place) if bars(h.guard, force)]
    if not holders:
        return
    names, way = listing(h.guard.label for h in holders), holds.way_past(holders, force, soldiers)
    if turn.is_forecast:
        then = "attack it there"
        if count < len(steps) or trip.halt == _UNKNOWN:
            then = f"halt and attack it: {holds.sum(soldiers)}"
            turn.uncertain.add(force.id)
        trip.warned = True
        _warn(turn, trip, holders, place, then)
    elif count < len(steps) and way:
        trip.passed.append(f" It passed {names} at {at(place)} {way}.")
    elif count < len(steps):
        del steps[count:]
        force.place, trip.halt = place, Reason.HELD
        trip.held = f"it was halted by {names}, on guard there; {holds.sum(soldiers)}"
        guards = [Named(each.guard.id, each.guard.name) for each in holders]
        fact = ForceHalted(Named.of(force), turn.who(force.owner), place, guards)
        turn.record(fact)
        for owner in {each.guard.owner for each in holds.seeing(holders, force)}:
            turn.tell(owner, fact)


def _arrive(turn: Turn, trip: _Trip) -> None:
    force, order, record, outcome = trip.force, trip.order, trip.record, trip.order.outcome
    if trip.path is not None:
        if trip.halt and order.goal:
            force.journey = Journey(order.mode, order.goal)
        _describe(turn, trip, trip.path)
        if trip.halt and trip.route:
            on_course = trip.halt == Reason.NO_POINTS
            describe_journey(turn, force, outcome, record, trip.route, on_course=on_course)
        outcome.message += "".join(trip.passed)
        outcome.uncertain |= trip.warned and outcome.status == "done"  # a mistake stays a fault
    if record.steps:
        if order.mode is Mode.FORCED and force.kind != "cloud-castle":
            force_the_march(turn, force, record.start)
        _tell_guests(turn, force, record)
    if force.id not in turn.marches and order.goal:
        account = " ".join([outcome.message, *outcome.warnings])
        fact = JourneyContinued(
            Named.of(force), order.goal, outcome.reason, not force.journey, account
        )
        turn.tell(force.owner, fact, record)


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


def _describe(turn: Turn, trip: _Trip, path: list[Place]) -> None:
    force, outcome, record, halt = trip.force, trip.order.outcome, trip.record, trip.halt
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
    if trip.held:
        outcome.end("partial", halt, f"{force.label} {how}: {trip.held}.")
        return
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
