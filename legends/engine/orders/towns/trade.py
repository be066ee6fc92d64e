"""Dealing at a market, for BUY, SELL and trade routes."""

from msgspec.structs import replace

from legends.common.prose import counted, listing, several
from legends.engine.economy.camps import food_needed, room_for
from legends.engine.economy.markets import as_offered, check_unguarded, deals_with
from legends.engine.economy.unearned import receive, scoring
from legends.engine.facts.profit import Dealing
from legends.engine.movement.pace import pace
from legends.engine.orders.context import Context
from legends.engine.sight import is_hidden, too_laden
from legends.engine.state import Deal
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.force import Force, Mode, Quote
from legends.world.places import at
from legends.world.rules.campaign import CROWNS, FOOD, LOT, Ware
from legends.world.rules.rule_set import Rules
from legends.world.stacks import add, take

_TURNS_OF_FOOD = 2  # the turns of food for which BUY with `all` leaves room


def wares(rules: Rules) -> list[str]:
    return list(rules.campaign.markets.wares) if rules.campaign.markets else []


def buy(context: Context, force: Force, item: str, wanted: int | None) -> int:
    """Gives the change in the player's crowns, as `sell` does."""
    town, quote, deal, limits = _go_to_market(context, force, item, buying=True)
    purses = [force, town] if context.owns(town) and town is not force else [force]
    crowns = sum(purse.items.get(CROWNS, 0) for purse in purses)
    payers, had = listing(purse.label for purse in purses), tense("had", "will have")
    limits[f"{payers} {had} {several(crowns, 'crown')}, at {quote.ask:,} for {LOT}."] = (
        crowns * LOT // max(1, quote.ask)
    )
    if wanted is None:
        seen = context.as_seen(force)
        flying = not pace(seen, Mode.FLY, context.rules).reason
        if item != FOOD:  # a full hold must not starve its crew
            reserve = _TURNS_OF_FOOD * food_needed(seen, context.rules)
            seen.items = force.items | (
                {FOOD: reserve} if reserve > force.items.get(FOOD, 0) else {}
            )
        if (room := room_for(seen, item, context.rules, flying=flying)) is not None:
            limits[f"{force.label} has no room for {item}: add a wagon or a ship."] = room
    number, shortfall = _most(limits, wanted)
    cost = left = -(-number * quote.ask // LOT)
    paid = []
    for purse in purses:
        if part := min(left, purse.items.get(CROWNS, 0)):
            context.turn.use(purse.items, {CROWNS: part})
            if purse is not force:
                paid.append(f" {purse.label} {tense('paid', 'will pay')} {part:,} of that.")
            left -= part
    was_hidden = is_hidden(force, context.rules)
    context.turn.make(force.items, {item: number})
    if was_hidden and (why := too_laden(force, context.rules)):
        context.warn(f"{force.label} is seen from now on, as {why}.")
    _book(context, deal, number, quote.ask)
    words = _words(context, force, town, deal, number, cost, quote.ask)
    context.done(words + "".join(paid), shortfall)
    context.warn_if_stuck(force)
    return -cost


def sell(context: Context, force: Force, item: str, wanted: int | None) -> int:
    town, quote, deal, limits = _go_to_market(context, force, item, buying=False)
    held = force.items.get(item, 0)
    limits[f"{force.label} {tense('had', 'will have')} {counted(held, item)}."] = held
    number, shortfall = _most(limits, wanted)
    crowns = number * quote.bid // LOT
    context.turn.use(force.items, {item: number})
    context.turn.make(force.items, {CROWNS: crowns})
    unearned = take(force.unearned, item, number)
    takings = unearned * quote.bid // LOT
    receive(context.turn, force, scoring(context.turn, {CROWNS: takings}))
    booked = _book(context, deal, number, quote.bid, unearned)
    words = _words(context, force, town, deal, number, crowns, quote.bid)
    if unearned:
        words += f" Unearned wares score nothing: {unearned:,} of these, for {takings:,}."
    if booked < number - unearned and context.rules.victory:
        words += f" Profit counts only wares that you {tense('had', 'have')} bought: "
        words += f"{booked:,} of these."
    if wanted is None and number < held:
        are = tense("are", "will be")
        words += f" The market takes no more this turn, so {held - number:,} {are} left."
    context.done(words, shortfall)
    context.warn_if_stuck(force)
    return crowns


def price_here(context: Context, force: Force, item: str, *, buying: bool) -> int:
    """Refuses if the force can deal in it at no market where it stands."""
    return price_of(_go_to_market(context, force, item, buying=buying)[1], buying=buying)


def price_of(quote: Quote, *, buying: bool) -> int:
    return quote.ask if buying else quote.bid


def offer(context: Context, quote: Quote, owner: int) -> Quote:
    markets = context.rules.campaign.markets
    return as_offered(quote, owner, context.player, markets) if markets else quote


def check_ware(rules: Rules, item: str, *, buying: bool) -> Ware:
    markets = rules.campaign.markets
    if markets is None or item not in markets.wares:
        message = f"No market deals in {item}. They deal in {listing(wares(rules))}."
        if buying and item in rules.campaign.recipes:
            message += f" A town of yours can BUILD {item}."
        raise Refusal(Reason.NOT_OFFERED, message, sure=True)
    return markets.wares[item]


def _book(context: Context, deal: Deal, number: int, price: int, unearned: int = 0) -> int:
    """Enters a deal, and says how many count towards profit. A sale counts only as far as the
    seller has bought, or a friend could pay for the wares and leave the seller all the takings."""
    context.turn.traded[deal] += number
    if not context.rules.victory:
        return 0
    me = context.world.players[context.player]
    bought = dict(me.bought)
    if deal.buying:
        add(bought, deal.item, number)
        crowns = -number * price // LOT
    else:
        number = take(bought, deal.item, number - unearned)
        crowns = number * price // LOT
    context.world.players[me.id] = replace(me, bought=bought, profit=me.profit + crowns)
    if number:
        dealing = Dealing(deal.item, number, abs(crowns), deal.buying)
        context.turn.events.dealings.setdefault(me.id, []).append(dealing)
    return number


def _go_to_market(
    context: Context, force: Force, item: str, *, buying: bool
) -> tuple[Force, Quote, Deal, dict[str, int]]:
    """The town, its price, and the first limit on the count, by its words."""
    depth = check_ware(context.rules, item, buying=buying).depth
    town, quote = _market(context, force, item)
    if town.size == "unknown":  # a forecast only remembers it
        context.outcome.uncertain = True
    deal = Deal(town.id, item, buying, context.player)
    words = (
        f"A town {'sells' if buying else 'buys from'} you at most {counted(depth, item)} in a turn."
    )
    return town, offer(context, quote, town.owner), deal, {words: depth - context.turn.traded[deal]}


def _market(context: Context, force: Force, item: str) -> tuple[Force, Quote]:
    province = context.turn.survey.at(force.place)
    why = f"{force.label} is at {at(force.place)}, where you know of no town"
    for known in province.towns if province else ():
        town = context.world.forces[known.id]
        quote = next((each for each in town.market if each.item == item), None)
        if not deals_with(context.world, town.owner, context.player):
            why = f"{context.label(town)} deals only with its allies, and under a pact"
            if context.rules.diplomacy and context.rules.diplomacy.trade:
                why += " or terms of trade"
        elif town.besieged:
            raise under_siege(context, town)
        elif quote is None:
            why = f"{context.label(town)} is too small to hold a market"
        else:
            check_unguarded(context.turn, force, context.outcome)
            return town, quote
    cure = "Go to a market that deals with you, and put this line below the MOVE."
    if not context.outcome.line:  # a trade route's deal
        cure = "Give it a route round markets that deal with you."
    raise Refusal(Reason.NO_TOWN, f"{why}. {cure}")


def under_siege(context: Context, town: Force) -> Refusal:
    message = f"{context.label(town)} is under siege, and nothing is bought or sold there."
    return Refusal(Reason.NO_TOWN, f"{message} Trade elsewhere, or drive the besiegers off.")


def _most(limits: dict[str, int], wanted: int | None) -> tuple[int, str | None]:
    why = min(limits, key=limits.__getitem__)
    if wanted is not None and wanted <= limits[why]:
        return wanted, None
    if limits[why] <= 0:
        raise Refusal(Reason.SHORT, f"Nothing {tense('changed', 'will change')} hands. {why}")
    return limits[why], None if wanted is None else why


def _words(
    context: Context, force: Force, town: Force, deal: Deal, number: int, crowns: int, price: int
) -> str:
    deed = tense("bought", "will buy") if deal.buying else tense("sold", "will sell")
    where = "its own market" if town is force else context.label(town)
    return (
        f"{force.label} {deed} {counted(number, deal.item)} at {where}, "
        f"for {several(crowns, 'crown')} ({number:,} × {price:,} ÷ {LOT})."
    )
