"""RAISE: a town makes the kit, trains the soldiers and hands them to a force, all in one line."""

from bisect import bisect_left

from msgspec.structs import replace

from legends.common.nouns import noun
from legends.common.prose import goods, listing, several
from legends.engine.movement.weight import berths
from legends.engine.orders.context import Context
from legends.engine.orders.needs import OWN_TOWN
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import lacking, times, town_beside, within_levy
from legends.engine.orders.towns.recruit import KIT_PARAMETER, recruit
from legends.engine.orders.transfer import check_room
from legends.engine.wording import tense
from legends.language.ids import HolderOrSlotId
from legends.language.reasons import Reason
from legends.language.values import Count, RaceName
from legends.language.words import Ref, Refusal
from legends.world.force import SLOTS, Force, Slot, Soldiers
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add_all


class _ForceOrSlot(HolderOrSlotId):
    names_character = False


class Raise(Order):
    word = "RAISE"
    parameters = (
        _ForceOrSlot(label="force[/slot]", what="the force"),
        RaceName(),
        Count(),
        KIT_PARAMETER,
    )
    example = "RAISE 1001 human 50 spear leather"
    summary = "Recruits from your town into a force in its province, making what kit is missing."
    rule = "campaign.shortcuts"
    paid_by_town = True
    needs = (OWN_TOWN,)

    force: Ref
    slot: int | None
    race: str
    count: int | None
    weapon: str | None = None
    armour: str | None = None
    mount: str | None = None

    def run(self, context: Context) -> None:
        force, rules = context.force(self.force), context.rules
        town = force if force.is_town else town_beside(context, force)
        recruits = Soldiers(self.race, 0, self.weapon, self.armour, self.mount)
        slot = self.slot or _slot_for(force, recruits, rules)
        check_room(force, slot, recruits)
        number, shortfall = self._how_many(context, town, recruits)
        made, cost = _bill(town, recruits, number, rules)
        context.turn.use(town.items, cost)
        context.turn.make(town.items, made)
        recruit(context, town, replace(recruits, count=number), force, slot)
        parts = [f"{number:,} × {goods(times(rules.campaign.costs.soldier, 1))} for training"]
        parts += [
            f"{n:,} × {goods(_prices(town, rules)[item])} for {noun(n, item)}"
            for item, n in made.items()
        ]
        into = f"slot {slot}" + ("" if force is town else f" of {force.label}")
        message = (
            f"{town.label} {tense('raised', 'will raise')} {number:,} {recruits.sort_of(number)} "
            f"into {into}, for {goods(cost)} ({'; '.join(parts)})."
        )
        context.done(message, shortfall)
        context.warn_if_stuck(force)

    def _how_many(
        self, context: Context, town: Force, recruits: Soldiers
    ) -> tuple[int, str | None]:
        """As many as the people, the levy and the purse allow; and why, if that is too few."""

        def lacks(number: int) -> list[str]:
            made, cost = _bill(town, recruits, number, context.rules)
            needs = {self.race: number, **cost}
            needs |= {item: number for item in made if item not in _prices(town, context.rules)}
            return lacking(town.items | town.population, needs)

        levy, over_levy = within_levy(context, town, self.count)
        people = town.population.get(self.race, 0)
        most = min(each for each in (self.count, levy, people) if each is not None)
        number = bisect_left(range(1, most + 1), True, key=lambda n: bool(lacks(n)))
        if number == self.count or (number and self.count is None):
            return number, None
        if number == levy:
            return number, over_levy
        asked = min(self.count or 1, levy or self.count or 1)
        had = tense("had", "will have")
        shortfall = f"{town.label} {had} {listing(lacks(asked))} for {several(asked, 'soldier')}."
        if town.besieged and recruits.mount in context.rules.campaign.prices:
            shortfall += " It is under siege, and can buy no mounts."
        if not number:
            raise Refusal(Reason.SHORT, f"{shortfall} Bring it what it lacks, above this line.")
        return number, shortfall


def _prices(town: Force, rules: Rules) -> dict[str, Stacks]:
    """Under siege a town can still build, but it cannot buy."""
    return ({} if town.besieged else rules.campaign.prices) | rules.campaign.recipes


def _bill(town: Force, recruits: Soldiers, number: int, rules: Rules) -> tuple[Stacks, Stacks]:
    """The kit that must be made for so many, and the cost of that and of their training."""
    made = {item: n for item in recruits.kit if (n := number - town.items.get(item, 0)) > 0}
    cost, prices = times(rules.campaign.costs.soldier, number), _prices(town, rules)
    for item, count in made.items():
        add_all(cost, prices.get(item, {}), count)
    return made, cost


def _slot_for(force: Force, recruits: Soldiers, rules: Rules) -> int:
    """Their like's, or else an empty one; but in a fleet, the one with most berths free."""

    def merit(number: int) -> tuple[int, bool]:
        slot = force.slots.get(number, Slot())
        free = berths(slot, rules) - (slot.soldiers.count if slot.soldiers else 0)
        return free if force.kind == "fleet" else 0, slot.soldiers is not None

    manned = {n: slot.soldiers.sort for n, slot in force.slots.items() if slot.soldiers}
    fit = [number for number in SLOTS if manned.get(number, recruits.sort) == recruits.sort]
    if not fit:
        raise Refusal(
            Reason.SLOT_MISMATCH,
            f"Every slot of {force.label} holds soldiers other than {recruits.sort}. Raise them "
            "into another force.",
        )
    return max(fit, key=merit)
