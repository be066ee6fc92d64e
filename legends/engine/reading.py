"""From text to orders."""

import re
from typing import NamedTuple

from legends.common import limits
from legends.common.files import check_size
from legends.common.prose import nearest, shorten
from legends.engine.orders import ORDERS
from legends.engine.orders.order import Order
from legends.language.line_sorts import KEYWORDS
from legends.language.scanner import scan
from legends.language.sections import OrderFile
from legends.language.tokens import Token, tokens
from legends.language.words import Refusal, Words
from legends.world.rules.rule_set import Rules

_BY_WORD = {word: order for order in ORDERS for word in order.spellings()}
_RUN_ON = re.compile(r"(?i)(?:^|; ?)(\w+)[ ,]+(?:NEW)?\d+(?:/\d)?[ ,]+\w")  # "; MOVE NEW1 1 E"


class Reading(NamedTuple):
    order: Order | Refusal
    forms: bool  # whether it takes up a NEW number, as an L1 line does even if it cannot be read
    warning: str | None = None


def is_order_word(word: str) -> bool:
    return word.upper() in _BY_WORD


def read_order_file(text: str, name: str) -> OrderFile:
    check_size(len(text), limits.ORDER_FILE_BYTES, name, "an order file")
    return scan(text, name, is_order_word)


def read_order(text: str, rules: Rules) -> Reading:
    first, *rest = tokens(text) or [Token("", 0, 0, False)]
    sort = _BY_WORD.get(first.text.upper())
    if sort is None:
        # `FROM 5 legion` was surely meant to make a force: the next L1 must not become its NEW.
        forms = (
            len(rest) > 1 and rest[0].text.isdigit() and rest[1].text.lower() in ("legion", "fleet")
        )
        return Reading(_unknown_order(first.text), forms)
    words = Words(text, rest, rules, sort.usage)
    try:
        order = sort.read(words)
        words.end()
    except Refusal as refusal:
        return Reading(refusal.with_traceback(None), sort.forms)
    if any(map(is_order_word, _RUN_ON.findall(words.given_name))):
        warning = "That name seems to hold a second order, which was not run. Give it a line."
        return Reading(order, sort.forms, warning)
    return Reading(order, sort.forms)


def _unknown_order(word: str) -> Refusal:
    near = nearest(word, [*_BY_WORD, *KEYWORDS])
    cure = "If this is a remark, put # before it; a signature goes below END."
    if near == "PLAYER":
        cure = "Did you mean PLAYER and your number? It is needed only once, at the top."
    elif near:
        usage = f" The form is: {_BY_WORD[near].usage}" if near in _BY_WORD else ""
        cure = f"Did you mean {near}?{usage}"
    return Refusal("unknown-order", f'There is no order "{shorten(word)}". {cure}')
