"""Short ways to set the rulebook's prose and tables."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from legends.common.prose import plain
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.table import Column, table


def prose(sheet: Sheet, *paragraphs: str) -> None:
    """A paragraph that starts with "- " is an item in a list."""
    for words in paragraphs:
        if words.startswith("- "):
            sheet.bullet(words[2:])
        elif words:
            sheet.paragraph(words)
    sheet.space(2)


def figures(sheet: Sheet, titles: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table whose columns are as wide as their contents ask, with numbers to the right."""
    values = list(rows)
    cells = [[_cell(value) for value in row] for row in values]
    columns = []
    for index, title in enumerate(titles):
        widths = [sheet.pen.measure(word, face="bold") for word in title.split()]
        widths += [sheet.pen.measure(row[index]) for row in cells]
        numeric = any(type(row[index]) in (int, Decimal) for row in values)
        columns.append(Column(title, min(max(widths), 230) + 12, "right" if numeric else "left"))
    table(sheet, columns, cells)


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int):
        return f"{value:,}"
    return plain(value) if isinstance(value, Decimal) else str(value)
