"""Which waiting lines a forecast cannot be sure of.

A force is uncertain if it goes into an unknown province, or is an ally's and may march. A line that
waits on one is uncertain, which is no fault; but not if it fails wherever that force may be.
"""

from legends.engine.events import Outcome
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal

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


class Uncertainty:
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
