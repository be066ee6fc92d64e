"""SPLIT: part of a force becomes a new one."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from legends.common.prose import goods, listing
from legends.engine.facts.fact import Named
from legends.engine.facts.forces import ForceSplit
from legends.engine.movement.weight import berths
from legends.engine.orders import transfer
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import within_levy
from legends.engine.orders.transfer import Want
from legends.engine.orders.transfers.assign import move_soldiers
from legends.engine.orders.transfers.migrate import move_people
from legends.engine.wording import tense
from legends.language.ids import CharacterId, ForceId
from legends.language.parameters import AnyOrder, Parameter, Repeated, Values
from legends.language.reasons import Reason
from legends.language.values import Count, FreeName, Number
from legends.language.words import Ref, Refusal, Words
from legends.world.character import COMMAND_SLOT, Character
from legends.world.force import SLOTS, Force, Kind
from legends.world.places import at
from legends.world.rules.rule_set import Rules, spelling
from legends.world.stacks import Stacks, add, take


class _Thing(Parameter):
    """A race or an item, by name only, since a number could be either."""

    kind = "holding"

    def choices(self, rules: Rules) -> list[str]:
        return [*rules.races, *rules.items]

    def take(self, words: Words) -> str:
        names = self.choices(words.rules)
        if words.skip("legion", "fleet"):
            words.fail("Leave out the kind of force: it is a fleet if it takes ships.")
        if words.peek().isdigit():
            words.fail("Put a race or item by name before its count, and WITH before a character.")
        word = words.phrase("a race or item", names)
        name = (
            spelling(word) if spelling(word) in names else words.rules.inflected.get(word.lower())
        )
        return name or words.unknown(word, "race or item", names)


class _Slot(Number):
    kind = "own-slot"


class _Name(FreeName):
    """It takes the rest of the line, so a part that strays behind it would be lost."""

    def take(self, words: Words) -> str:
        rules, rest = words.rules, [spelling(word) for word in words.texts]
        known = {"slot", "with", *rules.races, *rules.items, *rules.inflected}
        for word, count in pairwise(rest[rest.index("name") :]):
            if word in known and (count.isdigit() or count == "all"):
                words.fail(f'"{word} {count}" is in the name. Put NAME last, or quote the name.')
        return super().take(words)


class _Numbers(Repeated):
    def ends_before(self, word: str) -> bool:
        return word[:1].isalpha()


_WANTS = Repeated(
    "wants",
    "people, mounts, ships or goods",
    optional=True,
    parts=(_Thing("thing", "thing"), Count()),
    before=("slot", "with", "name"),
)
_RANK = _Slot("slot", "slot", "the slot", least=SLOTS[0], most=SLOTS[-1]), Count()


class _Parts(AnyOrder):
    """More things may follow any of them, and a list may be opened again."""

    def read(self, words: Words, values: Values) -> None:
        while words:
            part = next((each for each in self.parts if words.skip(spelling(each.keyword))), _WANTS)
            more = part.take(words)
            is_list = isinstance(part, Repeated)
            values[part.field] = (*values.get(part.field, ()), *more) if is_list else more


class Split(Order):
    word = "SPLIT"
    parameters = (
        ForceId(),
        _WANTS,
        _Parts(
            parts=(
                _Numbers("ranks", "soldiers", optional=True, keyword="SLOT", parts=_RANK),
                _Numbers(
                    "who", "characters", optional=True, keyword="WITH", parts=(CharacterId(),)
                ),
                _Name(optional=True, keyword="NAME"),
            )
        ),
    )
    example = "SPLIT 2001 human 5 wagon 2 SLOT 1 20 WITH 5"
    summary = "Makes a NEW force of the people, items, soldiers and characters that it lists."
    rule = "campaign.split"
    forms = True

    force: Ref
    wants: Sequence[Want] = ()
    ranks: Sequence[tuple[int, int | None]] = ()
    who: Sequence[int] = ()
    name: str | None = None

    def run(self, context: Context) -> None:
        giver, rules = context.force(self.force), context.rules
        crew = [_member(context, giver, number) for number in dict.fromkeys(self.who)]
        self._check(context, giver)
        ships = [k for k, n in self.wants if n != 0 and k in rules.items and _is_ship(k, rules)]
        kind: Kind = "fleet" if _stock(giver).keys() & ships else "legion"
        transfer.check_meeting(context, giver, replace(giver, kind=kind))
        force = context.turn.new_force(kind, context.player, giver.place, self.name)
        alias = context.name_new(force)
        shortfalls = self._move(context, giver, force)
        for character in crew:
            post = character.slot
            context.relocate(character, force)
            character.slot = post if post in (COMMAND_SLOT, *force.slots) else 0
        _berth(force, rules)
        context.turn.record(ForceSplit(Named.of(giver), Named.of(force)))
        taken = [f"{each.count:,} {each.sort_of(each.count)}" for each in force.companies]
        taken += [each.label for each in crew] + [goods({k: n}) for k, n in _stock(force).items()]
        context.done(
            f"{giver.label} {tense('split', 'will split')} off a {kind} at {at(giver.place)}, "
            f"with {listing(taken)}: {alias} is {force.label}.",
            " ".join(shortfalls),
        )
        context.warn_if_stuck(giver, force)

    def _check(self, context: Context, giver: Force) -> None:
        """Refuses a line that would move nothing."""
        if any(kind in context.rules.races and count != 0 for kind, count in self.wants):
            within_levy(context, giver, None)
        stock = _stock(giver)
        if not (
            self.who
            or any(count != 0 and kind in stock for kind, count in self.wants)
            or any(
                count != 0 and n in giver.slots and giver.slots[n].soldiers
                for n, count in self.ranks
            )
        ):
            has = f" It has {goods(stock)}." if stock else ""
            message = f"The line lists nothing that {giver.label} has.{has} The form is: "
            raise Refusal(Reason.SHORT, message + self.usage)

    def _move(self, context: Context, giver: Force, force: Force) -> list[str]:
        """Takes what there is of each thing, and gives the shortfalls in words."""
        shortfalls = []
        parts: list[tuple[int | str, int | None]] = [*self.ranks, *self.wants]
        for kind, count in parts:
            try:
                if isinstance(kind, int):
                    _, short = move_soldiers(context, (giver, kind), (force, kind), count)
                elif kind in context.rules.races:
                    _, short = move_people(context, giver, force, kind, count)
                else:
                    short = _move_items(context, giver, force, (kind, count))
            except Refusal as refusal:
                short = refusal.message
            shortfalls += [short] if short else []
        return shortfalls


def _member(context: Context, giver: Force, number: int) -> Character:
    character = context.character(number)
    if (home := context.home(character)) is not giver:
        message = f"{character.label} is in {context.label(home)}, not in {giver.label}."
        raise Refusal(Reason.NOT_YOURS, f"{message} Move the character with a line of its own.")
    return character


def _is_ship(kind: str, rules: Rules) -> bool:
    return rules.items[kind].kind == "ship"


def _stock(force: Force) -> Stacks:
    holds = force.population, force.items, *(slot.ships for slot in force.slots.values())
    return dict(sum(map(Counter, holds), Counter[str]()))


def _move_items(context: Context, giver: Force, force: Force, want: Want) -> str | None:
    """Ships come out of slots if need be, and first from those that have the fewest soldiers."""
    kind, count = want
    for slot in sorted(giver.slots.values(), key=lambda s: s.soldiers.count if s.soldiers else 0):
        lacking = None if count is None else max(0, count - giver.items.get(kind, 0))
        add(giver.items, kind, take(slot.ships, kind, lacking))
    gift, shortfall = transfer.withdraw(giver.items, [want], giver.label)
    transfer.deliver(context, giver, force, gift, people=False)
    return shortfall


def _berth(force: Force, rules: Rules) -> None:
    """Gives each slot of soldiers the ships that it needs, as far as they go."""
    for slot in force.slots.values():
        for kind in [kind for kind in force.items if rules.items[kind].berths]:
            lacking = slot.soldiers.count - berths(slot, rules) if slot.soldiers else 0
            ships = max(0, -(-lacking // rules.items[kind].berths))
            add(slot.ships, kind, take(force.items, kind, ships))
