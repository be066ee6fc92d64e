"""Reads one line of a section as an order."""

import re

from msgspec import Struct
from msgspec.structs import replace

from legends.common.prose import nearest, shorten
from legends.engine.lines.rephrasing import rephrased
from legends.engine.orders import ORDERS, offered_orders
from legends.engine.orders.forces.move import Move
from legends.engine.orders.order import Order
from legends.language.reasons import Reason
from legends.language.tokens import Token, tokens, without_at
from legends.language.vocabulary import BLOCK_WORDS, KEYWORDS, MOVE_WORDS
from legends.language.words import Refusal, Words
from legends.world.rules.rule_set import Rules

_BY_WORD = {word: order for order in ORDERS for word in order.spellings()}
_RUN_ON = re.compile(r"(?i)(?:^|; ?)(\w+)[ ,]+(?:NEW)?\d+(?:/\d)?[ ,]+\w")  # "; move NEW1 1 E"
# Further into a name, it takes capitals or a force's id to look like an order: "Guard HEAL 5".
_RUN_IN = re.compile(r"\b(?=([A-Z][A-Z\d]+)[ ,]+(?:NEW)?\d|(\w+)[ ,]+(?i:NEW\d|\d{4}\S*[ ,]+\w))")


class Reading(Struct, frozen=True):
    order: Order | Refusal
    forms: bool  # whether it takes up a NEW number, as an L1 line does even if it cannot be read
    warning: str | None = None
    read_as: str = ""  # the line in the rulebook's form, if it was written otherwise


def read_order(text: str, rules: Rules) -> Reading:
    text = without_at(text)
    first, *rest = tokens(text) or [Token("", 0, 0, False)]
    said = first.text.upper()
    kind = Move if said in MOVE_WORDS else _find(said, rules)
    if kind is None:
        # `FROM 5 legion` was surely meant to make a force: the next L1 must not become its NEW.
        forms = (
            len(rest) > 1 and rest[0].text.isdigit() and rest[1].text.lower() in ("legion", "fleet")
        )
        return Reading(_unknown_order(first.text, rules), forms)
    reading = _read(kind, text, rest, rules)
    if isinstance(reading.order, Order) and said not in MOVE_WORDS:
        return reading
    try:
        meant = rephrased(kind, said, text, rest, rules)
    except Refusal as refusal:
        return replace(reading, order=refusal.with_traceback(None))
    if meant == text:
        return reading
    reading = _read(kind, meant, tokens(meant)[1:], rules)
    if isinstance(reading.order, Move):
        reading.order.sails = said == "SAIL"
    return replace(reading, read_as=meant) if isinstance(reading.order, Order) else reading


def _read(kind: type[Order], text: str, rest: list[Token], rules: Rules) -> Reading:
    words = Words(text, rest, rules, kind.usage)
    forms = kind.takes_new(words.texts, rules)
    try:
        order = kind.read(words)
    except Refusal as refusal:
        return Reading(refusal.with_traceback(None), forms)
    if words.given_name and _holds_an_order(words.given_name, rules):
        warning = "That name seems to hold a second order, which was not run. Give it its own line."
        return Reading(order, forms, warning)
    return Reading(order, forms)


def _holds_an_order(name: str, rules: Rules) -> bool:
    found = [*_RUN_ON.findall(name), *map("".join, _RUN_IN.findall(name))]
    return any(_find(word, rules) or word in MOVE_WORDS for word in found)


def _find(word: str, rules: Rules) -> type[Order] | None:
    order = _BY_WORD.get(word.upper())
    return order if order and order.is_offered(rules) else None


def _unknown_order(word: str, rules: Rules) -> Refusal:
    known = [each for order in offered_orders(rules) for each in order.spellings()]
    near = nearest(word, [*known, *KEYWORDS])
    cure = "If this is a remark, put # before it; a signature goes below END."
    if (block := word.upper().rstrip(":")) in BLOCK_WORDS:
        cure = f"To send one, put its text on the lines below, and then a line END {block}."
    elif near == "PLAYER":
        cure = "Did you mean PLAYER and your number? It is needed only once, at the top."
    elif near:
        usage = f" The form is: {_BY_WORD[near].usage}" if near in _BY_WORD else ""
        cure = f"Did you mean {near}?{usage}"
    return Refusal(Reason.UNKNOWN_ORDER, f'There is no order "{shorten(word)}". {cure}')
