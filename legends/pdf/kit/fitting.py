"""Chooses the widths of a table's columns, and how many of the table stand abreast."""

from collections.abc import Sequence

from legends.pdf.kit.columns import column_width
from legends.pdf.kit.passages import passages
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import Styled
from legends.present.blocks import Cell, Column

PrintableRow = Sequence[Cell | Styled]

PAD = 2.5  # beside a cell's text
_MOST_ABREAST = 4
_UNBROKEN = 0.8  # the share of the widest column's cells that must keep to one line


def by_shares(sheet: Sheet, columns: Sequence[Column], size: float, width: float) -> list[float]:
    """The widest gives way, so that no word of a title is broken."""
    measure, unit = sheet.pen.measure, width / sum(column.share for column in columns)
    widths = [
        max([c.share * unit, *(measure(w, size, "bold") + 2 * PAD + 0.1 for w in c.title.split())])
        for c in columns
    ]
    widths[widths.index(max(widths))] -= sum(widths) - width
    return widths


def by_contents(
    sheet: Sheet, columns: Sequence[Column], rows: Sequence[PrintableRow], size: float
) -> tuple[int, list[float]]:
    """As many abreast as leave nearly every row on one line."""
    known = passages(sheet.pen.letterings.fallback, size)

    def wide(cell: Cell | Styled) -> float:
        if isinstance(cell, list):
            return max(map(wide, cell), default=0)
        return min(known[cell][0], sheet.width) + 2 * PAD + 0.1

    titles = [wide(Styled(column.title, "bold")) for column in columns]
    cells = [sorted(map(wide, column)) for column in zip(*rows, strict=True)]
    wanted = [max(title, column[-1]) for title, column in zip(titles, cells, strict=True)]
    widest = wanted.index(max(wanted))
    least = max(titles[widest], cells[widest][int(len(rows) * _UNBROKEN)])
    for count in range(max(1, min(_MOST_ABREAST, len(rows) // 2)), 0, -1):
        spare = column_width(sheet, count) - sum(wanted)
        if spare >= 0:
            return count, [width + spare / len(wanted) for width in wanted]
        if wanted[widest] + spare >= (least if count > 1 else min(least, sheet.width / 3)):
            wanted[widest] += spare
            return count, wanted
    return 1, by_shares(sheet, columns, size, sheet.width)
