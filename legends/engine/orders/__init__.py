"""One module an order. Every module below this folder is searched for them."""

from importlib import import_module
from pkgutil import walk_packages

from legends.engine.orders.order import Order
from legends.language.vocabulary import ORDER_WORDS
from legends.world.rules.rule_set import Rules

_BY_WORD = {
    each.word: each
    for module in walk_packages(__path__, f"{__name__}.")
    for each in vars(import_module(module.name)).values()
    if isinstance(each, type) and each is not Order and Order in each.__mro__
}
ORDERS: tuple[type[Order], ...] = tuple(_BY_WORD[each.word] for each in ORDER_WORDS)


def offered_orders(rules: Rules) -> list[type[Order]]:
    return [order for order in ORDERS if order.is_offered(rules)]
