"""How a draft differs from the orders that count."""

from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from legends.common.faults import InputError
from legends.service.drafting.typed import read_typed


class Compared(Struct):
    text: str
    where: Literal["both", "counting", "draft"]


def comparison(counting: list[str], text: str, player: int) -> list[Compared]:
    try:
        draft = [line.text for line in read_typed(text, player).lines]
    except InputError:
        draft = [row for row in text.split("\n") if row.strip()]
    rows = []
    for change, start, stop, first, last in SequenceMatcher(None, counting, draft).get_opcodes():
        if change == "equal":
            rows += [Compared(line, "both") for line in counting[start:stop]]
        else:
            rows += [Compared(line, "counting") for line in counting[start:stop]]
            rows += [Compared(line, "draft") for line in draft[first:last]]
    return rows
