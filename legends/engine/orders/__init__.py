"""One module an order. Every module below this folder is searched for them."""

from importlib import import_module
from pkgutil import walk_packages

from legends.engine.orders.order import Order
from legends.language.vocabulary import ORDER_WORDS
from legends.world.rules.rule_set import Rules

_FOUND = [
    each
    for module in walk_packages(__path__, f"{__name__}.")
    for each in vars(import_module(module.name)).values()
    if isinstance(each, type) and issubclass(each, Order) and each is not Order
]
_BY_WORD = {order.word: order for order in _FOUND}
if _lacking := [each.word for each in ORDER_WORDS if each.word not in _BY_WORD]:
    raise TypeError(f"{_lacking[0]} is in ORDER_WORDS. Give it a class in legends/engine/orders/.")
ORDERS: tuple[type[Order], ...] = tuple(_BY_WORD[each.word] for each in ORDER_WORDS)


def offered_orders(rules: Rules) -> list[type[Order]]:
    return [order for order in ORDERS if order.is_offered(rules)]
