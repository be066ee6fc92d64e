"""E1 and BUY: a town makes an item from its recipe, or buys one at its price."""

from typing import ClassVar

from legends.common.prose import counted, goods, listing
from legends.engine.orders.context import Context
from legends.engine.orders.needs import SELLER
from legends.engine.orders.order import Order
from legends.engine.orders.towns import trade
from legends.engine.orders.towns.payment import afford, own_town, times
from legends.engine.wording import tense
from legends.language.ids import ForceId, TownId
from legends.language.parameters import Parameter
from legends.language.reasons import Reason
from legends.language.values import Count, ItemName
from legends.language.words import Ref, Refusal
from legends.world.force import Force
from legends.world.rules.campaign import CROWNS, LOT, Price


class Build(Order):
    word = "BUILD"
    parameters: ClassVar[tuple[Parameter, ...]] = (
        TownId(),
        ItemName(among=lambda rules: rules.campaign.recipes),
        Count(),
    )
    example = "E1 2001 galley 1"
    summary = "Makes kit, wagons or (on a coast) ships from a town's possessions."
    deed: ClassVar[tuple[str, str]] = "built", "will build"

    force: Ref
    item: str
    count: int | None

    def run(self, context: Context) -> None:
        self._make(context, context.rules.campaign.recipes)

    def _make(self, context: Context, offers: dict[str, Price]) -> None:
        town = own_town(context, self.force)
        if self.item not in offers:
            message = f"{self.item} cannot be {self.deed[0]}. {self.word} is for {listing(offers)}."
            raise Refusal(Reason.NOT_OFFERED, message)
        if town.besieged and offers is context.rules.campaign.prices:
            raise trade.under_siege(context, town)
        province, survey = context.turn.survey.at(town.place), context.turn.survey
        by_water = (province and province.coast) or survey.is_sea(town.place)
        if context.rules.items[self.item].kind == "ship" and not by_water:
            raise Refusal(
                Reason.NOT_COASTAL, f"{town.label} is inland. Ships need a town on a coast."
            )
        price = offers[self.item]
        number, shortfall = afford(town, town.items, price, self.count, self.item)
        context.turn.use(town.items, times(price, number))
        context.turn.make(town.items, {self.item: number})
        each = f" ({goods(times(price, 1))} each)" if number > 1 else ""
        deed = f"{tense(*self.deed)} {counted(number, self.item)}"
        context.done(f"{town.label} {deed}, for {goods(times(price, number))}{each}.", shortfall)


class Buy(Build):
    word = "BUY"
    parameters = (
        ForceId(),
        ItemName(among=lambda rules: [*rules.campaign.prices, *trade.wares(rules)]),
        Count(),
    )
    example = "BUY 2001 horse 20"
    summary = "Buys mounts for a town; or, in a game with markets, wares for a force at one."
    needs = (SELLER,)
    deed = "bought", "will buy"
    paid_by_town = True

    def can_pay_alone(self, context: Context, town: Force) -> bool:
        force = context.find_own(self.force)
        ask = next((quote.ask for quote in town.market if quote.item == self.item), None)
        if ask is None or self.item in context.rules.campaign.prices:
            return True  # the town's crowns cannot come into it
        crowns = force.items.get(CROWNS, 0) if force else 0
        return self.count is not None and self.count * ask <= crowns * LOT

    def run(self, context: Context) -> None:
        campaign = context.rules.campaign
        if campaign.markets is None or self.item in campaign.prices:
            self._make(context, campaign.prices)
        else:
            trade.buy(context, context.force(self.force), self.item, self.count)
