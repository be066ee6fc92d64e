"""What a town gives up for an order: its goods, and as many people as its levy allows."""

from collections.abc import Mapping

from legends.common.prose import counted, goods, listing
from legends.engine.economy.unrest import levy, levy_percent
from legends.engine.orders.context import Context
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import at
from legends.world.stacks import Stacks


def own_town(context: Context, ref: Ref) -> Force:
    town = context.force(ref)
    if not town.is_town:
        here = context.own_town_at(town.place)
        cure = f"Name {here.label} instead, where it stands." if here else "Name one of yours."
        message = f"{town.label} is a {town.kind}, and only a town can do this. {cure}"
        raise Refusal(Reason.NOT_A_TOWN, message)
    return town


def town_beside(context: Context, character: Character | Force) -> Force:
    """The player's own town where a character or force stands, which pays for it."""
    place = context.home(character).place
    if town := context.own_town_at(place):
        return town
    raise Refusal(
        Reason.NO_TOWN,
        f"{character.label} is at {at(place)}, where you have no town to pay for this. "
        f"Take the {'force' if isinstance(character, Force) else 'character'} to one of yours.",
    )


def times(price: Mapping[str, int], number: int) -> Stacks:
    return {item: each * number for item, each in sorted(price.items()) if each * number}


def afford(
    payer: Force, stock: Mapping[str, int], price: Mapping[str, int], wanted: int | None, what: str
) -> tuple[int, str | None]:
    """How many the stock will pay for, and any shortfall in words. Refuses if that is none."""
    price = times(price, 1)
    most = min((stock.get(item, 0) // each for item, each in price.items()), default=wanted)
    if most is None:
        raise Refusal(
            Reason.SHORT, f"There is no end to {what} that is free. Give a count, not all."
        )
    number = most if wanted is None else min(most, wanted)
    if number == wanted or (number and wanted is None):
        return number, None
    had, lacks = tense("had", "will have"), lacking(stock, times(price, wanted or 1))
    shortfall = f"{payer.label} {had} {listing(lacks)} for {counted(wanted or 1, what)}."
    if not number:
        raise Refusal(Reason.SHORT, f"{shortfall} Bring it what it lacks, above this line.")
    return number, shortfall


def lacking(stock: Mapping[str, int], needs: Mapping[str, int]) -> list[str]:
    return [
        f"{counted(stock.get(kind, 0), kind)} of the {need:,} needed"
        for kind, need in needs.items()
        if stock.get(kind, 0) < need
    ]


def pay(context: Context, payer: Force, price: Mapping[str, int], what: str) -> str:
    """Pays in full or refuses. Gives the payment in words."""
    afford(payer, payer.items, price, 1, what)
    context.turn.use(payer.items, times(price, 1))
    return f"{payer.label} {tense('paid', 'will pay')} {goods(times(price, 1))}."


def warn_if_levy_cut(context: Context, town: Force, wanted: int | None, levy_met: bool) -> None:
    """`all` is no fault when the levy stops it, but the player must hear why some stayed."""
    if wanted is None and levy_met and town.population:
        context.warn(f"No more may enlist or leave {town.label} in this turn: see its levy.")


def within_levy(context: Context, town: Force, wanted: int | None) -> tuple[int | None, str | None]:
    """The most that the line may take (None for no limit), and in words why that is too few."""
    percent = levy_percent(town, context.rules)
    if percent is None or wanted == 0:
        return None, None
    # It goes by the town as the last report showed it.
    reported = context.turn.start.forces.get(town.id)
    most = (levy(reported, context.rules) or 0) if reported else 0
    left = max(0, most - context.turn.levied[town.id])
    why = (
        f"Only {counted(most, 'person')} ({percent}%{', as it is restless' * bool(town.restless)}) "
        f"may enlist or leave {town.label} in this turn"
        + (f", and {most - left:,} {tense('had', 'will have')} already." if left < most else ".")
    )
    if not left:
        raise Refusal(Reason.SHORT, f"{why} Wait a turn, or use another town.")
    return left, why if wanted is not None and wanted > left else None
