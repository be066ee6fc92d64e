"""Finds the words whose letters join or change places, and puts right-to-left words in order."""

import re
from collections.abc import Iterator

# Each is named as in its font's file.
_LETTERS = {
    "Hebrew": "\u0590-\u05ff\ufb1d-\ufb4f",
    "Arabic": "\u0600-\u065f\u066d-\u06ef\u06fa-\u06ff\u0750-\u077f\u0870-\u08ff\ufb50-\ufdff"
    "\ufe70-\ufefc",
    "Armenian": "\u0530-\u058f",
    "Devanagari": "\u0900-\u097f",
    "Bengali": "\u0980-\u09ff",
    "Gurmukhi": "\u0a00-\u0a7f",
    "Gujarati": "\u0a80-\u0aff",
    "Oriya": "\u0b00-\u0b7f",
    "Tamil": "\u0b80-\u0bff",
    "Telugu": "\u0c00-\u0c7f",
    "Kannada": "\u0c80-\u0cff",
    "Malayalam": "\u0d00-\u0d7f",
    "Sinhala": "\u0d80-\u0dff",
    "Thai": "\u0e00-\u0e7f",
    "Lao": "\u0e80-\u0eff",
    "Myanmar": "\u1000-\u109f",
    "Georgian": "\u10a0-\u10ff\u1c90-\u1cbf",
    "Ethiopic": "\u1200-\u139f",
    "Khmer": "\u1780-\u17ff",
}
_ARABIC_FIGURES = "\u0660-\u066c\u06f0-\u06f9"  # which run from left to right
_UNSEEN = "\u200c-\u200f"  # marks that join or part letters, or give a direction
_BACKWARD = _LETTERS["Hebrew"] + _LETTERS["Arabic"]
_MIRRORED = str.maketrans("()[]{}<>«»“”", ")(][}{><»«”“")

_WORD = "|".join(
    [f"(?P<{script}>[{each}{_UNSEEN}]+)" for script, each in _LETTERS.items()]
    + [f"(?P<figures>[{_ARABIC_FIGURES}]+)"]
)
_BACKWARD_WORD = f"[{_BACKWARD}{_UNSEEN}]+"
# The sentence around a name is English. So a name ends at its number in brackets, and takes a
# figure after it only where that cannot belong to the next words.
_BETWEEN = rf"(?:(?!\(\d+\)|[·\ud800-\udfff{_BACKWARD}])[\W\d_])"
_PHRASE = (
    rf"""([(\[{{«“"]?)([{_BACKWARD}](?:{_BETWEEN}*+[{_BACKWARD}])*+)([)\]}}»”"]?)"""
    r"""((?: \d+(?= \(|$|[”"]))?)"""
)
# Plain text has nothing above Cyrillic but punctuation and signs.
may_need_shaping = re.compile("[^\0-\u052f\u2010-\u2bff]").search


def words(text: str) -> Iterator[tuple[str | None, str]]:
    """The text in parts, each with its script if it needs shaping."""
    start = 0
    for word in re.finditer(_WORD, text):
        yield None, text[start : word.start()]
        yield "Arabic" if word.lastgroup == "figures" else word.lastgroup, word[0]
        start = word.end()
    yield None, text[start:]


def is_backward(word: str) -> bool:
    return bool(re.fullmatch(_BACKWARD_WORD, word))


def in_print_order(line: str) -> str:
    """Its words as they stand from left to right. The letters of each stay as they were typed."""
    if re.fullmatch(rf"{_PHRASE}[.!?:,]+", line):  # no English is around it
        return _turned(line)
    return re.sub(_PHRASE, _turned_in_place, line)


def _turned_in_place(phrase: re.Match[str]) -> str:
    """A bracket or quote at either end goes with it only if its partner is within."""
    opening, words, closing, figure = phrase.groups()
    start = "" if _has_partner(opening, words) else opening
    end = "" if _has_partner(closing, words) else closing + figure
    return start + _turned(phrase[0].removeprefix(start).removesuffix(end)) + end


def _has_partner(mark: str, words: str) -> bool:
    if mark == '"':
        return words.count(mark) % 2 == 1
    return not mark or words.count(mark.translate(_MIRRORED)) > words.count(mark)


def _turned(phrase: str) -> str:
    from bidi import get_display  # type: ignore[import-untyped]

    shown = str(get_display(phrase, base_dir="R")).translate(_MIRRORED)
    return re.sub(_BACKWARD_WORD, lambda word: word[0][::-1], shown)
