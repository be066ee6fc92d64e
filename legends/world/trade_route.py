"""The stops of a trade route, and what is dealt in at each."""

from typing import Literal

from msgspec import Struct

from legends.world.extras import ItemName
from legends.world.places import Place, at


class Bargain(Struct, frozen=True):
    way: Literal["buy", "sell"]
    item: ItemName
    count: int | None = None  # None for all
    limit: int | None = None  # the worst price that will do

    def allows(self, price: int) -> bool:
        if self.limit is None:
            return True
        return price <= self.limit if self.way == "buy" else price >= self.limit

    @property
    def words(self) -> str:
        count = "all" if self.count is None else f"{self.count:,}"
        worst = "or less" if self.way == "buy" else "or more"
        limit = "" if self.limit is None else f" at {self.limit:,} {worst}"
        return f"{self.way} {count} {self.item}{limit}"


class Stop(Struct, frozen=True):
    place: Place
    bargains: tuple[Bargain, ...] = ()

    @property
    def words(self) -> str:
        return f"at {at(self.place)} {', '.join(each.words for each in self.bargains)}"


def itinerary(stops: tuple[Stop, ...]) -> str:
    return "; ".join(stop.words for stop in stops)
