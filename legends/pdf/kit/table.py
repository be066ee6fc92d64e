"""Tables whose cells wrap, and which break across columns and pages with their headers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from msgspec.structs import replace

from legends.pdf.kit.column_setter import ColumnSetter, passages
from legends.pdf.kit.columns import Strip, column_width, pour
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import LEADING, NAVY, RULE, SMALL, TINT, Colour, Styled, rgb, styled
from legends.present.blocks import Band, Cell, Column, Layout

_WHOLE = 12  # a row of up to so many lines is never split
_SHORT = 60.0  # nor is a table of under so many points
PrintableRow = Sequence[Cell | Styled]

_PAD = 2.5  # beside a cell's text
_MOST_ABREAST = 4
_UNBROKEN = 0.8  # the share of the widest column's cells that must keep to one line
_FEW = 16  # in a table of fewer rows, all must


def table(
    sheet: Sheet,
    columns: Sequence[Column],
    rows: Iterable[PrintableRow | Band],
    size: float = SMALL,
    layout: Layout = "wide",
) -> None:
    """Columns without titles make a table without a header."""
    rows = list(rows)
    if not (body := [row for row in rows if not isinstance(row, Band)]):
        return
    if layout == "fitted":
        count, widths = _by_contents(sheet, columns, body, size)
    else:
        count = 2 if layout == "log" else 1
        widths = by_shares(sheet, columns, size, column_width(sheet, count))
    setter = TableSetter(sheet, columns, widths, size, layout)
    strips = list(setter.strips(rows))
    if count == 1 and sum(strip.height for strip in strips) < _SHORT:
        strips = [replace(strip, keep=True) for strip in strips]
    pour(sheet, strips, count, setter.head())
    sheet.space(4)


class TableSetter:
    def __init__(
        self,
        sheet: Sheet,
        columns: Sequence[Column],
        widths: Sequence[float],
        size: float,
        layout: Layout,
    ) -> None:
        self._columns, self._step, self._width = columns, size * LEADING, sum(widths)
        self._runs_on = layout in ("prose", "log")
        self._gap = gap = 0.2 if layout == "log" else 0.8  # above and below a row's text
        self._rule = None if layout == "log" else RULE
        fallback, top = sheet.pen.fallback, gap - 0.3
        self._setters = [
            ColumnSetter(
                fallback, size, top, left + _PAD + inset, width - 2 * _PAD - inset, column.align
            )
            for column, width, left, inset in zip(
                columns, widths, accumulate(widths, initial=0), _insets(columns), strict=False
            )
        ]
        self._bands = ColumnSetter(fallback, size, top + 1.5, _PAD, self._width - 2 * _PAD, "left")

    def head(self) -> Strip | None:
        if not any(column.title for column in self._columns):
            return None
        [cells] = self._set([[Styled(column.title, "bold", NAVY) for column in self._columns]])
        height = (1 + max(cell.count("\n") for cell in cells)) * self._step + 2 * self._gap
        tint = f"{rgb(TINT)} rg 0 0 {self._width:.2f} {height:.2f} re f"
        return Strip(height, f"{tint} {self._marks(cells, height, NAVY)}")

    def strips(self, rows: Sequence[PrintableRow | Band]) -> Iterator[Strip]:
        """A band stays with its first row, and is left out if it has none."""
        band = resume = None
        body = self._set([row for row in rows if not isinstance(row, Band)])
        single = self._step + 2 * self._gap
        end = self._end(single, self._rule)
        for row in rows:
            if isinstance(row, Band):
                band, resume = self._band(row.words), partial(self._band, f"{row.words}, continued")
                continue
            if band:
                yield band
                band = None
            text = " ".join(cells := next(body))
            if "\n" not in text:
                yield Strip(single, f"BT {text}{end}", False, resume)
            elif (count := 1 + max([cell.count("\n") for cell in cells])) <= _WHOLE:
                height = count * self._step + 2 * self._gap
                yield Strip(height, self._marks(cells, height, self._rule), False, resume)
            else:
                yield from self._line_by_line([cell.split("\n") for cell in cells], count, resume)

    def _line_by_line(
        self, lines: list[list[str]], count: int, resume: Callable[[], Strip] | None
    ) -> Iterator[Strip]:
        for index in range(count):
            above, is_last = index * self._step, index == count - 1
            height = self._step + 2 * self._gap * is_last
            parts = (cell[index] for cell in lines if index < len(cell))
            marks = self._marks(parts, above + height, self._rule if is_last else None)
            yield Strip(height, f"1 0 0 1 0 {-above:.2f} cm {marks}", not index, resume)

    def _set(self, rows: Sequence[PrintableRow]) -> Iterator[tuple[str, ...]]:
        """The operators for each cell of each row. A column at a time is far quicker."""
        columns = zip(self._setters, zip(*rows, strict=True), strict=bool(rows))
        done = [setter.cells(cells, run_on=self._runs_on) for setter, cells in columns]
        return zip(*done, strict=True)

    def _band(self, words: str) -> Strip:
        [text] = self._bands.cells([Styled(words, "bold", NAVY)])
        height = (1 + text.count("\n")) * self._step + 2 * self._gap + 1.5
        return Strip(height, self._marks([text], height, RULE), keep=True)

    def _marks(self, cells: Iterable[str], height: float, rule: Colour | None) -> str:
        return f"BT {' '.join(cells)}{self._end(height, rule)}"

    def _end(self, height: float, rule: Colour | None) -> str:
        return _ruled(rule, height, self._width) if rule else " ET"


@lru_cache(maxsize=256)
def _ruled(colour: Colour, level: float, width: float) -> str:
    return f" ET {rgb(colour)} RG .3 w 0 {level:.1f} m {width:.1f} {level:.1f} l S"


def _insets(columns: Sequence[Column]) -> list[float]:
    """Words that follow a column of figures stand further off."""
    pairs = pairwise(column.align for column in columns)
    return [0, *(3.5 * (pair == ("right", "left")) for pair in pairs)]


def by_shares(sheet: Sheet, columns: Sequence[Column], size: float, width: float) -> list[float]:
    """The widest gives way, so that no word of a title is broken."""
    measure, unit = sheet.pen.measure, width / sum(column.share for column in columns)
    widths = []
    for column, inset in zip(columns, _insets(columns), strict=True):
        word = max((measure(each, size, "bold") for each in column.title.split()), default=0)
        widths.append(max(column.share * unit, word + inset + 2 * _PAD + 0.1))
    widths[widths.index(max(widths))] -= sum(widths) - width
    return widths


def _by_contents(
    sheet: Sheet, columns: Sequence[Column], rows: Sequence[PrintableRow], size: float
) -> tuple[int, list[float]]:
    """As many abreast as leave nearly every row on one line."""
    known, most = passages(sheet.pen.fallback, size), sheet.width

    def wide(cells: Iterable[Cell | Styled]) -> list[float]:
        return [
            max([known[part][0] for part in cell], default=0)
            if isinstance(cell, list)
            else known[cell][0]
            for cell in cells
        ]

    titles = wide([Styled(column.title, "bold") for column in columns])
    cells = [wide(column) for column in zip(*rows, strict=True)]
    margins = [inset + 2 * _PAD + 0.1 for inset in _insets(columns)]
    wanted = [
        min(most, max(title, *column)) + margin
        for title, column, margin in zip(titles, cells, margins, strict=True)
    ]
    widest = wanted.index(max(wanted))
    usual = sorted(cells[widest])[-1 if len(rows) < _FEW else int(len(rows) * _UNBROKEN)]
    long = [row[widest] for row, width in zip(rows, cells[widest], strict=True) if width > usual]
    parts = [styled(part) for cell in long for part in (cell if isinstance(cell, list) else [cell])]
    words = {Styled(word, face) for text, face, _ in parts for word in text.split()}
    least = min(most, max(titles[widest], usual, *wide(words))) + margins[widest]
    for count in range(max(1, min(_MOST_ABREAST, len(rows) // 2)), 0, -1):
        spare = column_width(sheet, count) - sum(wanted)
        if spare >= 0:
            return count, [width + spare / len(wanted) for width in wanted]
        if wanted[widest] + spare >= (least if count > 1 else min(least, sheet.width / 3)):
            wanted[widest] += spare
            return count, wanted
    return 1, by_shares(sheet, columns, size, sheet.width)
