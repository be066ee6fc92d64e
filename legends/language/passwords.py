"""Finds and blanks passwords, so that none is stored or printed."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

BLANK = "********"

_PLAYER_DIGITS = 4  # a longer number after a mistyped word may be the password itself
_LONGEST_WORD = 7  # that is too short to be a password
_ALIKE = 0.74  # takes in PLAYR and PLYAER, and leaves out LATER and PLEASE
_OPENING = re.compile(r"[\W\d_]{0,20}?([^\W\d_]+)(?:\W{0,5}(\d{1,9})(?=\W|$))?")
_ABBREVIATED = re.compile(r"(?i)p[layer]{0,4}\W{1,5}\d{1,4}\W{1,5}\S*[^\d\s]\S*")  # PLR 2 secret
_WITHIN = re.compile(r"(?i)(\bplayer\W{1,5}\d{1,9}[ \t,;]+)([^\s#]+)")
# A chat channel's URL is as good as a password to it.
CHANNEL = re.compile(
    r"(?i)\b(?:(?:discord|tgram|slack|ntfys?|pover|matrixs?)://"
    r"|https?://(?:discord(?:app)?\.com/api/webhooks|hooks\.slack\.com|ntfy\.sh)/)\S+"
)
# What is said of a password, in words long enough to be taken for one.
TROUBLES = "forgotten|rejected|incorrect|problems|question|accepted|recognised|recognized|protected"
_COMPLAINT = re.compile(
    rf"(?i)password[ :]+(?:(?:{TROUBLES}|help|lost|wrong|fails|failed|refused|invalid|problem|reset"
    r"|please|broken|expired|trouble)[.,!?]*(?: |$)"
    r"|(?:(?:does|did|is|was|has|wo|ca)(?:n'?t)?|will|can|cannot|not|no|never|still|seems|keeps"
    r"|stopped|should|you|from|for|in) +[^\s#]|[^\s#]+ [^#]*\?$)"
)


class Login(NamedTuple):
    """A line that opens like PLAYER or PASSWORD, however mistyped, quoted or commented out."""

    word: str
    number: int | None
    blanked: str


def login(line: str) -> Login | None:
    opening = _OPENING.match(line)
    if not opening:
        return None
    typed, digits = opening.groups()
    word = "player" if _ABBREVIATED.fullmatch(line[:80]) else _resembles(typed.casefold())
    if not word or (typed.casefold() == "play" and not digits):
        return None
    number = int(digits) if digits and word == "player" else None
    if number is not None and len(digits) <= _PLAYER_DIGITS and len(typed) <= len(word) + 1:
        keep = opening.end()
    else:
        keep = opening.start(1) + min(len(typed), len(word))  # the password may have run into it
    blanked = f"{line[:keep]} {BLANK}" if line[keep:].strip(" \t,;\"'") else line
    return Login(word, number, blanked)


def without_logins(text: str) -> str:
    """For "Hi, PLAYER 1 secret", and other lines that have run together."""
    return _WITHIN.sub(rf"\1{BLANK}", CHANNEL.sub(BLANK, text))


def is_complaint(line: str) -> bool:
    """ "Password does not work" or "Password forgotten", which ask for no new one."""
    is_change = re.fullmatch(r"PASSWORD +\S{8,} *(?:#.*)?", line)
    return not is_change and _COMPLAINT.match(line) is not None


def in_talk(line: str) -> str:
    """Keeps the words of "Player 2 owes me a beer", but for any that could be its password."""
    line = CHANNEL.sub(BLANK, line)
    found, words = login(line), line.split()
    if not found:
        return _WITHIN.sub(lambda it: it[1] + _unless_short(it[2]), line)
    if is_complaint(line):  # any longer word of it may be the password, or the one that is wanted
        return " ".join(each if _is_plain(each) else BLANK for each in words)
    if len(words) <= 3 and (found.number is not None or found.word == "password"):
        return found.blanked
    first = words[0] if re.fullmatch(r"\W*[^\W\d]{1,9}\W*", words[0]) else BLANK
    return " ".join([first, *map(_unless_short, words[1:4]), *words[4:]])


def _is_plain(word: str) -> bool:
    bare = word.rstrip(".,:;?…")
    is_short = len(bare) <= _LONGEST_WORD and (bare.isalpha() or len(word) <= _LONGEST_WORD)
    return is_short or re.fullmatch(rf"(?i)(?:password|{TROUBLES})!*", bare) is not None


def _unless_short(word: str) -> str:
    return BLANK if len(word) > _LONGEST_WORD else word


def finder(passwords: Iterable[str]) -> re.Pattern[str]:
    """Finds them all in one pass, so that blanking one can never make another."""
    longest_first = sorted(passwords, key=lambda password: (-len(password), password))
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)


def _resembles(word: str) -> str | None:
    for keyword in ("player", "password"):
        if word.startswith(keyword):
            return keyword
        # The cheap test first: a file may be a megabyte of other words.
        near = len(word) <= len(keyword) + 3 and len(set(word) & set(keyword)) >= 4
        if near and SequenceMatcher(None, word, keyword).ratio() > _ALIKE:
            return keyword
    return "password" if word in ("pw", "pwd", "pass") else None
