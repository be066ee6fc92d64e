"""Makes a block of the lines that it spans, and says what is wrong with it."""

import re
from collections.abc import Sequence

from legends.common.prose import clean
from legends.language.line_kinds import mentions_an_order
from legends.language.sections import GONE, Block, Line
from legends.language.talk.blocks import Span, steers_orders
from legends.language.tokens import tidy

_PADDING = re.compile(r"(?<![,;\t])[,;\t]{2,}$")  # a spreadsheet's empty cells


def read_block(span: Span, lines: Sequence[str]) -> Block:
    heading, kept, quoted = span.heading, [], []
    if span.word == "RUMOUR" and heading:
        heading, kept = "", [Line(span.start + 1, heading)]
    elif span.word == "MESSAGE":
        heading = heading.partition("#")[0].strip()
    for at in span.inside:
        text = _PADDING.sub("", clean(lines[at])).strip()
        if text.startswith(">"):
            quoted.append(at + 1)
        elif lines[at] != GONE:
            kept.append(Line(at + 1, text))
    holds_orders = any(mentions_an_order(tidy(line.text)) for line in kept)
    holds_orders |= not span.closed and any(steers_orders(line.text) for line in kept)
    return Block(
        span.start + 1,
        span.word,
        heading,
        tuple(kept),
        closed=span.closed and span.rival is None,
        holds_orders=holds_orders or mentions_an_order(heading),
        withheld=tuple(quoted),
        rival=None if span.rival is None else span.rival + 1,
    )
