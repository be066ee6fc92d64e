"""WAIT: every line below runs after the march."""

from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import Order
from legends.language.words import Words


class Wait(Order):
    word = "WAIT"
    usage = "WAIT"
    example = "WAIT"
    summary = "Holds every line below it until after the march."

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls()

    def run(self, context: Context) -> None:
        context.done("The lines below wait until after the march.")
