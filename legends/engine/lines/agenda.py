"""One player's lines: which run at once, which wait, and which a forecast cannot be sure of."""

from collections.abc import Sequence
from functools import reduce

from legends.common.prose import clean, shorten
from legends.engine.events import Outcome
from legends.engine.lines.reading import read_order
from legends.engine.orders.characters.cast import Cast
from legends.engine.orders.context import Context, Formed
from legends.engine.orders.forces.move import Move
from legends.engine.orders.forces.wait import Wait
from legends.engine.orders.order import Order
from legends.engine.orders.towns.found import Found
from legends.engine.state import Turn
from legends.language.reasons import Reason
from legends.language.sections import Line
from legends.language.words import Ref, Refusal
from legends.world.force import Force
from legends.world.places import Place, towards

_LONGEST_QUOTE = 2_000  # characters of a line that a report repeats


class Agenda:
    def __init__(self, turn: Turn, player: int, lines: Sequence[Line]) -> None:
        self._turn, self._lines = turn, lines
        self._context = Context(turn, player)
        self._outcomes = turn.events.outcomes.setdefault(player, [])
        self._waiting: list[tuple[Order, Outcome, set[Ref]]] = []
        self._wait_line: int | None = None
        self._held: dict[Ref, int] = {}  # whatever is in a waiting line, and the first such line
        self._moved = False
        self._bound: dict[Ref, Place] = {}  # where a waiting line will make each NEW force
        self._sites: dict[Place, str] = {}  # and those of them that are towns
        self.named: set[Ref] = set()  # in a forecast, every force that any line involves

    @property
    def new_names(self) -> dict[int, str]:
        return {each.force.id: alias for alias, each in self._context.formed.items() if each.force}

    def run_orders(self) -> None:
        context = self._context
        for number, text in self._lines:
            text = clean(text)
            outcome = context.outcome = Outcome(
                number, shorten(text.replace("\t", " "), _LONGEST_QUOTE)
            )
            self._outcomes.append(outcome)
            reading = read_order(text, context.rules)
            order, outcome.read_as = reading.order, shorten(reading.read_as, _LONGEST_QUOTE)
            if reading.warning:
                context.warn(reading.warning)
            if reading.forms:
                context.aliases[number] = f"NEW{len(context.formed) + 1}"
                context.formed[context.aliases[number]] = Formed(number)
            if isinstance(order, Refusal):
                outcome.when = "after" if self._wait_line else "before"
                outcome.end("refused", order.reason, order.message)
            else:
                self._reach(order, outcome)

    def run_waiting_orders(self) -> None:
        self._context.ceded.clear()  # what was ceded before the march has arrived
        uncertainty = _Uncertainty(self._context)
        for order, outcome, involved in self._waiting:
            refusal = self._run(order, outcome)
            if self._turn.is_forecast:
                uncertainty.weigh(order, outcome, involved, refusal)

    def _reach(self, order: Order, outcome: Outcome) -> None:
        # Most lines stand above any that could make them wait, and a MOVE holds no other MOVE.
        is_free = not (self._wait_line or self._held or (self._moved and type(order) is not Move))
        involved = set() if is_free and not self._turn.is_forecast else self._involved(order)
        self.named |= involved
        if order.paid_by_town and not is_free:
            involved |= self._payer(order, involved)
        held = self._held.keys() & involved
        held_by = min(self._held[ref] for ref in held) if held else None
        if isinstance(order, Move):
            order.below, self._moved = self._wait_line or held_by, True
        elif self._wait_line or held_by or not self._turn.marches.keys().isdisjoint(involved):
            outcome.when = "after"
            if alias := self._context.aliases.get(outcome.line):
                self._context.formed[alias].waiting = True
                self._foresee(alias, order)
                involved.add(alias)
            for ref in involved:
                self._held.setdefault(ref, outcome.line)
            self._waiting.append((order, outcome, involved))
            return
        if isinstance(order, Wait):
            self._wait_line = outcome.line
        self._run(order, outcome)

    def _involved(self, order: Order) -> set[Ref]:
        """The player's forces in a line: by id, or by NEW name while its L1 waits.

        Its characters count too, since a guest's force is not the player's to hold.
        """
        context = self._context
        involved: set[Ref] = set()
        forces, characters = order.named(context.rules)
        for ref in forces:
            if isinstance(ref, str) and ref in context.formed and context.formed[ref].waiting:
                involved.add(ref)
            elif isinstance(force := context.find_own(ref), Force):
                involved.add(force.id)
        for ref in characters:
            thing = None if ref in involved else context.find_own(ref)
            if thing is None or isinstance(thing, Force):
                continue
            if context.owns(home := context.home(thing)):
                involved.add(home.id)
            involved.add(thing.id)
        return involved

    def _payer(self, order: Order, named: set[Ref]) -> set[Ref]:
        """The town that a line draws on without naming it, if there is one."""
        context = self._context
        if (place := self._place(order)) is None:
            return set()
        if not (town := context.own_town_at(place)):
            return {self._sites[place]} if place in self._sites else set()
        waits = self._wait_line or any(r in self._held or r in self._turn.marches for r in named)
        return set() if not waits and order.can_pay_alone(context, town) else {town.id}

    def _foresee(self, alias: str, order: Order) -> None:
        place = order.place if isinstance(order, Cast) else self._place(order)
        if place:
            self._bound[alias] = place
            if isinstance(order, Found):
                self._sites.setdefault(place, alias)

    def _place(self, order: Order) -> Place | None:
        """Where the first thing in a line should stand after the march, if it gets all the way."""
        context = self._context
        forces, characters = order.named(context.rules)
        ref = (*characters, *forces)[0]
        if ref in self._bound or not (thing := context.find_own(ref)):
            return self._bound.get(ref)
        home = context.home(thing)
        # A host's MOVE is its owner's secret.
        if not (context.owns(home) and (march := self._turn.marches.get(home.id))):
            return home.place
        return march.goal or reduce(towards, march.path, home.place)

    def _run(self, order: Order, outcome: Outcome) -> Refusal | None:
        self._context.outcome = outcome
        try:
            order.run(self._context)
        except Refusal as refusal:
            outcome.end("refused", refusal.reason, refusal.message)
            # Its traceback would make a cycle that keeps the old world alive after the turn.
            return refusal.with_traceback(None)
        return None


_HANG_ON_PLACE = {
    Reason.APART,
    Reason.AT_SEA,
    Reason.RANGE,
    Reason.BARRIER,
    Reason.NO_TOWN,
    Reason.NO_RECEIVER,
}
_HANG_ON_NOTHING = {
    Reason.SHIP_SLOT,
    Reason.NOT_A_FLEET,
    Reason.NOT_A_SHIP,
    Reason.SAME_HOLDER,
    Reason.NOT_A_TOWN,
    Reason.PEACE,
}


class _Uncertainty:
    """A force is uncertain if it goes into an unknown province, or is an ally's and may march.

    A line that waits on one is uncertain, which is no fault; but not if it fails wherever that
    force may be.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._changed: set[Ref] = set()  # forces that an uncertain line may or may not change

    def weigh(
        self, order: Order, outcome: Outcome, involved: set[Ref], refusal: Refusal | None
    ) -> None:
        """Marks a waiting line that has just been run."""
        if refusal and (refusal.sure or refusal.reason in _HANG_ON_NOTHING):
            return
        adrift = not self._context.turn.uncertain.isdisjoint(involved) or self._awaits_ally(order)
        hangs_on_place = refusal is None or refusal.reason in _HANG_ON_PLACE
        if outcome.uncertain or (adrift and hangs_on_place) or self._changed & involved:
            outcome.uncertain = True
            self._changed |= involved
            if outcome.made and adrift:
                self._context.turn.uncertain.add(outcome.made)

    def _awaits_ally(self, order: Order) -> bool:
        context = self._context
        named, characters = order.named(context.rules)
        forces = [context.find_force(ref) for ref in named]
        forces += [context.home(thing) for ref in characters if (thing := context.find_own(ref))]
        return any(
            force and not force.is_town and not context.owns(force) and context.may_trade(force)
            for force in forces
        )
