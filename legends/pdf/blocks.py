"""How each kind of block looks on paper."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from legends.pdf.cards import draw_cards
from legends.pdf.kit.columns import pour
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BODY, GOLD, GREY, INK, LEADING, NAVY, RED, RULE, SMALL, Styled
from legends.pdf.kit.table import TableSetter, by_shares, table
from legends.present import blocks
from legends.present.blocks import Column, NewsItem, quiet
from legends.present.news import abridged, labels, news_row

_PROSE = {"main": BODY, "minor": SMALL, "fine": 7.5}
_TABLES = {"main": SMALL, "minor": 7.5, "fine": 7.0}
_BARS = {"note": NAVY, "milestone": GOLD, "alarm": RED}
_NEWS_COLUMNS = [Column("", 12.5), Column("", 87.5)]
_NEWS_SIZE = 8.5
_GUTTER, _RULER, _CAPTION, _KEY_ROW = 10.0, 10.0, 11.0, 13.5
_SQUARE = 12.0


def draw_blocks(sheet: Sheet, content: Iterable[blocks.Block]) -> None:
    for are_cards, run in groupby(content, lambda block: isinstance(block, blocks.Card)):
        if are_cards:
            draw_cards(sheet, (block for block in run if isinstance(block, blocks.Card)))
        else:
            _draw_each(sheet, run)


def _draw_each(sheet: Sheet, content: Iterable[blocks.Block]) -> None:
    for block in content:
        match block:
            case blocks.Card():
                draw_cards(sheet, [block])
            case blocks.Table():
                table(sheet, block.columns, block.rows, _TABLES[block.detail], block.layout)
            case blocks.Subheading():
                sheet.subheading(block.title, bookmark=block.listed)
            case blocks.Paragraph():
                sheet.paragraph(block.text, _PROSE[block.detail])
            case blocks.Bullets():
                for item in block.items:
                    sheet.bullet(item, _PROSE[block.detail])
            case blocks.Callout():
                sheet.callout(block.label, block.words, _BARS[block.tone])
            case blocks.Figures():
                _draw_figures(sheet, block)
            case blocks.News():
                draw_news(sheet, block)
            case blocks.Battlefield():
                sheet.place(*drawn_battlefield(sheet, block))
            case blocks.Pictures():
                _draw_pictures(sheet, block)
            case blocks.MapView():
                raise ValueError("a map must be the first block of a section, and needs a scene")
            case _:
                assert_never(block)


def _draw_figures(sheet: Sheet, figures: blocks.Figures) -> None:
    width = sheet.width / len(figures.items)
    with sheet.drawing(28) as pen:
        for index, (figure, label) in enumerate(figures.items):
            middle, size = (index + 0.5) * width, 16 if len(figure) < 8 else 9
            pen.text(middle, 15, figure, size, "bold", INK, "centre")
            pen.text(middle, 25, label, 7.5, colour=GREY, align="centre")
            if index:
                pen.line((index * width, 2), (index * width, 27), RULE)


def _draw_pictures(sheet: Sheet, pictures: blocks.Pictures) -> None:
    abreast = max(1, int(sheet.width / pictures.width))
    for first in range(0, len(pictures.items), abreast):
        with sheet.drawing(_CAPTION + pictures.height + 3) as pen:
            for index, each in enumerate(pictures.items[first : first + abreast]):
                left = index * sheet.width / abreast
                pen.text(left, 8, pen.fit(each.words, pictures.width, 7.5, "bold"), 7.5, "bold")
                with pen.moved(left, _CAPTION):
                    draw_shapes(pen, each.shapes)


def draw_news(sheet: Sheet, news: blocks.News, spare: float | None = None) -> list[NewsItem]:
    """Lists all, or as many as leave `spare` room on the page. Gives back those yet to be told."""
    if not news.items:
        sheet.paragraph(quiet(news.empty), indent=4)
    widths = by_shares(sheet, _NEWS_COLUMNS, _NEWS_SIZE, sheet.width)
    listed = TableSetter(sheet, _NEWS_COLUMNS, widths, _NEWS_SIZE, "prose")
    items = news.items if spare is None else list(abridged(news.items))
    for index, item in enumerate(items):
        lines = list(listed.strips([news_row(item, urgent=news.urgent)]))
        if spare is not None and sum(line.height for line in lines) + spare + 26 > sheet.room:
            told = set(map(id, items[:index]))
            rest = [each for each in news.items if id(each) not in told]
            untold = [item for item in rest if not item.elsewhere]
            where = "under More news and later" if untold else "on later pages"
            sheet.space(3)
            words = f"And {len(rest):,} more, {where}: {labels(rest)}."
            sheet.paragraph(quiet(words), _NEWS_SIZE, 4, after=0)
            return untold
        pour(sheet, lines)
    return []


def draw_more_news(sheet: Sheet, items: Sequence[NewsItem]) -> None:
    if items:
        sheet.heading("More news")
        table(sheet, _NEWS_COLUMNS, map(news_row, items), _NEWS_SIZE, "prose")


def drawn_battlefield(
    sheet: Sheet, field: blocks.Battlefield, told: Sequence[Styled] = ()
) -> tuple[Pen, float]:
    """Its chief moment, with the story and the key beside it, and the height that they take."""
    pen, moment = sheet.pen.blank(), field.moments[field.chief]
    side = min(_SQUARE, sheet.width * 0.6 / field.across, 300 / field.down)
    left = sheet.width - field.across * side
    room, y = left - _RULER - _GUTTER, 0.0
    for words, face, colour in told:
        for line in pen.wrap(words, room, BODY, face):
            pen.text(0, y + BODY, line, BODY, face, colour)
            y += BODY * LEADING
        y += 3
    y = _battlefield_key(pen, field, y, room)
    pen.text(left, 8, moment.words, 8.5, "bold", NAVY)
    with pen.moved(left, _CAPTION + 8, side / field.square):
        draw_shapes(pen, [*field.ground, *moment.shapes])
    return pen, max(y, _CAPTION + 8 + field.down * side) + 5


def _battlefield_key(pen: Pen, field: blocks.Battlefield, y: float, room: float) -> float:
    x = 0.0
    for entry in (*field.sides, *field.key):
        words = pen.fit(entry.words, room - 15, 7.5)
        width = 15 + pen.measure(words, 7.5)
        if x and x + width > room:
            x, y = 0, y + _KEY_ROW
        with pen.moved(x, y):
            draw_shapes(pen, entry.shapes)
        pen.text(x + 15, y + 8.8, words, 7.5)
        x += width + 7
    y += _KEY_ROW
    for line in pen.wrap(field.note, room, 7):
        pen.text(0, y + 7, line, 7, colour=GREY)
        y += 7 * LEADING
    return y
