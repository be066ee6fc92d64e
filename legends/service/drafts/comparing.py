"""How a draft differs from the orders that count."""

from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from legends.common.faults import InputError
from legends.service.drafts.saving import draft_file, load_draft
from legends.service.drafts.sending import sent_orders
from legends.service.drafts.typed import read_typed
from legends.service.game import Game


class Compared(Struct):
    text: str
    where: Literal["both", "counting", "draft"]


def left_unsent(game: Game, player: int, turn: int) -> str | None:
    """The draft of a turn that was run without it."""
    draft, sent = load_draft(draft_file(game, player, turn)), sent_orders(game, player, turn)
    if draft is None:
        return None
    rows = comparison(sent.lines if sent else [], draft.text, player)
    return draft.text if any(row.where == "draft" for row in rows) else None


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
