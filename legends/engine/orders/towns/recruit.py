"""T1: trains population into soldiers."""

from msgspec.structs import replace

from legends.common.prose import goods
from legends.engine.hardships import LOOSE, Group
from legends.engine.orders.context import Context
from legends.engine.orders.needs import PEOPLE
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import afford, times, warn_if_levy_cut, within_levy
from legends.engine.orders.transfer import check_room, enlist
from legends.engine.wording import tense
from legends.language.ids import SlotId
from legends.language.parameters import AnyOrder, Values
from legends.language.values import Count, ItemName, RaceName, items_of
from legends.language.words import Ref, Words
from legends.world.character import KIT
from legends.world.force import Force, Soldiers
from legends.world.stacks import add, add_all


def _kit_item(use: str) -> ItemName:
    return ItemName(use, use, optional=True, among=lambda rules: items_of(rules, use))


class _Kit(AnyOrder):
    """Needs no keywords, as an item's kind says which part it is."""

    def read(self, words: Words, values: Values) -> None:
        while words:
            if item := words.named("item"):
                use = words.rules.items[item].kind
                if use not in KIT or use in values:
                    words.fail(f"{item} will not do: give at most one weapon, armour and mount.")
                values[use] = item


KIT_PARAMETER = _Kit(parts=tuple(map(_kit_item, KIT)))


class Recruit(Order):
    word = "RECRUIT"
    parameters = (SlotId(), RaceName(), Count(), KIT_PARAMETER)
    example = "T1 2001/1 human 50 spear leather"
    summary = "Trains a force's population into soldiers, with kit and pay from its possessions."
    needs = (PEOPLE,)

    force: Ref
    slot: int
    race: str
    count: int | None
    weapon: str | None = None
    armour: str | None = None
    mount: str | None = None

    def run(self, context: Context) -> None:
        force, race = context.force(self.force), self.race
        cost = context.rules.campaign.costs.soldier
        recruits = Soldiers(race, 0, self.weapon, self.armour, self.mount)
        check_room(force, self.slot, recruits)
        needs = dict.fromkeys([race, *recruits.kit], 1)
        add_all(needs, cost)
        stock = force.items | force.population
        levy, over_levy = within_levy(context, force, self.count)
        number, shortfall = afford(
            force, stock, needs, levy if over_levy else self.count, "soldiers"
        )
        number = min(number, levy or number)
        context.turn.use(force.items, times(cost, number))
        recruit(context, force, replace(recruits, count=number), force, self.slot)
        paid = f"{goods(times(cost, number))} ({goods(times(cost, 1))} each)"
        raised = f"{number:,} {recruits.sort_of(number)} into slot {self.slot}"
        message = f"{force.label} {tense('trained', 'will train')} {raised}, for {paid}."
        context.done(message, shortfall or over_levy)
        warn_if_levy_cut(context, force, self.count, number == levy)
        context.warn_if_stuck(force)


def recruit(context: Context, source: Force, recruits: Soldiers, force: Force, slot: int) -> None:
    """Makes those soldiers out of the source's people and kit."""
    context.turn.levied[source.id] += recruits.count
    add(source.population, recruits.race, -recruits.count)
    add_all(source.items, dict.fromkeys(recruits.kit, -recruits.count))
    if recruits.count:
        enlist(force.slot(slot), recruits)
        hardships = context.turn.hardships
        for kind in filter(None, (recruits.race, recruits.mount)):
            is_raw = kind == recruits.race and context.rules.campaign.raw_recruits
            move = hardships.arm if is_raw else hardships.move
            move(Group(source.id, LOOSE, kind), Group(force.id, slot, kind), recruits.count)
