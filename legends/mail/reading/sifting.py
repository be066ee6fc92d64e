"""Tells a mail of talk that starts with order words from a mail of orders."""

import re

from legends.common.prose import shorten
from legends.engine.lines.reading import read_order
from legends.language.words import Refusal
from legends.mail.reading.claims import Claim
from legends.mail.reading.letter import Letter
from legends.world.rules.rule_set import Rules

_MOST_NOTES = 10
# "Name 1002 is the one I meant" would be a sound order.
_CHAT = re.compile(r"[Nn]ame \d+ (?:[a-z]\S*(?: \S+){3,}|.*\?)")


def sift(claim: Claim, letter: Letter, rules: Rules) -> None:
    """Marks a claim in which no line can be read as an order, and says what is wrong with each."""
    if not claim.has_orders:
        return
    notes = []
    for number, text in claim.section.lines:
        order = read_order(text, rules).order
        if not isinstance(order, Refusal) and not _CHAT.fullmatch(text):
            return
        why = order.message if isinstance(order, Refusal) else "Put a name in quotes."
        notes.append(f'Line {number}, "{shorten(text, 80)}", is not read as an order. {why}')
    claim.is_talk = True
    claim.notes += notes[:_MOST_NOTES]
    said = [text for _, text in claim.section.lines if _is_chat(text) and text not in letter.talk]
    letter.talk = "\n".join([letter.talk, *said]).strip()


def _is_chat(line: str) -> bool:
    return not line.split()[0].isupper() and len(line.split()) > 4
