"""ROUTE: sets a force on a round of markets. `engine/lines/trade_routes.py` does the dealing."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from legends.common import limits
from legends.common.prose import listing
from legends.engine.economy.markets import closed_market
from legends.engine.facts.fact import Named
from legends.engine.facts.trade_routes import StopClosed
from legends.engine.orders.context import Context
from legends.engine.orders.forces.move import MODE, MODES, check_mobile
from legends.engine.orders.order import MOBILE, Order
from legends.engine.orders.towns import trade
from legends.engine.wording import tense
from legends.language.ids import ForceId
from legends.language.parameters import Repeated
from legends.language.reasons import Reason
from legends.language.values import Choice, Coordinates, Count, ItemName, Number
from legends.language.words import Ref, Refusal, Words
from legends.world.force import Force, Journey
from legends.world.places import at
from legends.world.rules.campaign import LOT
from legends.world.trade_route import Bargain, Stop, itinerary

_MOST_STOPS = 8


class _Limit(Number):
    """`AT 90`, or nothing."""

    kind = "price"

    def take(self, words: Words) -> Any:
        if words.skip("at"):
            return super().take(words)
        if words.peek().isdigit():
            words.fail("Put AT before a price, and TO before a stop.")
        return None

    def spell(self, value: int | str | None) -> str:
        return "" if value in (None, "") else f"AT {value}"


class _Place(Coordinates):
    kind = "market"

    def take(self, words: Words) -> tuple[int, int]:
        words.choice("the word that opens a stop", ["TO"])
        return super().take(words)

    def spell(self, value: tuple[int, int]) -> str:
        return f"TO {super().spell(value)}"


_BARGAINS = Repeated(
    "bargains",
    "deal",
    parts=(
        Choice("way", what="BUY or SELL", options=("BUY", "SELL")),
        ItemName(among=trade.wares),
        Count(),
        _Limit("limit", "price", "the price", optional=True, keyword="AT", most=limits.COUNT),
    ),
    before=("to",),
)


class Route(Order):
    word = "ROUTE"
    parameters = (
        ForceId(),
        MODE,
        Repeated(
            "stops",
            "stop",
            parts=(_Place("place", keyword="TO"), _BARGAINS),
        ),
    )
    example = "ROUTE 1001 normal TO 3 4 BUY wine all AT 130 TO 8 2 SELL wine all"
    summary = "Goes round those markets and deals at each, turn after turn, while it pays."
    rule = "campaign.routes"
    only_for = MOBILE

    force: Ref
    mode: str
    stops: Sequence[Any]

    def run(self, context: Context) -> None:
        force = context.force(self.force)
        check_mobile(force)
        stops = tuple(_stop(*each) for each in self.stops)
        _check(context, stops)
        journey = Journey(MODES[self.mode], stops[0].place, stops)
        force.journey = journey = _resumed(journey, force.journey)
        context.done(
            f"{force.label} {tense('took', 'will take')} up a trade route: "
            f"{itinerary(journey.stops)}; and round again."
        )
        _warn(context, force, stops)
        context.warn_if_stuck(force)


def _stop(place: tuple[int, int], rows: Sequence[Any]) -> Stop:
    """Sales come first, to make room and raise crowns."""
    bargains = (Bargain(way.lower(), *rest) for way, *rest in rows)
    return Stop(place, tuple(sorted(bargains, key=lambda each: each.way == "buy")))


def _check(context: Context, stops: tuple[Stop, ...]) -> None:
    def refuse(message: str) -> Refusal:
        return Refusal(Reason.NO_ROUTE, message, sure=True)

    if not 2 <= len(stops) <= _MOST_STOPS:
        raise refuse(f"A route has 2 to {_MOST_STOPS} stops. Begin each with TO x y.")
    # The map in the last report, so that the answer tells nothing new.
    atlas = context.turn.start.atlases.get(context.world.side(context.player), {})
    for stop, before in zip(stops, (stops[-1], *stops), strict=False):
        if stop.place == before.place:
            raise refuse(
                f"The route calls at {at(stop.place)} twice running, as the first stop follows "
                "the last. Put those deals into one stop."
            )
        known = atlas.get(stop.place)
        if not (known and any(town.market for town in known.towns)):
            message = f"You know of no market at {at(stop.place)}. Choose from your Markets table."
            raise Refusal(Reason.NO_TOWN, message, sure=True)
        for bargain in stop.bargains:
            trade.check_ware(context.rules, bargain.item, buying=False)
    if not _wares(stops, "buy") & _wares(stops, "sell"):
        raise refuse("A route must BUY a ware and SELL it. For one trip, use MOVE, BUY and SELL.")


def _wares(stops: tuple[Stop, ...], way: str) -> set[str]:
    return {each.item for stop in stops for each in stop.bargains if each.way == way}


def _resumed(new: Journey, old: Journey | None) -> Journey:
    """The same round of places goes on from where it was, so that a repeated line loses nothing."""
    for first in range(len(new.stops) if old else 0):
        stops = new.stops[first:] + new.stops[:first]
        if old and [stop.place for stop in stops] == [stop.place for stop in old.stops]:
            return replace(old, mode=new.mode, stops=stops)
    return new


def _warn(context: Context, force: Force, stops: tuple[Stop, ...]) -> None:
    """Of what would end the route, as far as the last report showed."""
    atlas = context.turn.start.atlases[context.world.side(context.player)]
    asks: dict[str, int] = {}
    bids: dict[str, int] = {}
    for stop in stops:
        if closed := closed_market(context.world, atlas, context.player, stop.place):
            context.warn(StopClosed(Named.of(force), closed, stop.place).words())
        town = next(town for town in atlas[stop.place].towns if town.market)
        quotes = {q.item: trade.offer(context, q, town.owner) for q in town.market}
        for each in (each for each in stop.bargains if each.item in quotes):
            price = trade.price_of(quotes[each.item], buying=each.way == "buy")
            (asks if each.way == "buy" else bids)[each.item] = price
            if not each.allows(price):
                context.warn(
                    f"{each.item.capitalize()} was last seen at {price:,} for {LOT} at "
                    f"{at(stop.place)}, which is past your limit of {each.limit:,}."
                )
    if losing := [item for item in asks if item in bids and bids[item] <= asks[item]]:
        context.warn(f"At the prices last seen, {force.label} gains nothing on {listing(losing)}.")
