"""Puts figures, lists and suggestions into words, the same way everywhere."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache

from legends.common.nouns import noun

# Zero-width marks and direction overrides: they hide in pasted text and disguise what is printed.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PIECE = re.compile(r".{1,500}[^ ]{0,500}")
_ODD_SPACE = re.compile(r"[^\S\t ]")


def clean(text: str) -> str:
    """One line of text that XML, a PDF and a mail header can all hold."""
    if text.isascii() and text.isprintable():
        return text
    text = _ODD_SPACE.sub(" ", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    # A piece at a time, since normalising a long run of accents takes quadratic time.
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))


def one_line(text: str) -> str:
    """Clean, trimmed, and with single spaces."""
    return " ".join(clean(text).split())


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@lru_cache(maxsize=4096)
def tenths(value: Decimal) -> str:
    """Points and costs: one decimal, or more where the figure needs them."""
    whole, _, fraction = f"{value or abs(value):f}".partition(".")  # -0 is remembered as 0
    return f"{whole}.{fraction.rstrip('0') or '0'}"


@lru_cache(maxsize=4096)
def plain(value: Decimal | int) -> str:
    """A figure without needless decimals: 5, 1.3."""
    return tenths(Decimal(value)).removesuffix(".0")


def several(count: int, one: str, plural: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else plural or one + 's'}"


def listing(parts: Iterable[str], word: str = "and") -> str:
    *first, last = list(parts) or ["nothing"]
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, kind: str) -> str:
    """So many of an item or race: "1 crown", "27 pegasi"."""
    return f"{count:,} {noun(count, kind)}"


def goods(stacks: Mapping[str, int]) -> str:
    """ "200 food and 3 swords"."""
    return listing([counted(count, kind) for kind, count in stacks.items()])


def folk(stacks: Mapping[str, int]) -> str:
    """Races before a noun, as in "3 elf and 20 orc soldiers"."""
    return listing([f"{count:,} {race}" for race, count in stacks.items()])


def nearest(word: str, choices: Iterable[str]) -> str | None:
    spelt = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:40].casefold(), spelt, n=1, cutoff=0.65)
    return spelt[close[0]] if close else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """The cure for a misspelt word: the nearest choice, or else all of them."""
    choices = list(choices)
    near = nearest(word, choices)
    return f"Did you mean {near}?" if near else f"Use {listing(choices, 'or')}."
