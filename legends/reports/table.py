"""Tables whose cells wrap, and which break across pages with their headers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from legends.reports.sheet import Sheet
from legends.reports.style import INK, LEADING, NAVY, RULE, SMALL, TINT, Align, Colour, Face, Text

Cell = str | Text | list[str | Text]  # a list is set as paragraphs, one under another
Row = Sequence[Cell]
_Lines = list[list[tuple[str, Face, Colour]]]  # by column

_PAD = 4.0  # beside a cell's text


class Column(NamedTuple):
    title: str
    share: float  # of the page's width, against the other columns' shares
    align: Align = "left"


class Band(NamedTuple):
    """A row that spans the table, and heads the rows under it."""

    words: str


def table(
    sheet: Sheet, columns: Sequence[Column], rows: Iterable[Row | Band], size: float = SMALL
) -> None:
    """Columns without titles make a table without a header."""
    Table(sheet, columns, size).draw(rows)


class Table:
    def __init__(
        self, sheet: Sheet, columns: Sequence[Column], size: float = SMALL, gap: float = 1.6
    ) -> None:
        """`gap` is left above and below each row's text."""
        self.sheet, self.size, self.step, self._gap = sheet, size, size * LEADING, gap
        self._titles = [Text(column.title, "bold", NAVY) for column in columns]
        self._places: list[tuple[float, Align]] = []
        self._rooms: list[float] = []
        x = 0.0
        for (_, _, align), width in zip(columns, self._widths(columns), strict=True):
            offset = {"left": _PAD, "centre": width / 2, "right": width - _PAD}[align]
            self._places.append((x + offset, align))
            self._rooms.append(width - 2 * _PAD)
            x += width

    def draw(self, rows: Iterable[Row | Band]) -> None:
        started, band = False, None
        for row in rows:
            lines = None if isinstance(row, Band) else self.set(row)
            # A band stays with a row, and a row stays whole unless it is very tall.
            wanted = 3.5 * self.step if lines is None else min(self.height(lines), 16 * self.step)
            if not started or wanted > self.sheet.room:
                self.sheet.need(wanted + (3 * self.step if not started else 0))
                self.header(continued=started)
                started = True
                if band and lines is not None:
                    self._band(f"{band}, continued")
            if isinstance(row, Band):
                self._band(band := row.words)
            elif lines is not None:
                self.put(lines)
        self.sheet.space(5)

    def header(self, continued: bool) -> None:
        if any(title.words for title in self._titles):
            sheet, lines = self.sheet, self.set(self._titles)
            sheet.pen.rect((0, sheet.y, sheet.width, self.height(lines)), TINT)
            self._print(lines)
            self._end_row(self.height(lines), NAVY)

    def set(self, row: Row) -> _Lines:
        """Breaks each cell into lines."""
        letterings, size = self.sheet.pen.letterings, self.size
        wrap = letterings["regular"].face.wrap
        columns: _Lines = []
        for cell, room in zip(row, self._rooms, strict=True):
            lines: list[tuple[str, Face, Colour]] = []
            for text in cell if isinstance(cell, list) else (cell,):
                if not isinstance(text, str):
                    words, face, colour = text
                    for line in letterings[face].face.wrap(words, size, room):
                        lines.append((line, face, colour))
                elif text:
                    for line in wrap(text, size, room):
                        lines.append((line, "regular", INK))
            columns.append(lines)
        return columns

    def height(self, lines: _Lines) -> float:
        return max(1, *map(len, lines)) * self.step + 2 * self._gap

    def put(self, lines: _Lines, rule: Colour | None = RULE) -> None:
        """Prints a row, splitting it between pages where it must."""
        while (height := self.height(lines)) > self.sheet.room:
            count = int((self.sheet.room - 2 * self._gap) / self.step)
            if count > 1:
                self._print([column[:count] for column in lines])
                self._end_row(self.sheet.room, None)
                lines = [column[count:] for column in lines]
            self.sheet.new_page()
            self.header(continued=True)
        self._print(lines)
        self._end_row(height, rule)

    def _widths(self, columns: Sequence[Column]) -> list[float]:
        """By their shares, but the widest gives way so that no word of a title is broken."""
        measure, unit = self.sheet.pen.measure, self.sheet.width / sum(c.share for c in columns)
        widths = [
            max(
                [
                    share * unit,
                    *(measure(w, self.size, "bold") + 2 * _PAD + 0.1 for w in title.split()),
                ]
            )
            for title, share, _ in columns
        ]
        widths[widths.index(max(widths))] -= sum(widths) - self.sheet.width
        return widths

    def _print(self, lines: _Lines) -> None:
        sheet, size, step = self.sheet, self.size, self.step
        text = sheet.pen.text
        top = sheet.y + self._gap + size
        for (x, align), column in zip(self._places, lines, strict=True):
            y = top
            for words, face, colour in column:
                text(x, y, words, size, face, colour, align)
                y += step

    def _end_row(self, height: float, rule: Colour | None) -> None:
        sheet = self.sheet
        sheet.y += height
        if rule:
            sheet.pen.paint(f"0 {sheet.y:.2f} m {sheet.width:.2f} {sheet.y:.2f} l", None, rule, 0.4)

    def _band(self, words: str) -> None:
        sheet = self.sheet
        sheet.y += 3
        sheet.paragraph(Text(words, "bold", NAVY), self.size, indent=_PAD, after=self._gap)
        sheet.pen.line([(0, sheet.y), (sheet.width, sheet.y)], RULE, 0.4)
