"""Tables whose cells wrap, and which break across pages with their headers."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from legends.pdf.kit.column_setter import ColumnSetter
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import LEADING, NAVY, RULE, SMALL, TINT, Colour, Styled, rgb
from legends.present.blocks import Band, Cell, Column

__all__ = ["Band", "Column"]

PrintableRow = Sequence[Cell | Styled]

_PAD = 4.0  # beside a cell's text


class SetRow(NamedTuple):
    columns: list[list[str]]  # the operators for each line of each cell
    height: float


def table(
    sheet: Sheet,
    columns: Sequence[Column],
    rows: Iterable[PrintableRow | Band],
    size: float = SMALL,
) -> None:
    """Columns without titles make a table without a header."""
    TableSetter(sheet, columns, size).draw(rows)


class TableSetter:
    def __init__(
        self, sheet: Sheet, columns: Sequence[Column], size: float = SMALL, gap: float = 1.6
    ) -> None:
        """`gap` is left above and below each row's text."""
        self.sheet, self.size, self.step, self.gap = sheet, size, size * LEADING, gap
        self._right = f"{sheet.width:.2f}"
        widths = self._widths(columns)
        self._setters = [
            ColumnSetter(
                sheet.pen.letterings, size, gap, left + _PAD, width - 2 * _PAD, column.align
            )
            for column, width, left in zip(
                columns, widths, accumulate(widths, initial=0), strict=False
            )
        ]
        titles = [Styled(column.title, "bold", NAVY) for column in columns]
        self._titles = self.set(titles) if any(column.title for column in columns) else None

    def draw(self, rows: Iterable[PrintableRow | Band]) -> None:
        """A band with no row under it is left out."""
        sheet, started = self.sheet, False
        band, fresh = "", False
        for row in rows:
            if isinstance(row, Band):
                band, fresh = row.words, True
                continue
            content = self.set(row)
            # A band stays with its first row, and a row stays whole unless it is very tall.
            wanted = min(content.height, 16 * self.step) + fresh * 2 * self.step
            if not started or sheet.room < wanted:
                sheet.need(wanted + (0 if started else 3 * self.step))
                self.header(continued=started)
                started = True
                if band and not fresh:
                    self._band(f"{band}, continued")
            if fresh:
                self._band(band)
                fresh = False
            self.put(content)
        sheet.space(5)

    def header(self, continued: bool) -> None:
        if titles := self._titles:
            self.sheet.pen.rect((0, self.sheet.y, self.sheet.width, titles.height), TINT)
            self._print(titles.columns, 0, titles.height, NAVY)

    def set(self, row: PrintableRow) -> SetRow:
        """Breaks each cell into lines."""
        columns = [
            setter.set(cell) if isinstance(cell, list) else setter[cell]
            for cell, setter in zip(row, self._setters, strict=True)
        ]
        return SetRow(columns, (max(map(len, columns)) or 1) * self.step + 2 * self.gap)

    def put(self, row: SetRow, rule: Colour | None = RULE) -> None:
        """Prints a row, splitting it between pages where it must."""
        sheet, (columns, height), printed = self.sheet, row, 0.0
        while height - printed > sheet.room:
            count = int((sheet.room - 2 * self.gap) / self.step)
            if count > 1:
                self._print([column[:count] for column in columns], printed, sheet.room, None)
                columns = [column[count:] for column in columns]
                printed += count * self.step
            sheet.new_page()
            self.header(continued=True)
        self._print(columns, printed, height - printed, rule)

    def _widths(self, columns: Sequence[Column]) -> list[float]:
        """By their shares, but the widest gives way so that no word of a title is broken."""
        measure, unit = self.sheet.pen.measure, self.sheet.width / sum(c.share for c in columns)
        widths = [
            max(
                [
                    column.share * unit,
                    *(measure(w, self.size, "bold") + 2 * _PAD + 0.1 for w in column.title.split()),
                ]
            )
            for column in columns
        ]
        widths[widths.index(max(widths))] -= sum(widths) - self.sheet.width
        return widths

    def _print(
        self, columns: list[list[str]], above: float, height: float, rule: Colour | None
    ) -> None:
        """`above` is how much of the row stands on earlier pages."""
        sheet = self.sheet
        text = " ".join(chain.from_iterable(columns))
        marks = sheet.pen.marks
        marks.append(f"q 1 0 0 1 0 {sheet.y - above:.2f} cm BT {text} ET Q")
        sheet.y += height
        if rule:
            y = f"{sheet.y:.2f}"
            marks.append(f"{rgb(rule)} RG .4 w 0 {y} m {self._right} {y} l S")

    def _band(self, words: str) -> None:
        sheet = self.sheet
        sheet.y += 3
        sheet.paragraph(Styled(words, "bold", NAVY), self.size, indent=_PAD, after=self.gap)
        sheet.pen.line([(0, sheet.y), (sheet.width, sheet.y)], RULE, 0.4)
