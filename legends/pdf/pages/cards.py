"""The boxes in which forces are set out."""

from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import NAVY, RULE, TINT
from legends.pdf.kit.table import TableSetter
from legends.present.blocks import Card, Column

_COLUMNS = [Column("", 20), Column("", 11, "right"), Column("", 69)]
_BAR = 16.0


class CardSetter(TableSetter):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, _COLUMNS, gap=0.5)
        self._title = self._about = ""

    def card(self, card: Card) -> None:
        """A rule parts the groups. A card is not split unless it would fill half a page."""
        sheet, self._title, self._about = self.sheet, card.title, card.about
        parts = [[self.set(row) for row in group] for group in card.groups]
        height = _BAR + 3 + sum(row.height for part in parts for row in part) + 4 * len(parts)
        sheet.space(6)
        sheet.need(height if height < sheet.height / 2 else 100)
        sheet.bookmark(self._title, 1)
        self.header(continued=False)
        for part in parts:
            sheet.y += 2
            for row in part:
                self.put(row, None)
            sheet.y += 2
            sheet.pen.line([(0, sheet.y), (sheet.width, sheet.y)], RULE, 0.4)

    def header(self, continued: bool) -> None:
        sheet, pen = self.sheet, self.sheet.pen
        about = "continued" if continued else self._about
        title = pen.wrap(self._title, sheet.width - 16, 9.5, "bold")
        beside = pen.measure(self._title, 9.5, "bold") + pen.measure(about) < sheet.width - 24
        below = () if beside else pen.wrap(about, sheet.width - 16)
        height = _BAR + 11 * (len(title) - 1 + len(below))
        pen.rect((0, sheet.y, sheet.width, height), TINT)
        pen.rect((0, sheet.y, 2, height), NAVY)
        y = sheet.y + 11.4
        if beside:
            pen.text(sheet.width - 4, y, about, align="right")
        for index, line in enumerate(title):
            pen.text(6, y + 11 * index, line, 9.5, "bold", NAVY)
        for index, line in enumerate(below, len(title)):
            pen.text(6, y + 11 * index, line)
        sheet.y += height
