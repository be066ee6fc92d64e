"""Knows a quotation that has no marks and no heading, by what has passed to and fro before."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from legends.engine.forecasts.comments import needless_warnings
from legends.language.line_kinds import is_order
from legends.language.sections import Line, OrderSection
from legends.language.talk.pleasantries import is_greeting
from legends.language.tokens import tokens, without_at
from legends.mail.reading.claims import Claim
from legends.mail.reading.letter import Letter
from legends.mail.reading.mime import MAIL
from legends.mail.reading.sifting import sift
from legends.mail.reading.text.headings import is_own
from legends.service.game import Game
from legends.service.mail.past import Past, past_of
from legends.service.mail.tokens import tokens_in

_PHRASE = 6  # words: fewer may be the same by chance
_AFRESH = "Send your orders in a new mail, not a reply, with nothing quoted."


class Echoes:
    """The phrases of the game's own mails, which are known again however they are wrapped."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._phrases = set[tuple[str, ...]]()
        for words in map(_words, texts):
            self._phrases.update(zip(*(words[n:] for n in range(_PHRASE)), strict=False))

    def holds(self, line: str) -> bool:
        if line.lstrip().startswith("[") and tokens_in(line[:200]):
            return True
        words = _words(line[:200])
        ends = tuple(words[:_PHRASE]), tuple(words[-_PHRASE:])
        return any(end in self._phrases for end in ends) and not is_own(line)


def weigh(game: Game, claim: Claim, letter: Letter, references: Sequence[str]) -> None:
    """Marks a claim that is only talk, or may be only a quotation. Its password has matched."""
    sift(claim, letter, game.rules())
    for _, part in (each for each in claim.parts if each[1].commented):
        needless = set(map(str, needless_warnings(part, game.result(claim.player).world)))
        letter.notes = [note for note in letter.notes if note not in needless]
    section = next((each for name, each in claim.parts if name == MAIL), None)
    if section is None or not letter.is_reply or letter.is_forwarded:
        return
    past = past_of(game, claim.player, references, section.turn)
    lines = dict(letter.texts)[MAIL].split("\n")[: section.stop - 1]
    doubt = _on_our_words(section, lines, Echoes(past.sent))
    doubt = doubt or _on_old_orders(claim, section, letter.own, past)
    if doubt := doubt or _on_old_ending(section, past):
        claim.doubts.append(f"{doubt} {_AFRESH}")


def _on_our_words(section: OrderSection, lines: list[str], echoes: Echoes) -> str | None:
    texts = {line.number for block in section.blocks for line in block.lines}
    found = (n for n, line in enumerate(lines, 1) if n not in texts and echoes.holds(line))
    start = next(found, None)
    if start is None:
        return None
    if any(map(is_own, lines[start:])):
        return f"line {start} is from a mail of the game's, so what is below it may be quoted too."
    section.lines = [line for line in section.lines if line.number < start]
    return None


def _on_old_orders(claim: Claim, section: OrderSection, lines: list[str], past: Past) -> str | None:
    """The game never sends a PLAYER line back, so a reply to its mail cannot be quoting one."""
    orders, versions = _orders(section.lines), [_orders(each) for each in past.versions]
    if not orders or orders not in versions:
        return None
    if claim.passed_over and _orders(claim.passed_over.lines) not in [[], *versions]:
        return (
            f"those at line {section.line} are the same as some that you sent before, and there "
            f"are others at line {claim.passed_over.line}."
        )
    above = [line for line in lines[: section.line - 1] if not (is_greeting(line) or is_own(line))]
    changes_nothing = orders == _orders(past.standing) and not (section.blocks or section.requests)
    if past.is_answered or not above or changes_nothing:
        return None
    return "they are the same as some that you sent before, so your reply may be quoting them."


def _on_old_ending(section: OrderSection, past: Past) -> str | None:
    """New orders, then words that are no order, then only old ones."""
    at = max((at for at, line in enumerate(section.lines) if not is_order(line.text)), default=-1)
    ending = _orders(section.lines[at + 1 :])
    if at < 0 or not ending:
        return None
    between = section.lines[at]
    for version in past.versions:
        is_habit = any(line.text == between.text for line in version)
        if not is_habit and _is_talk(between.text) and set(ending) <= set(_orders(version)):
            return (
                f"those below line {between.number} are the same as some that you sent before, so "
                "that line may be the heading of a quotation. If it is a remark, put # before it."
            )
    return None


def _is_talk(line: str) -> bool:
    """A botched order is in capitals, or names a force."""
    return not re.match(r"[A-Z][A-Z\d]+ |\S+ \d{4,}\b", line)


@lru_cache(maxsize=10_000)  # most lines are the same in every version
def _wording(line: str) -> str:
    words = tokens(without_at(line)) if is_order(line) else []
    return " ".join(word.text.casefold() for word in words)


def _orders(lines: Sequence[Line]) -> list[str]:
    return [order for line in lines if (order := _wording(line.text))]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
