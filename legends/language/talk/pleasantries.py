"""The lines that people write round their orders in a mail: greetings, farewells and signatures."""

import re
from collections.abc import Sequence

from legends.common.prose import listing
from legends.language.line_kinds import is_plea
from legends.language.sections import GONE, paragraphs_of

_RULE = re.compile(r"\s*(?:[-_=*~\u2010-\u2015\u2500]\s*){2,}|\s*[\u2013\u2014]\s*")
_SENT_FROM = (
    r"sent (?:from|with|via|using) |get outlook for |envoyé de |von meinem |enviado d"
    r"|inviato da |verzonden |sendt fra |skickat från |отправлено "
)
_DEVICE = re.compile(rf"(?=.{{0,60}}$)(?:{_SENT_FROM})", re.IGNORECASE)
_CARD = re.compile(
    r"(?:tel|phone|mobile?|mob|cell|fax|e-?mail|[tme])\b\W{1,4}(?:\d[\d ().-]{6}|\S+@)"
    r"|\+\d[\d ().-]{8,}$|[^\s@]{1,64}@\S{1,100}$"
    r"|this (?:e-?mail|message)\b.{0,60}\b(?:confidential|intended)",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(?:(?:hi|hello|hey|dear|hallo|bonjour|hola|ciao|good (?:morning|evening))\b(?: \w+){0,2}\W*)?"
    r"(?:(?:here (?:is|are)|please find|see) )?(?:(?:my|the|our) )?"
    r"(?:(?:orders|week|turn|moves)(?: for (?:turn \d+|this (?:week|turn)))? ?)?"
    r"(?:(?:are |is )?(?:attached|below|follow))?[.,:!]*",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    rf"(?:{_SENT_FROM}"
    r"|(?:viele|liebe|beste|mit freundlichen) grü|cordialement|saludos|cordiali saluti"
    r"|met vriendelijke groet|med v[eä]nlig h|с уважением"
    r"|(?:(?:many |best |kind |warm |all the )?(?:thanks|thank you|regards|wishes|best|cheers)"
    r"|yours|sincerely|thx|bye|good luck)\b)",
    re.IGNORECASE,
)


def is_rule(line: str) -> bool:
    """A row of dashes or the like."""
    return _RULE.fullmatch(line[:200]) is not None


def is_farewell(line: str) -> bool:
    return _FAREWELL.match(line.strip()) is not None


def signature_start(lines: Sequence[str]) -> int:
    """Where a letter's signature begins, or its length if it has none."""
    for at, line in enumerate(lines):
        is_card = _CARD.match(line.strip()) is not None
        if line.rstrip() in ("--", "__") or is_rule(line) or is_card or _DEVICE.match(line.strip()):
            return _above_a_name(lines, at) if is_card else at
        has_words_above = any(map(str.strip, lines[max(0, at - 3) : at]))
        if has_words_above and _is_only_a_farewell(line) and _is_card(lines[at + 1 : at + 12]):
            return at
    return len(lines)


def worth_telling(lines: Sequence[str], has_orders: bool = True) -> str:
    """The talk as one text, or nothing if it is only greetings, farewells and a name."""
    lines = lines[: lines.index("-- ")] if "-- " in lines else lines
    lines = [line for line in lines if line != GONE and not _DEVICE.match(line.strip())]
    signed = next((at for at, line in enumerate(lines) if _is_only_a_farewell(line)), len(lines))
    said = (
        line
        for at, line in enumerate(lines)
        if line.strip() and not _is_pleasantry(line) and (at < signed or not _is_card([line]))
    )
    first = next(filter(str.strip, lines[:signed]), "")
    is_all = not has_orders and not is_greeting(first)  # "Help" is no one's name
    return paragraphs_of(lines) if is_all or any(said) else ""


def is_greeting(line: str) -> bool:
    return _GREETING.fullmatch(line.strip()) is not None


def lines_were(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]} was"
    more = [f"{len(numbers) - 10:,} more"] if len(numbers) > 10 else []
    return f"lines {listing([*map(str, numbers[:10]), *more])} were"


def _is_only_a_farewell(line: str) -> bool:
    """ "Thanks, Ann", but not "Thanks for the horses"."""
    found = _FAREWELL.match(line.strip())
    rest = line.strip()[found.end() :].split() if found else []
    return bool(found) and len(rest) <= 3 and not any(word[0].islower() for word in rest[1:])


def _is_card(lines: Sequence[str]) -> bool:
    """Whether these are a name, a title or a telephone number, and no sentence."""
    texts = [line.strip() for line in lines if line.strip()]
    return not any(
        text.endswith(("?", "？"))
        or text.upper().startswith(("PS", "P.S"))
        or sum(word.islower() and word.isalpha() for word in text.split()) > 2
        for text in texts[:3]
    )


def _above_a_name(lines: Sequence[str], at: int) -> int:
    """A telephone number or an address ends the short paragraph that names its owner."""
    start = next((n for n in range(at, max(at - 5, 0), -1) if not lines[n - 1].strip()), at)
    return start if _is_card(lines[start:at]) else at


def _is_pleasantry(line: str) -> bool:
    text = line.strip()
    if is_plea(text) and not is_farewell(text):
        return False
    is_name = len(text.split()) <= 2 and text.istitle() and text[-1].isalpha()
    return is_name or is_greeting(text) or is_rule(text) or _is_only_a_farewell(text)
