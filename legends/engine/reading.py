"""Reads one line of a section as an order."""

import re
from typing import NamedTuple

from legends.common.prose import nearest, shorten
from legends.engine.orders import ORDERS, offered_orders
from legends.engine.orders.order import Order
from legends.language.reasons import Reason
from legends.language.tokens import Token, tokens
from legends.language.vocabulary import KEYWORDS
from legends.language.words import Refusal, Words
from legends.world.rules.rule_set import Rules

_BY_WORD = {word: order for order in ORDERS for word in order.spellings()}
_RUN_ON = re.compile(r"(?i)(?:^|; ?)(\w+)[ ,]+(?:NEW)?\d+(?:/\d)?[ ,]+\w")  # "; MOVE NEW1 1 E"


class Reading(NamedTuple):
    order: Order | Refusal
    forms: bool  # whether it takes up a NEW number, as an L1 line does even if it cannot be read
    warning: str | None = None


def read_order(text: str, rules: Rules) -> Reading:
    first, *rest = tokens(text) or [Token("", 0, 0, False)]
    kind = _find(first.text, rules)
    if kind is None:
        # `FROM 5 legion` was surely meant to make a force: the next L1 must not become its NEW.
        forms = (
            len(rest) > 1 and rest[0].text.isdigit() and rest[1].text.lower() in ("legion", "fleet")
        )
        return Reading(_unknown_order(first.text, rules), forms)
    words = Words(text, rest, rules, kind.usage)
    try:
        order = kind.read(words)
    except Refusal as refusal:
        return Reading(refusal.with_traceback(None), kind.forms)
    if any(_find(word, rules) for word in _RUN_ON.findall(words.given_name)):
        warning = "That name seems to hold a second order, which was not run. Give it a line."
        return Reading(order, kind.forms, warning)
    return Reading(order, kind.forms)


def _find(word: str, rules: Rules) -> type[Order] | None:
    order = _BY_WORD.get(word.upper())
    return order if order and order.is_offered(rules) else None


def _unknown_order(word: str, rules: Rules) -> Refusal:
    known = [each for order in offered_orders(rules) for each in order.spellings()]
    near = nearest(word, [*known, *KEYWORDS])
    cure = "If this is a remark, put # before it; a signature goes below END."
    if near == "PLAYER":
        cure = "Did you mean PLAYER and your number? It is needed only once, at the top."
    elif near:
        usage = f" The form is: {_BY_WORD[near].usage}" if near in _BY_WORD else ""
        cure = f"Did you mean {near}?{usage}"
    return Refusal(Reason.UNKNOWN_ORDER, f'There is no order "{shorten(word)}". {cure}')
