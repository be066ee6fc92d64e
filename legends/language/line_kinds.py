"""The grammar of a line: what it is, whatever stands around it.

`classify` says what a line is in an order file. The tests below it say what a line was plainly
meant as, which is how an order file is found among the talk in a mail. All split it alike.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from legends.language import passwords
from legends.language.habits import as_meant, is_remark
from legends.language.tokens import Token, narrow, rest_of, tidy, tokens, whole, without_at
from legends.language.vocabulary import KEYWORDS, LONE_REQUESTS, REQUESTS, is_order_word

_ID = re.compile(r"(?:new)?\d+(?:/\d+)?", re.IGNORECASE)
_PLAYER = re.compile(r"""[\s"',;]*player[\s"',;:#]*\d""", re.IGNORECASE)
_MY_ORDERS = re.compile(
    r"(?i)(?:(?:me|this|these|to|my|the|stored|lines?|orders?|please)\b[ .:]*)+"
)
# Orders that are also everyday words, which a remark or a name may hold.
_EVERYDAY_WORDS = re.compile(
    r"(?i)merge|guard|besiege|raise|sell|found|augment|fortify|treaty|march|sail|fly"
)
_DATE = re.compile(r"(?i)march[ ,]+(?:\d\d?(?:st|nd|rd|th)?(?:[ ,]+\d{4})?|(?:19|20)\d\d)\W*")
_UNTIL = re.compile(r"(?i)(?:until )?\d{4}-\d\d-\d\d|until \d\d? [a-z]+ \d{4}")
_NOTIFY = re.compile(r"\s*(?:NOTIFY|(?i:notify)(?=:?\s*$|:?\s+(?i:off\W*$|\S*://)))\b:?\s*(\S*)")
_PLEA = re.compile(r"(?i)\b(?:help|sos|stuck)\b")
_TWO_WORDS = re.compile(r"(?:[^\W\d_]|')+[ ,]+(?:[^\W\d_]|')+\.*")
_ORDERS_END = re.compile(r"(?i)all|[ns]?[ew]?|(?:north|south)?(?:east|west)?")

# "text" is a line of a block, which only the lines around it can show.
LineKind = Literal[
    "comment", "order", "player", "mistyped", "request", "header", "end", "prose", "text"
]


class ClassifiedLine(NamedTuple):
    kind: LineKind
    words: list[Token]
    kept: str  # the line as it may be stored
    number: int | None = None  # the player's
    value: str = ""  # a password, or what follows GAME, TURN or a request
    is_remark: bool = False  # "Password does not work": answered as a request, and told to the GM

    @property
    def word(self) -> str:
        return self.words[0].text.upper()

    @property
    def in_capitals(self) -> bool:
        """A keyword in capitals is meant as one. Any other may be the start of a sentence."""
        return self.words[0].text.isupper()


def classify(line: str) -> ClassifiedLine:
    words = tokens(without_at(line))
    if words and is_order_word(words[0].text):
        return ClassifiedLine("order", words, line)
    if notify := _notify(line):
        return notify
    words = tokens(line) if "@" in line else words
    login = passwords.login(line)
    kept = login.blanked if login else passwords.without_logins(line)
    if not words:
        return ClassifiedLine("comment", words, kept)
    found = ClassifiedLine("prose", words, kept, login and login.number, rest_of(line, words[1:]))
    figures = any(letter.isdigit() for word in words[:4] for letter in word.text)
    if login and login.word == "player":
        return _login(found, line, figures=figures, run_on=_runs_on(words[2:5]))
    if found.word == "PASSWORD" and passwords.is_complaint(line):
        return found._replace(kind="request", value="", is_remark=True)
    if found.word == "ADDRESS" and words[2:] and "@" not in line:
        return found._replace(kind="request", value="", is_remark=True)
    if found.word in REQUESTS and not (found.word == "RESEND" and len(words) > 3):
        return found._replace(kind="request")
    if request := _club_request([word.text for word in words[:20]]):
        word = Token(request[0], words[0].start, words[0].end, False)
        return found._replace(kind="request", words=[word, *words[1:]], value=request[1])
    if len(words) > 5 and line.endswith("?") and not found.in_capitals:
        return found  # "Game is fun, but may I have a map?"
    if found.word == "GAME" or (found.word == "TURN" and (figures or found.in_capitals)):
        return found._replace(kind="header", value=passwords.without_logins(found.value))
    ends = found.word == "END" and not figures and (found.in_capitals or len(words) <= 3)
    return found._replace(kind="end") if ends else found


def _runs_on(words: list[Token]) -> bool:
    """Whether another line begins in these, the words after a player's number."""
    return any(
        _ID.fullmatch(after) is not None
        if _EVERYDAY_WORDS.fullmatch(word)
        else word.upper() in KEYWORDS or is_order_word(word)
        for word, after in list(pairwise([*(each.text for each in words), ""]))[:2]
    )


def only_starts_like_an_order(line: ClassifiedLine) -> bool:
    """ "Found a bug" or "March 3, 2025", which are remarks and must stop no file."""
    is_everyday = _EVERYDAY_WORDS.fullmatch(line.word) is not None
    return is_everyday and (not names_an_id(line.kept) or _DATE.fullmatch(line.kept) is not None)


def _club_request(words: list[str]) -> tuple[str, str] | None:
    """The word and value of SHOW, AWAY 2 and the like, but not of "Ready for Friday?"."""
    first, *rest = words or [""]
    word = first.rstrip(".!:" if first.isupper() else ":").upper()
    if word in LONE_REQUESTS and not rest:
        return word, ""
    if word in ("ADD", "SHOW") and _MY_ORDERS.fullmatch(" ".join(rest)):
        return word, ""  # taken for talk, "Add to my orders:" would replace them
    if word in ("MUTE", "UNMUTE"):
        is_meant = first.isupper() or (rest and all(map(str.isdigit, rest)))
        return (word, " ".join(rest)) if is_meant else None
    if word != "AWAY":
        return None
    if _UNTIL.fullmatch(" ".join(rest)):
        return word, " ".join(rest)
    if rest[1:] and rest[0].lower() == "for":
        del rest[0]
    if rest[1:] and rest[1].lower() in ("turn", "turns"):
        del rest[1]
    counted = len(rest) == 1 and whole(rest[0].lstrip("-")) is not None
    botched = first.isupper() and (len(rest) < 2 or any(map(str.isdigit, "".join(rest))))
    return (word, " ".join(rest)) if counted or botched else None


def enrolment(line: str) -> str | None:
    """The name on an ENROL line, which may be empty. "Enrol me, please" is talk."""
    if "enrol" not in narrow(line[:40]).lower():
        return None
    line = tidy(line[:300])
    words = tokens(line)
    if not words or narrow(words[0].text).upper().rstrip(":") not in ("ENROL", "ENROLL"):
        return None
    name = rest_of(line, words[1:])
    is_name = not (name[:1].islower() and words[2:]) and not name.endswith((".", "?", "!"))
    return name if words[0].text.isupper() or (is_name and name.lower() != "me") else None


def _login(found: ClassifiedLine, line: str, *, figures: bool, run_on: bool) -> ClassifiedLine:
    """Tells `PLAYER 2 secret` from `PLAYR 2 secret`, and from "Player 2 owes me a beer"."""
    words = found.words
    player = whole(words[1].text) if found.word == "PLAYER" and words[1:] else None
    if player is not None and (len(words) <= 3 or (found.in_capitals and not run_on)):
        after = line[words[1].end :].strip(" \t,;")
        kept = f"PLAYER {player}" + (f" {passwords.BLANK}" if after else "")
        return ClassifiedLine("player", words, kept, player, rest_of(line, words[2:]))
    terse = len(words) <= 3 and (figures or found.word.startswith("PLAYER"))
    if not line.startswith(">") and (found.in_capitals or terse or (figures and run_on)):
        return found._replace(kind="mistyped", value=words[2].text if len(words) == 3 else "")
    return found


@lru_cache(maxsize=16)  # a line is put to several tests in a row
def _split(start: str) -> list[str]:
    line = as_meant(start)
    return [] if is_remark(line) else [token.text for token in tokens(without_at(line))]


def _words(line: str) -> list[str]:
    return _split(line[:200])


def is_player_line(line: str) -> bool:
    if "player" not in narrow(line[:60]).lower() or line.lstrip().startswith("; "):
        return False
    return _PLAYER.match(as_meant(line[:200])) is not None


def is_comment(line: str) -> bool:
    start = narrow(line.lstrip()[:200])
    return start.startswith("#") or (is_remark(start) and not is_player_line(start))


def has_order_word(line: str) -> bool:
    words = _words(line)
    return bool(words) and is_order_word(words[0])


def has_known_word(line: str) -> bool:
    words = _words(line)
    if _notify(line):
        return True
    return bool(words) and (is_order_word(words[0]) or words[0].upper() in KEYWORDS + REQUESTS)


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
    words = _words(line.replace("*", " ").lstrip(" ;"))
    return is_order(line) or any(
        is_order_word(word) and _ID.fullmatch(after) for word, after in pairwise(words)
    )


def is_sentence(line: str) -> bool:
    """Whether a line that is no order reads as talk, rather than as a botched one."""
    words = _words(line)
    ends = line.rstrip().endswith(("?", "!", "。", "？", "！"))
    if names_an_id(line):  # "Is 1002 an ally of mine?", but not "TRUDGE 1002 W W."
        stops = line.rstrip().endswith(".") and not (words[0].isupper() and words[0][1:])
        return len(words) > 3 and (ends or stops) and not is_order(line)
    run_together = bool(words) and is_order_word(words[0].rstrip("0123456789/"))  # "MOVE1001 1 E"
    return ends or (len(words) > 2 and not (run_together and words[0][-1].isdigit()))


def is_plea(line: str) -> bool:
    return _PLEA.search(line[:200]) is not None and not names_an_id(line)


def is_short_remark(line: str) -> bool:
    """ "Help" or "Report missing", but not "TRUDGE on", "mvoe it" or "iron all"."""
    if not _TWO_WORDS.fullmatch(line[:200]) or is_plea(line):
        return is_plea(line)
    first, second = _words(line.rstrip("."))
    is_word = first == "I" or not (first.isupper() or _is_slip(first.upper()))
    return is_word and not _ORDERS_END.fullmatch(second)


def is_small_talk(line: str) -> bool:
    """ "Game on!" or "Turn 3 was fun", which the order language would take for a heading."""
    match _words(line):
        case ["Game" | "game", *_, last]:
            return last.endswith((".", "!", "?"))
        case ["Turn" | "turn", *_]:
            return not is_heading(line)
    return False


def _notify(line: str) -> ClassifiedLine | None:
    """A mail program puts a long URL on a line of its own, so that is a NOTIFY too."""
    if asked := _NOTIFY.match(line):
        word, url = "NOTIFY", asked[1]
    elif alone := passwords.CHANNEL.match(line.strip().lstrip("<")):
        word, url = "notify", alone[0]
    else:
        return None
    kept = f"NOTIFY {passwords.BLANK}"
    return ClassifiedLine("request", tokens(word), kept, value=url.strip("<>\"'."))


def is_heading(line: str) -> bool:
    """A line of the order file that is no order, but not "Game on!" or "Address: 1 High St"."""
    match [word.upper() for word in _words(line)]:
        case ["END" | "RESEND"] | ["PASSWORD", _]:
            return True
        case ["NOTIFY", *_]:
            return _notify(line) is not None
        case ["ADDRESS", address]:
            return "@" in address
        case ["TURN", _]:
            return names_an_id(line)
    return is_player_line(line) or _club_request(_words(line)[:20]) is not None


@lru_cache(maxsize=1024)
def _is_slip(word: str) -> bool:
    """Whether swapping two neighbouring letters, or dropping one, gives an order word."""
    if not 4 <= len(word) <= 12:
        return False
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    dropped = (word[:n] + word[n + 1 :] for n in range(len(word)))
    return any(map(is_order_word, [*swapped, *dropped]))
