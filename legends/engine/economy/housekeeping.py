"""The economy's part of the end of a turn, in its order."""

from legends.engine.economy.harvest import harvest
from legends.engine.economy.supply import feed_and_pay
from legends.engine.economy.unrest import keep_order, warn_of_revolt
from legends.engine.state import Turn


def keep_house(turn: Turn) -> None:
    keep_order(turn)
    harvest(turn)
    feed_and_pay(turn)
    warn_of_revolt(turn)
