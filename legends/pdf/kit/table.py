"""Tables whose cells wrap, and which break across columns and pages with their headers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate

from msgspec.structs import replace

from legends.pdf.kit.column_setter import ColumnSetter
from legends.pdf.kit.columns import Slug, column_width, pour
from legends.pdf.kit.fitting import PAD, PrintableRow, by_contents, by_shares, insets
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import LEADING, NAVY, RULE, SMALL, TINT, Colour, Styled, rgb
from legends.present.blocks import Band, Column, Layout

__all__ = ["Band", "Column"]

_WHOLE = 12  # a row of up to so many lines is never split
_SHORT = 60.0  # nor is a table of under so many points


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
        count, widths = by_contents(sheet, columns, body, size)
    else:
        count = 2 if layout == "log" else 1
        widths = by_shares(sheet, columns, size, column_width(sheet, count))
    setter = TableSetter(sheet, columns, widths, size, layout)
    slugs = list(setter.slugs(rows))
    if count == 1 and sum(slug.height for slug in slugs) < _SHORT:
        slugs = [replace(slug, keep=True) for slug in slugs]
    pour(sheet, slugs, count, setter.head())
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
        letterings, top = sheet.pen.letterings, gap - 0.3
        self._setters = [
            ColumnSetter(
                letterings, size, top, left + PAD + inset, width - 2 * PAD - inset, column.align
            )
            for column, width, left, inset in zip(
                columns, widths, accumulate(widths, initial=0), insets(columns), strict=False
            )
        ]
        self._bands = ColumnSetter(letterings, size, top + 1.5, PAD, self._width - 2 * PAD, "left")

    def head(self) -> Slug | None:
        if not any(column.title for column in self._columns):
            return None
        [cells] = self._set([[Styled(column.title, "bold", NAVY) for column in self._columns]])
        height = (1 + max(cell.count("\n") for cell in cells)) * self._step + 2 * self._gap
        tint = f"{rgb(TINT)} rg 0 0 {self._width:.2f} {height:.2f} re f"
        return Slug(height, f"{tint} {self._marks(cells, height, NAVY)}")

    def slugs(self, rows: Sequence[PrintableRow | Band]) -> Iterator[Slug]:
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
                yield Slug(single, f"BT {text}{end}", False, resume)
            elif (count := 1 + max([cell.count("\n") for cell in cells])) <= _WHOLE:
                height = count * self._step + 2 * self._gap
                yield Slug(height, self._marks(cells, height, self._rule), False, resume)
            else:
                yield from self._line_by_line([cell.split("\n") for cell in cells], count, resume)

    def _line_by_line(
        self, lines: list[list[str]], count: int, resume: Callable[[], Slug] | None
    ) -> Iterator[Slug]:
        for index in range(count):
            above, is_last = index * self._step, index == count - 1
            height = self._step + 2 * self._gap * is_last
            parts = (cell[index] for cell in lines if index < len(cell))
            marks = self._marks(parts, above + height, self._rule if is_last else None)
            yield Slug(height, f"1 0 0 1 0 {-above:.2f} cm {marks}", not index, resume)

    def _set(self, rows: Sequence[PrintableRow]) -> Iterator[tuple[str, ...]]:
        """The operators for each cell of each row. A column at a time is far quicker."""
        columns = zip(self._setters, zip(*rows, strict=True), strict=bool(rows))
        done = [setter.cells(cells, run_on=self._runs_on) for setter, cells in columns]
        return zip(*done, strict=True)

    def _band(self, words: str) -> Slug:
        [text] = self._bands.cells([Styled(words, "bold", NAVY)])
        height = (1 + text.count("\n")) * self._step + 2 * self._gap + 1.5
        return Slug(height, self._marks([text], height, RULE), keep=True)

    def _marks(self, cells: Iterable[str], height: float, rule: Colour | None) -> str:
        return f"BT {' '.join(cells)}{self._end(height, rule)}"

    def _end(self, height: float, rule: Colour | None) -> str:
        return _ruled(rule, height, self._width) if rule else " ET"


@lru_cache(maxsize=256)
def _ruled(colour: Colour, level: float, width: float) -> str:
    return f" ET {rgb(colour)} RG .3 w 0 {level:.1f} m {width:.1f} {level:.1f} l S"
