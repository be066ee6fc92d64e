"""Chooses the widths of a table's columns, and how many of the table stand abreast."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from legends.pdf.kit.columns import column_width
from legends.pdf.kit.passages import passages
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import Styled, styled
from legends.present.blocks import Cell, Column

PrintableRow = Sequence[Cell | Styled]

PAD = 2.5  # beside a cell's text
_MOST_ABREAST = 4
_UNBROKEN = 0.8  # the share of the widest column's cells that must keep to one line
_FEW = 16  # in a table of fewer rows, all must


def insets(columns: Sequence[Column]) -> list[float]:
    """Words that follow a column of figures stand further off."""
    pairs = pairwise(column.align for column in columns)
    return [0, *(3.5 * (pair == ("right", "left")) for pair in pairs)]


def by_shares(sheet: Sheet, columns: Sequence[Column], size: float, width: float) -> list[float]:
    """The widest gives way, so that no word of a title is broken."""
    measure, unit = sheet.pen.measure, width / sum(column.share for column in columns)
    widths = []
    for column, inset in zip(columns, insets(columns), strict=True):
        word = max((measure(each, size, "bold") for each in column.title.split()), default=0)
        widths.append(max(column.share * unit, word + inset + 2 * PAD + 0.1))
    widths[widths.index(max(widths))] -= sum(widths) - width
    return widths


def by_contents(
    sheet: Sheet, columns: Sequence[Column], rows: Sequence[PrintableRow], size: float
) -> tuple[int, list[float]]:
    """As many abreast as leave nearly every row on one line."""
    known, most = passages(sheet.pen.letterings.fallback, size), sheet.width

    def wide(cells: Iterable[Cell | Styled]) -> list[float]:
        return [
            max([known[part][0] for part in cell], default=0)
            if isinstance(cell, list)
            else known[cell][0]
            for cell in cells
        ]

    titles = wide([Styled(column.title, "bold") for column in columns])
    cells = [wide(column) for column in zip(*rows, strict=True)]
    margins = [inset + 2 * PAD + 0.1 for inset in insets(columns)]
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
