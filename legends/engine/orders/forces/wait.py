"""WAIT: every line below runs after the march."""

from legends.engine.orders.context import Context
from legends.engine.orders.order import Order


class Wait(Order):
    word = "WAIT"
    example = "WAIT"
    summary = "Holds every line below it until after the march."

    def run(self, context: Context) -> None:
        context.done("The lines below wait until after the march.")
