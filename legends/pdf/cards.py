"""The cards on which forces are set out, two abreast."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from legends.pdf.kit.column_setter import ColumnSetter, Entry
from legends.pdf.kit.columns import Strip, column_width, pour
from legends.pdf.kit.lettering import Measured
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import LEADING, NAVY, SMALL, TINT, Styled
from legends.present.blocks import Card, CardRow

_TITLE, _BAR, _INSET, _BELOW = 9.5, 12.0, 4.0, 3.0
_STEP = SMALL * LEADING
_WHOLE = 16  # a card of up to so many lines is never split


def draw_cards(sheet: Sheet, cards: Iterable[Card]) -> None:
    setter = _CardSetter(sheet)
    pour(sheet, [strip for card in cards for strip in setter.strips(card)], 2)


class _CardSetter:
    def __init__(self, sheet: Sheet) -> None:
        self._pen, self._width = sheet.pen, column_width(sheet, 2)
        self._text = ColumnSetter(self._pen.fallback, SMALL, 0, 1, self._width - 1, "left")
        self._entries = cache(partial(_entry, self._text))  # forces have many rows in common

    def strips(self, card: Card) -> Iterator[Strip]:
        bar = self._bar(card.title, card.about)
        lines: list[str] = []
        for group in card.groups:
            self._text.add(map(self._entries, group), lines)
        if len(lines) <= _WHOLE:
            marks = f"{bar.marks} 1 0 0 1 0 {bar.height:.2f} cm BT {' '.join(lines)} ET"
            yield Strip(bar.height + len(lines) * _STEP + _BELOW, marks, bookmark=card.title)
            return
        yield replace(bar, bookmark=card.title)
        resume = partial(self._bar, card.title, "continued")
        for index, line in enumerate(lines):
            after = len(lines) - index - 1
            marks = f"1 0 0 1 0 {-index * _STEP:.2f} cm BT {line} ET"
            yield Strip(_STEP + _BELOW * (not after), marks, index < 3 or 0 < after < 3, resume)

    def _bar(self, title: str, about: str) -> Strip:
        pen, room = self._pen.blank(), self._width - 2 * _INSET
        beside = pen.measure(title, _TITLE, "bold") + pen.measure(about) < room - 4
        names = (title,) if beside else pen.wrap(title, room, _TITLE, "bold")
        below = () if beside else pen.wrap(about, room)
        height = _BAR + 11 * (len(names) - 1) + _STEP * len(below)
        pen.paint(f"0 0 {self._width:.2f} {height:.2f} re", TINT)
        for index, line in enumerate(names):
            pen.text(_INSET, 9.4 + 11 * index, line, _TITLE, "bold", NAVY)
        if beside:
            pen.text(self._width - _INSET, 9.4, about, align="right")
        for index, line in enumerate(below):
            pen.text(_INSET, 8.6 + 11 * len(names) + _STEP * index, line)
        return Strip(height + 1, " ".join(pen.marks), keep=True)


def _entry(text: ColumnSetter, row: CardRow) -> tuple[Entry, Measured]:
    label, figure, words = row
    entry = _label(label) if isinstance(label, str) else label, figure, words
    return entry, text.measure(entry)


@lru_cache(maxsize=64)
def _label(words: str) -> Styled:
    return Styled(words + ":" * words[-1:].isdigit(), "bold", NAVY)
