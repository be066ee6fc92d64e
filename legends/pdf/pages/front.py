"""Page one: the figures at a glance, and as much news as it has room for."""

from collections.abc import Sequence

from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, INK, RULE
from legends.pdf.kit.table import TableSetter, table
from legends.present.blocks import Column, Figures, News, NewsItem, quiet
from legends.present.news import labels, news_row

_COLUMNS = [Column("", 14), Column("", 86)]
_SIZE = 8.5


def draw_figures(sheet: Sheet, figures: Figures) -> None:
    width = sheet.width / len(figures.items)
    with sheet.drawing(32) as pen:
        for index, (figure, label) in enumerate(figures.items):
            middle, size = (index + 0.5) * width, 16 if len(figure) < 8 else 9
            pen.text(middle, 17, figure, size, "bold", INK, "centre")
            pen.text(middle, 28, label, 7.5, colour=GREY, align="centre")
            if index:
                pen.line([(index * width, 3), (index * width, 30)], RULE)


def draw_news(sheet: Sheet, news: News, spare: float | None = None) -> list[NewsItem]:
    """Lists all, or as many as leave `spare` room on the page. Gives back those yet to be told."""
    if not news.items:
        sheet.paragraph(quiet(news.empty), indent=4)
    listed = TableSetter(sheet, _COLUMNS, _SIZE)
    for index, item in enumerate(news.items):
        lines = listed.set(news_row(item, urgent=news.urgent))
        if spare is not None and lines.height + spare + 26 > sheet.room:
            rest = news.items[index:]
            untold = [item for item in rest if not item.elsewhere]
            where = "under More news and later" if untold else "on later pages"
            sheet.space(3)
            words = f"And {len(rest):,} more, {where}: {labels(rest)}."
            sheet.paragraph(quiet(words), _SIZE, 4, after=0)
            return untold
        listed.put(lines)
    return []


def draw_more_news(sheet: Sheet, items: Sequence[NewsItem]) -> None:
    if items:
        sheet.heading("More news")
        table(sheet, _COLUMNS, map(news_row, items), _SIZE)
