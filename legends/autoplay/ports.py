"""What a merchant knows: the open ports, their prices, and the waters to keep out of."""

from collections import Counter
from functools import partial
from math import dist, inf
from typing import NamedTuple

from legends.autoplay.plan import Plan
from legends.autoplay.scouts import frontier
from legends.autoplay.travel import SAIL, trip
from legends.engine.economy.markets import KnownMarket, known_markets
from legends.engine.guards import is_threat
from legends.world.places import Place
from legends.world.rules.campaign import FOOD, LOT
from legends.world.world import NOBODY

WORTH_A_VOYAGE = 60  # crowns of profit
LONGEST = 5  # turns of a voyage
DANGER = 3  # turns for which it shuns waters where a guard was seen or it was beaten
WIDE = 0.5  # provinces: a way that need be no longer than this to touch a place passes it
NEXT = 16  # provinces: how far it looks for the voyage after this one


class Venture(NamedTuple):
    gain: int  # crowns
    cost: int
    ware: str
    number: int


NOTHING = Venture(0, 0, "", 0)


def _may_have_fallen(plan: Plan, market: KnownMarket) -> bool:
    """A town that no one plays is soon someone's, who may seize whatever calls there."""
    since = max(
        plan.rules.campaign.peace_turns, plan.view.turn if market.seen is None else market.seen
    )
    return market.owner == NOBODY and since < plan.view.turn


class Ports:
    def __init__(self, plan: Plan) -> None:
        assert plan.rules.campaign.markets
        self._plan, self._rule, view = plan, plan.rules.campaign.markets, plan.view
        markets = known_markets(view, plan.rules)
        known = [each for each in markets if each.deals and plan.atlas[each.place].coast]
        self.open = [port for port in known if not _may_have_fallen(plan, port)]
        self._doubtful = [port for port in known if _may_have_fallen(plan, port)]
        self.has_seeker = False  # one ship that looks for more is enough
        self.at = {port.place: port for port in self.open}
        self._perils = [p for p, turn in plan.memory.perils.items() if turn + DANGER > view.turn]
        self._perils += [
            place
            for place, province in plan.atlas.items()
            if province.guards and province.seen + DANGER > view.turn
            if any(g.kind == "fleet" and is_threat(view, plan.rules, g) for g in province.guards)
        ]
        self._sold: Counter[tuple[int, str]] = Counter()
        self._bought: Counter[tuple[int, str]] = Counter()

    def book(self, port: KnownMarket, ware: str, count: int) -> None:
        """Notes a sale to come, or a purchase if below 0, lest two ships spoil one market."""
        (self._sold if count > 0 else self._bought)[port.town, ware] += abs(count)

    def bid(self, port: KnownMarket, ware: str) -> float:
        return port.quotes[ware].bid - self._moved(port, ware, self._sold)

    def _moved(self, port: KnownMarket, ware: str, booked: Counter[tuple[int, str]]) -> float:
        depths = booked[port.town, ware] / self._rule.wares[ware].depth
        return port.quotes[ware].usual * self._rule.move / 100 * depths

    def bargain(self, port: KnownMarket, purse: int) -> tuple[str, int] | None:
        """The ware that is cheapest there against its middle price, and how many to buy."""
        asks = {ware: max(1, quote.ask) for ware, quote in port.quotes.items() if ware != FOOD}
        ware = min(asks, key=lambda each: asks[each] / self._rule.wares[each].price, default=None)
        return (ware, purse * LOT // asks[ware]) if ware else None

    def is_watched(self, start: Place, end: Place) -> bool:
        """Whether the way between seems to pass a danger."""
        most = dist(start, end) + WIDE
        return any(p != start and dist(start, p) + dist(p, end) <= most for p in self._perils)

    def voyage(self, start: Place, end: Place, points: int) -> float:
        """In turns, and inf if it is too long or not safe."""
        if start != end and self.is_watched(start, end):
            return inf
        return trip(self._plan, start, SAIL, points, end, LONGEST)

    def to_seek(self, start: Place, points: int, turns: float) -> Place | None:
        """Within so many turns: a port whose holder is in doubt, or else an unknown coast."""
        if not self._rule.wares.keys() - {FOOD}:
            return None
        voyages = [(self.voyage(start, each.place, points), each.place) for each in self._doubtful]
        length, port = min(voyages, default=(inf, start))
        if length <= turns:
            return port
        shuns = partial(self.is_watched, start)
        return frontier(self._plan, start, SAIL, int(points * turns), shuns)

    def near(self, start: Place, points: int) -> list[tuple[KnownMarket, float]]:
        """Those that it would sail to, and the turns."""
        voyages = ((port, self.voyage(start, port.place, points)) for port in self.open)
        return [(port, turns) for port, turns in voyages if turns < inf]

    def venture(self, source: KnownMarket, to: KnownMarket, purse: int, room: int) -> Venture:
        """The best cargo between the two."""
        found = [NOTHING]
        for ware, quote in source.quotes.items():
            ask = max(1, quote.ask + self._moved(source, ware, self._bought))
            if ware != FOOD and (margin := self.bid(to, ware) - ask) > 0:
                count = min(
                    self._rule.wares[ware].depth - self._bought[source.town, ware],
                    room // max(1, self._plan.rules.items[ware].weight),
                    int(purse * LOT / ask),
                )
                if (gain := int(count * margin / LOT)) >= WORTH_A_VOYAGE:
                    found.append(Venture(gain, int(count * ask / LOT) + 1, ware, count))
        return max(found)

    def onward(
        self, source: KnownMarket, purse: int, room: int, points: int
    ) -> tuple[Venture, float]:
        """The best venture from there, and its turns."""
        found = [
            (venture, turns)
            for port in self.open
            if port.owner != self._plan.player and dist(source.place, port.place) <= NEXT
            if (venture := self.venture(source, port, purse, room)).gain
            if 0 < (turns := self.voyage(source.place, port.place, points)) < inf
        ]
        return max(found, key=lambda each: each[0].gain / (each[1] + 1), default=(NOTHING, 2))
