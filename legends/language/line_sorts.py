"""Says what one line of an order file is, whatever stands around it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from legends.language import passwords
from legends.language.tokens import Token, rest_of, tokens, whole

REQUESTS = ("RESEND", "PASSWORD", "ADDRESS")
KEYWORDS = ("PLAYER", "GAME", "TURN", "END")

Sort = Literal["comment", "order", "player", "mistyped", "request", "header", "end", "prose"]


class Sorted(NamedTuple):
    sort: Sort
    words: list[Token]
    kept: str  # the line as it may be stored
    number: int | None = None  # the player's
    value: str = ""  # a password, or what follows GAME, TURN or a request

    @property
    def word(self) -> str:
        return self.words[0].text.upper()

    @property
    def in_capitals(self) -> bool:
        """A keyword in capitals is meant as one. Any other may be the start of a sentence."""
        return self.words[0].text.isupper()


def sort_line(line: str, is_order_word: Callable[[str], bool]) -> Sorted:
    words = tokens(line)
    if words and is_order_word(words[0].text):
        return Sorted("order", words, line)
    login = passwords.login(line)
    kept = login.blanked if login else passwords.without_logins(line)
    if not words:
        return Sorted("comment", words, kept)
    found = Sorted("prose", words, kept, login and login.number, rest_of(line, words[1:]))
    figures = any(letter.isdigit() for word in words[:4] for letter in word.text)
    run_on = any(w.text.upper() in KEYWORDS or is_order_word(w.text) for w in words[2:4])
    if login and login.word == "player":
        return _login(found, line, figures=figures, run_on=run_on)
    if found.word in REQUESTS and not (found.word == "RESEND" and len(words) > 3):
        return found._replace(sort="request")
    if found.word == "GAME" or (found.word == "TURN" and (figures or found.in_capitals)):
        return found._replace(sort="header", value=passwords.without_logins(found.value))
    ends = found.word == "END" and not figures and (found.in_capitals or len(words) <= 3)
    return found._replace(sort="end") if ends else found


def _login(found: Sorted, line: str, *, figures: bool, run_on: bool) -> Sorted:
    """Tells `PLAYER 2 secret` from `PLAYR 2 secret`, and from "Player 2 owes me a beer"."""
    words = found.words
    player = whole(words[1].text) if found.word == "PLAYER" and words[1:] else None
    if player is not None and (len(words) <= 3 or (found.in_capitals and not run_on)):
        after = line[words[1].end :].strip(" \t,;")
        kept = f"PLAYER {player}" + (f" {passwords.BLANK}" if after else "")
        return Sorted("player", words, kept, player, rest_of(line, words[2:]))
    terse = len(words) <= 3 and (figures or found.word.startswith("PLAYER"))
    if not line.startswith(">") and (found.in_capitals or terse or (figures and run_on)):
        return found._replace(sort="mistyped", value=words[2].text if len(words) == 3 else "")
    return found
