"""Tells the lines of an order file from the talk round them in a mail."""

import re
from functools import lru_cache
from itertools import pairwise

from legends.engine.reading import is_order_word
from legends.language.line_sorts import KEYWORDS, REQUESTS

_WORD = re.compile(r"[^\s,;]+")
_HEADINGS = {*KEYWORDS, *REQUESTS}
_ID = re.compile(r"(?:new)?\d+(?:/\d+)?", re.IGNORECASE)
_PLAYER = re.compile(r"""[\s"',;]*player[\s"',;:#]*\d""", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:[-_=*~\u2010-\u2015\u2500]\s*){2,}|\s*[\u2013\u2014]\s*")
_FAREWELL = re.compile(
    r"(?:sent (?:from|with|via|using) |get outlook for |envoyé de |von meinem |enviado d"
    r"|inviato da |verzonden |sendt fra |skickat från |отправлено "
    r"|(?:viele|liebe|beste|mit freundlichen) grü|cordialement|saludos|cordiali saluti"
    r"|met vriendelijke groet|med v[eä]nlig h|с уважением"
    r"|(?:(?:many |best |kind |warm |all the )?(?:thanks|thank you|regards|wishes|best|cheers)"
    r"|yours|sincerely|thx|bye|good luck)\b)",
    re.IGNORECASE,
)


def _words(line: str) -> list[str]:
    return _WORD.findall(line[:200].partition("#")[0])


def is_player_line(line: str) -> bool:
    return _PLAYER.match(line) is not None


def is_rule(line: str) -> bool:
    """A row of dashes or the like."""
    return _RULE.fullmatch(line[:200]) is not None


def is_farewell(line: str) -> bool:
    return _FAREWELL.match(line.strip()) is not None


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def has_order_word(line: str) -> bool:
    words = _words(line)
    return bool(words) and is_order_word(words[0])


def has_known_word(line: str) -> bool:
    words = _words(line)
    return bool(words) and (is_order_word(words[0]) or words[0].upper() in _HEADINGS)


def names_an_id(line: str) -> bool:
    """Whether the second word is a number, as in almost every order, however misspelt."""
    words = _words(line)
    return len(words) > 1 and _ID.fullmatch(words[1]) is not None


def is_order(line: str) -> bool:
    """ "MOVE 1001 …", "MVOE 1001 …" or "WAIT", but not "move fast and break castles"."""
    words = _words(line)
    if len(words) == 1:
        return is_order_word(words[0])
    return names_an_id(line) and (is_order_word(words[0]) or _is_slip(words[0].upper()))


def mentions_an_order(line: str) -> bool:
    """ "2. MOVE 1001 E" or "PS: move 1001 E", which are no orders, though meant as such."""
    words = _words(line.replace("*", " "))
    return is_order(line) or any(
        is_order_word(word) and _ID.fullmatch(after) for word, after in pairwise(words)
    )


def is_small_talk(line: str) -> bool:
    """ "Game on!" or "Turn 3 was fun", which the order language would take for a heading."""
    match _words(line):
        case ["Game" | "game", *_, last]:
            return last.endswith((".", "!", "?"))
        case ["Turn" | "turn", *_]:
            return not is_heading(line)
    return False


def is_heading(line: str) -> bool:
    """A line of the order file that is no order, but not "Game on!" or "Address: 1 High St"."""
    match [word.upper() for word in _words(line)]:
        case ["END" | "RESEND"] | ["PASSWORD", _]:
            return True
        case ["ADDRESS", address]:
            return "@" in address
        case ["TURN", _]:
            return names_an_id(line)
    return is_player_line(line)


@lru_cache(maxsize=1024)
def _is_slip(word: str) -> bool:
    """Whether swapping two neighbouring letters, or dropping one, gives an order word."""
    if not 4 <= len(word) <= 12:
        return False
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    dropped = (word[:n] + word[n + 1 :] for n in range(len(word)))
    return any(map(is_order_word, [*swapped, *dropped]))
