"""Knows a quotation that has no marks and no heading, by what has passed to and fro before."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from legends.common.prose import shorten
from legends.engine.lines.reading import read_order
from legends.language.line_kinds import is_comment, is_order, is_player_line
from legends.language.sections import GONE, Line, OrderSection, needless_warnings
from legends.language.talk.pleasantries import is_greeting, is_rule
from legends.language.tokens import tokens, without_at
from legends.language.words import Refusal
from legends.mail.reading.claims import AFRESH, Claim, is_meant_as_an_order
from legends.mail.reading.letter import Letter
from legends.mail.reading.mime import MAIL
from legends.mail.reading.text.headings import heading_at, is_own
from legends.mail.reading.tokens import tokens_in
from legends.service.game import Game
from legends.service.mail_records import Past, past_of
from legends.world.rules.rule_set import Rules

_PHRASE = 6  # words: fewer may be the same by chance
_MOST_NOTES = 10
# "Name 1002 is the one I meant" would be a sound order.
_CHAT = re.compile(r"[Nn]ame \d+ (?:[a-z]\S*(?: \S+){3,}|.*\?)")


class KnownPhrases:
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
    _mark_if_talk(claim, letter, game.rules())
    for _, part in (each for each in claim.parts if each[1].commented):
        needless = set(map(str, needless_warnings(part, game.result(claim.player).world)))
        letter.notes = [note for note in letter.notes if note not in needless]
    section = next((each for name, each in claim.parts if name == MAIL), None)
    if section is None:
        return
    doubt = None
    if letter.may_quote:
        past = past_of(game, claim.player, tokens_in(" ".join(references[-1:])), section.turn)
        doubt = _on_a_second_set(game, claim, section, letter, past)
        if letter.is_reply and not letter.is_forwarded:
            lines = dict(letter.texts)[MAIL].split("\n")[: section.stop - 1]
            doubt = doubt or _on_our_words(section, lines, KnownPhrases(past.sent))
            doubt = doubt or _on_old_orders(section, letter.own, past)
    if doubt := doubt or _on_a_divider(game, claim.player, section, letter):
        claim.doubts.append(f"{doubt} {AFRESH}")


def _on_a_second_set(
    game: Game, claim: Claim, section: OrderSection, letter: Letter, past: Past
) -> str | None:
    """One under another PLAYER line is passed over only if it is known to be the older."""
    others = [each.lines for each in claim.repeats]
    if any(map(is_player_line, letter.below)):
        others.append([Line(*each) for each in enumerate(letter.below, section.stop)])
    elif letter.is_forwarded:  # new orders may be typed below the old mail's END or signature
        rest = [*dict(letter.texts)[MAIL].split("\n")[section.stop - 1 : -1], *letter.below]
        mine = takewhile(lambda line: not is_player_line(line), rest)
        others.append([Line(*each) for each in enumerate(mine, section.stop)])
    first = _orders(section.lines)
    if not (others := [each for each in others if _orders(each) not in ([], first)]):
        return None
    known = [_orders(each) for each in past_of(game, claim.player, (), None).versions]
    is_old = bool(first) and first in map(_orders, past.versions)
    if is_old or any(_orders(each) not in known for each in others):
        return (
            f"there are two different sets of them, at line {section.line} and at line "
            f"{others[0][0].number}, and either may be quoted from an older mail."
        )
    claim.notes.append(
        f"The orders from line {others[0][0].number} on are some that you sent before, so they "
        "were taken for a quotation and not read."
    )
    return None


def _on_a_divider(game: Game, player: int, section: OrderSection, letter: Letter) -> str | None:
    """Old orders may lack their PLAYER line. They stand below, or in a forward above."""
    orders, numbers = _orders(section.lines), [n for n, text in section.lines if _wording(text)]
    dividers = sorted(_dividers(section, letter, game.rules()))
    if not (dividers := [each for each in dividers if numbers and numbers[0] < each[0]]):
        return None
    past = past_of(game, player, (), None).versions
    if orders in (versions := list(map(_orders, past))):
        return None
    # Where the player has left lines between orders before, the divider is likely their own.
    grouped = {
        _wording(b.text) for old in past for a, b in pairwise(old) if b.number > a.number + 1
    }
    old_runs = (takewhile(set(old).__contains__, reversed(orders)) for old in versions)
    longest_run = max((len(list(run)) for run in old_runs), default=0)
    for number, is_like_a_heading in dividers:
        above = orders[: bisect_left(numbers, number)]
        if not (below := orders[bisect_right(numbers, number) :]):
            break
        is_part = len(below) <= longest_run and below[0] not in grouped and not letter.is_forwarded
        if (above if letter.is_forwarded else below) in versions or (is_part and is_like_a_heading):
            side = "above" if letter.is_forwarded else "below"
            return (
                f"those {side} line {number} are just what you sent before, so they may be quoted. "
                "If you mean them all, remove that line and send again. Or else:"
            )
    return None


def _dividers(section: OrderSection, letter: Letter, rules: Rules) -> Iterator[tuple[int, bool]]:
    """Each line that may be an old mail's heading, and whether it looks like one at all."""
    for number, text in section.lines:
        is_faulty = letter.may_quote and isinstance(read_order(text, rules).order, Refusal)
        if is_faulty or not is_meant_as_an_order(text):
            yield number, True
    yield from ((each.line, True) for each in section.requests if letter.may_quote)
    for number, line in enumerate(letter.typed[: section.stop], 1):
        words = line.lstrip(" #;/").rstrip() if is_comment(line) else None
        if line == GONE or (words and (heading := heading_at([words], 0)) and heading.is_sure):
            yield number, True
        elif letter.may_quote and (is_rule(line) or words is not None):
            yield number, not words or words.endswith(tuple(":：#-=_*"))


def _on_our_words(section: OrderSection, lines: list[str], phrases: KnownPhrases) -> str | None:
    texts = {line.number for block in section.blocks for line in block.lines}
    found = (n for n, line in enumerate(lines, 1) if n not in texts and phrases.holds(line))
    start = next(found, None)
    if start is None:
        return None
    if any(map(is_own, lines[start:])):
        return f"line {start} is from a mail of the game's, so what is below it may be quoted too."
    section.lines = [line for line in section.lines if line.number < start]
    return None


def _on_old_orders(section: OrderSection, lines: list[str], past: Past) -> str | None:
    """The game never sends a PLAYER line back, so a reply to its mail cannot be quoting one."""
    orders, versions = _orders(section.lines), [_orders(each) for each in past.versions]
    if not orders or orders not in versions:
        return None
    above = [line for line in lines[: section.line - 1] if not (is_greeting(line) or is_own(line))]
    changes_nothing = orders == _orders(past.standing) and not (section.blocks or section.requests)
    if past.is_answered or not above or changes_nothing:
        return None
    return "they are the same as some that you sent before, so your reply may be quoting them."


@lru_cache(maxsize=10_000)  # most lines are the same in every version
def _wording(line: str) -> str:
    words = tokens(without_at(line)) if is_order(line) else []
    return " ".join(word.text.casefold() for word in words)


def _orders(lines: Sequence[Line]) -> list[str]:
    return [order for line in lines if (order := _wording(line.text))]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _mark_if_talk(claim: Claim, letter: Letter, rules: Rules) -> None:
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
