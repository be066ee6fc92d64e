"""Gathers all that one mail says in each player's name, wherever in the mail it stands."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from legends.common.faults import InputError
from legends.engine.lines.reading import read_order
from legends.language.line_kinds import has_order_word, is_order, names_an_id
from legends.language.passwords import BLANK, finder
from legends.language.scanner import read_order_file
from legends.language.sections import Block, Line, OrderFile, OrderSection, Request
from legends.language.talk.pleasantries import worth_telling
from legends.language.talk.privacy import blanked
from legends.language.words import Refusal
from legends.mail.reading.letter import Letter
from legends.mail.reading.mime import MAIL
from legends.world.rules.rule_set import Rules

AFRESH = "Send your orders in a new mail, not a reply, with nothing quoted."

_BOTCHED = re.compile(r"@?[A-Za-z]+\d? [A-Za-z\d/ ]+(?:#.*)?")
_DAY = re.compile(r"\s*\S+ +\d\d?\b")  # a second word that is too short for a force's number
_MOST_PASSWORDS = 3  # tried for one player in one mail
_MOST_SECTIONS = 100


@dataclass
class Claim:
    """What a mail asks in one player's name. Nothing in it is believed until a password matches."""

    player: int
    parts: list[tuple[str, OrderSection]] = field(default_factory=list)  # those with orders first
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # with any, nothing may be stored or sent
    repeats: list[OrderSection] = field(default_factory=list)  # later ones, which may be quoted
    is_talk: bool = False  # whether no line can be read as an order, though some start like one

    @property
    def name(self) -> str:
        return self.parts[0][0]

    @property
    def section(self) -> OrderSection:
        return self.parts[0][1]

    @property
    def turn(self) -> int | None:
        return next((each.turn for each in self._filled if each.turn is not None), None)

    @property
    def game(self) -> str | None:
        return next((each.game for each in self._filled if each.game is not None), None)

    @property
    def _filled(self) -> list[OrderSection]:
        """A reply may carry an old, blank order form along, and its TURN line means nothing."""
        return [each for _, each in self.parts if each.password or _has_orders(each)]

    @property
    def blocks(self) -> list[Block]:
        """Those of the mail itself, or else of its attached order file."""
        return next((each.blocks for _, each in self.parts if each.blocks), [])

    @property
    def passwords(self) -> list[str]:
        """No password has a space in it, so several words are no guess at one."""
        offered = dict.fromkeys(each.password for _, each in self.parts if each.password)
        return [each for each in offered if " " not in each][:_MOST_PASSWORDS]

    @property
    def requests(self) -> list[Request]:
        """The last of each kind, but every MUTE and UNMUTE. A remark displaces no request."""
        asked = [request for _, each in self.parts for request in each.requests]
        valued = {request.word for request in asked if request.value}
        asked = [request for request in asked if request.value or request.word not in valued]
        return list({(r.word, r.value if "MUTE" in r.word else ""): r for r in asked}.values())

    @property
    def has_orders(self) -> bool:
        return _has_orders(self.section) and not self.is_talk

    @property
    def conflict(self) -> str | None:
        """The cause and cure, if the mail can be read two ways, and nothing may be stored."""
        if self.doubts:
            return self.doubts[0]
        for _, section in self.parts:
            for doubt in section.doubts:
                return f"see line {doubt.line} of {doubt.file}: {doubt.message}"
        for name, other in self.parts[1:]:
            if _has_orders(other) and _wording(other) != _wording(self.section):
                return (
                    f"there are two different sets of them, at line {self.section.line} of "
                    f"{self.name} and line {other.line} of {name}. Send one set, with all your "
                    "orders under one PLAYER line."
                )
        return None


class Secrets:
    """The passwords in a mail, to be kept out of all that is stored of it."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        found = set()
        for claim in claims:
            given = (r.value for r in claim.requests if r.word in ("PASSWORD", "NOTIFY"))
            found |= {*claim.passwords, *given}
        self._pattern = finder(each for each in found if 6 <= len(each) <= 200)

    def hide(self, text: str) -> str:
        return self._pattern.sub(BLANK, text)

    def hide_in(self, line: Line, rules: Rules) -> Line:
        """A sound order's own words are left alone, lest a password rewrite it."""
        order = line.text.partition("#")[0]
        if self.hide(order) != order and isinstance(read_order(order, rules).order, Refusal):
            order = ""
        return Line(line.number, order + self.hide(line.text[len(order) :]))


def gather(letter: Letter) -> list[Claim]:
    """Adds to the letter what the order language finds amiss, and the talk round the orders."""
    claims: dict[int, Claim] = {}
    for name, text in letter.texts:
        try:
            file = read_order_file(text, name)
        except InputError as error:
            letter.unread += map(str, error.faults)
            continue
        letter.notes += map(str, file.warnings)
        if name == MAIL and not letter.is_forwarded:
            letter.talk = _talk(file, letter)
        spoken: set[int] = set()
        for section in file.sections:
            claim = claims.setdefault(
                section.player, Claim(section.player, doubts=[*letter.doubts])
            )
            if letter.is_reply and name == MAIL and section.player in spoken:
                # `unmarked_quotes` judges it, once the password has matched.
                claim.repeats.append(section)
                _drop_the_heading(claim.parts[-1][1])
                continue
            if letter.is_reply and name == MAIL and section is file.sections[0]:
                claim.doubts += _on_orders_above(section, text)
            claim.parts.append((name, section))
            if section.requests or section.blocks or _has_orders(section):
                spoken.add(section.player)
    between = _on_words_between(claims.values()) if letter.may_quote else []
    for claim in claims.values():
        claim.doubts += between
        claim.parts.sort(key=lambda part: (not _has_orders(part[1]), not part[1].password))
    # "Player 2 is my ally" in a greeting asks nothing in that player's name.
    meant = [
        each
        for each in claims.values()
        if each.passwords or each.has_orders or each.requests or each.blocks
    ]
    return meant or list(claims.values())


def _on_words_between(claims: Iterable[Claim]) -> list[str]:
    """Orders are never merged or chosen across words that are not understood.

    Those may be the heading of an old mail, in any language or layout.
    """
    sections = (each for claim in claims for name, each in claim.parts if name == MAIL)
    lines = sorted(line for each in sections for line in each.lines)
    orders = [at for at, line in enumerate(lines) if is_meant_as_an_order(line.text)]
    for number, text in lines[orders[0] : orders[-1]] if orders else []:
        if not is_meant_as_an_order(text):
            return [
                f"line {number} is no order, and may be the heading of an older mail, so the "
                "orders above or below it may be old. If it is a remark, put # before it and send "
                f"again. Or else: {AFRESH}"
            ]
    return []


def is_meant_as_an_order(line: str) -> bool:
    """With "MOVE Grey Gull E" and "goto 1001 E", but not "Am 24 Dez" or "ON 24 DEC AT 18:00"."""
    first = line.split()[0]
    starts_so = is_order(line) or (has_order_word(line) and first.isupper())
    if names_an_id(line) and not _DAY.match(line):
        return starts_so or (not first.istitle() and _BOTCHED.fullmatch(line) is not None)
    return starts_so and not line.partition("#")[0].rstrip().endswith(":")


def _talk(file: OrderFile, letter: Letter) -> str:
    players = [section.player for section in file.sections]
    again = (each.line for at, each in enumerate(file.sections) if each.player in players[:at])
    end = next(again, None) if letter.is_reply and len(players) <= _MOST_SECTIONS else None
    said, last = [], 0
    for number, text in file.talk:
        if end is None or number < end:
            said += [text] if number == last + 1 else ["", text]
            last = number
    below = letter.below if end is None else []
    return blanked("\n\n".join(filter(None, map(worth_telling, (said, below)))))


def _drop_the_heading(section: OrderSection) -> None:
    """The words between the last order and a quotation are its heading, and are not refused."""
    while section.lines and not is_meant_as_an_order(section.lines[-1].text):
        section.lines.pop()


def _on_orders_above(section: OrderSection, text: str) -> list[str]:
    above = text.split("\n", section.line)[: section.line - 1]
    number = next((number for number, line in enumerate(above, 1) if is_order(line)), None)
    if number is None or not _has_orders(section):
        return []
    return [
        f"line {number} reads as an order, but stands above the PLAYER line, so that line and all "
        "below it may be quoted from an older mail. Put a PLAYER line above your new orders."
    ]


def _has_orders(section: OrderSection) -> bool:
    """ "Give my regards" under a request is no order, and must not replace a week's work."""
    return any(
        is_order(line.text) or (has_order_word(line.text) and line.text.split()[0].isupper())
        for line in section.lines
    )


def _wording(section: OrderSection) -> list[list[str]]:
    return [line.text.casefold().split() for line in section.lines]
