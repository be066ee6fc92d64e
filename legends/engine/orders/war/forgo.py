"""FORGO: what a force does not pick up as plunder."""

from legends.common.prose import listing
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.language.ids import ForceId
from legends.language.parameters import Repeated
from legends.language.values import ItemName
from legends.language.words import Ref


class Forgo(Order):
    word = "FORGO"
    parameters = (
        ForceId(),
        Repeated("items", parts=(ItemName(),), optional=True, distinct=True),
    )
    example = "FORGO 1001 wool horse"
    summary = "From now on it takes any plunder but these."
    rule = "plunder"

    force: Ref
    items: tuple[str, ...] = ()

    def run(self, context: Context) -> None:
        force = context.force(self.force)
        force.forgone = tuple(sorted(self.items))
        but = f" but {listing(force.forgone)}" if self.items else ""
        context.done(f"{force.label} will take any plunder{but}.")
