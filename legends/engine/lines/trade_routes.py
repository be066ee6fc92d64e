"""Trade routes: a journey from stop to stop, which deals at each until it no longer pays."""

from typing import NamedTuple

from msgspec.structs import replace

from legends.engine.economy.markets import closed_market
from legends.engine.events import Outcome
from legends.engine.facts.fact import Named
from legends.engine.facts.forces import JourneyContinued
from legends.engine.facts.trade_routes import RouteEnded, RouteTraded, StopClosed
from legends.engine.orders.context import Context
from legends.engine.orders.towns import trade
from legends.engine.state import Turn
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.force import Force, Journey
from legends.world.places import at
from legends.world.rules.campaign import LOT
from legends.world.trade_route import Bargain


class Underway(NamedTuple):
    force: Force
    journey: Journey


def routes_underway(turn: Turn) -> list[Underway]:
    forces = turn.world.forces.values()
    return [Underway(f, f.journey) for f in forces if f.journey and f.journey.stops]


def start_routes(turn: Turn) -> list[Underway]:
    """Before the march. A MOVE ends a route, and one that begins where it stands deals at once."""
    for force, journey in routes_underway(turn):
        if march := turn.marches.get(force.id):
            march.outcome.warnings.append(f"This ends the trade route of {force.label}.")
            force.journey = None
        elif force.place == journey.goal:
            _call(turn, force, journey, after_march=False)
    return routes_underway(turn)


def continue_routes(turn: Turn, routes: list[Underway]) -> None:
    """After the march, which has carried each as a plain journey to its next stop."""
    halts = {
        notice.force: notice.fact.reason
        for player in {force.owner for force, _ in routes}
        for notice in turn.events.notices.get(player, ())
        if isinstance(notice.fact, JourneyContinued)
    }
    for force, journey in routes:
        halt = halts.get(force.id)
        if halt == Reason.HELD:
            _end(turn, force, halt, f"A guard {tense('halted', 'will halt')} it.")
        elif force.place == journey.goal:
            _call(turn, force, journey, after_march=True)
        elif force.journey:
            force.journey = journey
        else:
            _end(turn, force, halt, f"It {tense('could not', 'cannot')} reach {at(journey.goal)}.")


def tell_of_beaten(turn: Turn, routes: list[Underway]) -> None:
    """After the battles, since a defeat ends any journey."""
    for force, _ in routes:
        if not force.journey:
            _end(turn, force, None, "It was beaten in battle.")


def warn_of_closed_stops(turn: Turn) -> None:
    """Once each side has looked around, so that no force sails on for turns to no purpose."""
    world = turn.world
    for force, journey in routes_underway(turn):
        atlas = world.atlases.get(world.side(force.owner), {})
        for place in dict.fromkeys(stop.place for stop in journey.stops):
            if town := closed_market(world, atlas, force.owner, place):
                turn.tell(force.owner, StopClosed(Named.of(force), town, place))


def _end(turn: Turn, force: Force, reason: Reason | None, why: str) -> None:
    force.journey = None
    turn.tell(force.owner, RouteEnded(Named.of(force), force.place, reason, why))


def _call(turn: Turn, force: Force, journey: Journey, *, after_march: bool) -> None:
    """Makes every deal at the stop that can be made, and then heads for the next or ends."""
    context, (stop, *ahead) = Context(turn, force.owner), journey.stops
    paid, got, crowns = dict(journey.paid), dict(journey.got), 0
    told: list[str] = []
    ends: list[tuple[Reason, str]] = []
    for bargain in stop.bargains:
        buying = bargain.way == "buy"
        context.outcome = outcome = Outcome(0, "", "after" if after_march else "before")
        try:
            price = trade.price_here(context, force, bargain.item, buying=buying)
        except Refusal as refusal:
            if outcome.uncertain:
                told.append(f"{refusal.message} That would end the route of {force.label}.")
            else:
                ends.append((refusal.reason, refusal.message))
            break
        doubts = ["That is by what you last saw there."] * outcome.uncertain
        doubts += ["It may not get there."] * (force.id in turn.uncertain)
        if not buying and bargain.item not in force.items:
            continue  # as on the first round
        if why := _poor_price(bargain, price, (got if buying else paid).get(bargain.item)):
            ends.append((Reason.PRICE, " ".join([why, *doubts])))
            continue
        try:
            crowns += (trade.buy if buying else trade.sell)(
                context, force, bargain.item, bargain.count
            )
        except Refusal as refusal:
            told.append(f"{force.label}, {bargain.item}: {refusal.message}")
            if buying and _is_empty_handed(force, journey):
                ends.append((refusal.reason, f"It {tense('had', 'will have')} nothing to carry."))
            continue
        (paid if buying else got)[bargain.item] = price
        told += [outcome.message, *dict.fromkeys(outcome.warnings), *doubts]
    if told:
        fact = RouteTraded(Named.of(force), force.place, after_march, crowns, " ".join(told))
        turn.tell(force.owner, fact)
    if ends:
        _end(turn, force, ends[0][0], " ".join(why for _, why in ends))
    else:
        stops = (*ahead, stop)
        force.journey = replace(journey, goal=stops[0].place, stops=stops, paid=paid, got=got)


def _is_empty_handed(force: Force, journey: Journey) -> bool:
    sales = (each for stop in journey.stops for each in stop.bargains if each.way == "sell")
    return not any(each.item in force.items for each in sales)


def _poor_price(bargain: Bargain, price: int, last: int | None) -> str | None:
    """`last` is the price of the route's last opposite deal. A limit allows a sale at a loss."""
    buying, item = bargain.way == "buy", bargain.item.capitalize()
    verb = tense("cost", "will cost") if buying else tense("fetched", "will fetch")
    asked = f"{item} {verb} {price:,} for {LOT}"
    if not bargain.allows(price):
        return f"{asked}, past your limit of {bargain.limit:,}."
    if last is not None and buying and price >= last:
        return f"{asked}, and last sold for {last:,}, so it no longer pays."
    if last is not None and not buying and bargain.limit is None and price <= last:
        return f"{asked}, and was bought for {last:,}, so it no longer pays."
    return None
