"""Sets the newspaper: a masthead, a banner headline, and three columns that end level."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from legends.engine.record import Header
from legends.pdf.kit.columns import Strip, column_ends
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BLACK, GREY, INK, RULE, TINT, WHITE, Face, Styled, styled
from legends.present import blocks
from legends.present.blocks import Block, Passage, Report

_COLUMNS, _GUTTER = 3, 14.0
_TEXT, _SMALL, _HEADLINE = 9.0, 7.5, 13.0
_LEADING = 1.28


class _Line(Strip, frozen=True):
    """One line of a column. `draw` is given a pen, and the line's left edge and top."""

    draw: Callable[[Pen, float, float], None] | None = None  # None for a gap


def newspaper_pdf(paper: Report, header: Header) -> bytes:
    sheet = Sheet(paper.footer, header.paper, header.fallback_font)
    _masthead(sheet, paper.masthead)
    _banner(sheet, paper.lead)
    setter = _Setter(sheet.pen, (sheet.width - _GUTTER * (_COLUMNS - 1)) / _COLUMNS)
    strips = [strip for section in paper.sections for strip in setter.section(section)]
    start = 0
    while start < len(strips):
        sheet.need(120)
        start = _page(sheet, strips, start, setter.width)
    return sheet.finish()


def _masthead(sheet: Sheet, head: blocks.Masthead) -> None:
    pen, y, width = sheet.pen, sheet.y, sheet.width
    title = head.title.upper()
    size = max(14, min(42, int(width / pen.measure(title, 1, "bold"))))
    pen.rects([(0, y, width, 3), (0, y + 4.5, width, 0.6)], BLACK)
    title = pen.fit(title, width, size, "bold")
    pen.text(width / 2, y + 33 + size * 0.36, title, size, "bold", BLACK, "centre")
    pen.rects([(0, y + 60, width, 0.6), (0, y + 76, width, 1.8)], BLACK)
    issue = " · ".join(filter(None, (head.turn, head.marks))).upper()
    pen.text(0, y + 71, issue, 8, "bold", BLACK)
    pen.text(width, y + 71, pen.fit(head.reader, width * 0.72), 8, align="right")
    sheet.y += 86


def _banner(sheet: Sheet, lead: Sequence[Block]) -> None:
    pen, width = sheet.pen, sheet.width

    def centred(words: str, size: float, face: Face, room: float) -> None:
        lines = pen.wrap(words, room, size, face)
        even = pen.wrap(words, pen.measure(words, size, face) / len(lines) + 3 * size, size, face)
        fits = all(pen.measure(line, size, face) <= room for line in even)
        for line in even if fits and len(even) == len(lines) else lines:
            pen.text(width / 2, sheet.y + size, line, size, face, BLACK, "centre")
            sheet.y += size * 1.22

    for block in lead:
        if isinstance(block, blocks.Subheading):
            centred(block.title, 26 if len(block.title) < 70 else 18, "bold", width)
        elif isinstance(block, blocks.Paragraph):
            centred(styled(block.text)[0], 11.5, "regular", width * 0.85)
        sheet.y += 6
    pen.rect((0, sheet.y + 4, width, 0.6), BLACK)
    sheet.y += 14


def _page(sheet: Sheet, strips: Sequence[_Line], start: int, width: float) -> int:
    """Fills the rest of this page from that strip, and gives the first that is left over."""
    ends_in = partial(column_ends, strips, start, count=_COLUMNS, must=True)
    room = sheet.room
    if ends_in(room)[-1] == len(strips):
        level = sum(strip.height for strip in strips[start:]) / _COLUMNS
        while level < room and ends_in(level)[-1] < len(strips):
            level += 4
        room = min(room, level)
    ends, pen, top = ends_in(room), sheet.pen, sheet.y
    for index, end in enumerate(ends):
        x, y = index * (width + _GUTTER), top
        if index and start < end:
            pen.line((x - _GUTTER / 2, top), (x - _GUTTER / 2, top + room), RULE, 0.6)
        for strip in strips[start:end]:
            if strip.draw:
                strip.draw(pen, x, y)
            if strip.draw or y > top:
                y += strip.height
        start = end
    sheet.y = top + sheet.room
    return start


class _Setter:
    def __init__(self, pen: Pen, width: float) -> None:
        self._pen, self.width = pen, width  # the pen only measures

    def section(self, section: blocks.Section) -> Iterator[_Line]:
        def band(pen: Pen, x: float, y: float) -> None:
            pen.rect((x, y, self.width, 13), BLACK)
            pen.text(x + self.width / 2, y + 9.4, section.title.upper(), 8, "bold", WHITE, "centre")

        yield _Line(18, draw=band, keep=True)
        for index, block in enumerate(section.blocks):
            yield from self._block(block, first=not index)
        yield _Line(8)

    def _block(self, block: Block, first: bool) -> Iterator[_Line]:
        match block:
            case blocks.Subheading():
                if not first:
                    yield _Line(7, draw=self._rule, keep=True)
                yield from self._lines(Styled(block.title, "bold", BLACK), _HEADLINE, keep=True)
                yield _Line(2, keep=True)
            case blocks.Paragraph():
                minor = block.detail != "main"  # a byline or the like, which stays with its text
                yield from self._lines(block.text, _SMALL if minor else _TEXT, keep=minor)
                yield _Line(4, keep=minor)
            case blocks.Bullets():
                for index, item in enumerate(block.items):
                    if index:
                        yield _Line(7, draw=self._rule, keep=True)
                    yield from self._lines(item, _TEXT)
                    yield _Line(3)
            case blocks.Callout():
                yield from self._lines(Styled(block.words, colour=GREY), _SMALL, keep=True)
            case blocks.Table():
                titles = [Styled(column.title, "bold") for column in block.columns]
                yield _Line(12, draw=partial(self._row, block.columns, titles, False), keep=True)
                for index, row in enumerate(block.rows):
                    assert not isinstance(row, blocks.Band)
                    cells = [Styled(str(cell)) for cell in row]
                    yield _Line(12, draw=partial(self._row, block.columns, cells, not index % 2))
                yield _Line(4)
            case _:
                raise ValueError(f"a newspaper has no {type(block).__name__}")

    def _lines(self, text: Passage | Styled, size: float, keep: bool = False) -> Iterator[_Line]:
        words, face, colour = styled(text)

        def draw(line: str, pen: Pen, x: float, y: float) -> None:
            pen.text(x, y + size, line, size, face, colour)

        lines = self._pen.wrap(words, self.width, size, face)
        for index, line in enumerate(lines, 1):
            alone = index < len(lines) and index in (1, len(lines) - 1)  # no line is left by itself
            yield _Line(size * _LEADING, draw=partial(draw, line), keep=keep or alone)

    def _rule(self, pen: Pen, x: float, y: float) -> None:
        pen.line((x + self.width * 0.35, y + 2), (x + self.width * 0.65, y + 2), INK, 0.4)

    def _row(
        self,
        columns: Sequence[blocks.Column],
        cells: Sequence[Styled],
        tinted: bool,
        pen: Pen,
        x: float,
        y: float,
    ) -> None:
        if tinted:
            pen.rect((x, y, self.width, 12), TINT)
        unit = (self.width - 4) / sum(column.share for column in columns)
        edges = list(accumulate((column.share * unit for column in columns), initial=x + 2))
        for column, cell, left, right in zip(columns, cells, edges, edges[1:], strict=False):
            words = pen.fit(cell.words, right - left, _SMALL, cell.face)
            edge = right if column.align == "right" else left
            pen.text(edge, y + 8.6, words, _SMALL, cell.face, INK, column.align)
