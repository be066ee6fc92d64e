"""Page one: the figures at a glance, and as much news as it has room for."""

from collections.abc import Sequence

from legends.pdf.kit.columns import pour
from legends.pdf.kit.fitting import by_shares
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GREY, INK, RULE
from legends.pdf.kit.table import TableSetter, table
from legends.present.blocks import Column, Figures, News, NewsItem, quiet
from legends.present.news import labels, news_row

_COLUMNS = [Column("", 12.5), Column("", 87.5)]
_SIZE = 8.5


def draw_figures(sheet: Sheet, figures: Figures) -> None:
    width = sheet.width / len(figures.items)
    with sheet.drawing(28) as pen:
        for index, (figure, label) in enumerate(figures.items):
            middle, size = (index + 0.5) * width, 16 if len(figure) < 8 else 9
            pen.text(middle, 15, figure, size, "bold", INK, "centre")
            pen.text(middle, 25, label, 7.5, colour=GREY, align="centre")
            if index:
                pen.line([(index * width, 2), (index * width, 27)], RULE)


def draw_news(sheet: Sheet, news: News, spare: float | None = None) -> list[NewsItem]:
    """Lists all, or as many as leave `spare` room on the page. Gives back those yet to be told."""
    if not news.items:
        sheet.paragraph(quiet(news.empty), indent=4)
    listed = TableSetter(
        sheet, _COLUMNS, by_shares(sheet, _COLUMNS, _SIZE, sheet.width), _SIZE, "prose"
    )
    for index, item in enumerate(news.items):
        lines = list(listed.slugs([news_row(item, urgent=news.urgent)]))
        if spare is not None and sum(line.height for line in lines) + spare + 26 > sheet.room:
            rest = news.items[index:]
            untold = [item for item in rest if not item.elsewhere]
            where = "under More news and later" if untold else "on later pages"
            sheet.space(3)
            words = f"And {len(rest):,} more, {where}: {labels(rest)}."
            sheet.paragraph(quiet(words), _SIZE, 4, after=0)
            return untold
        pour(sheet, lines)
    return []


def draw_more_news(sheet: Sheet, items: Sequence[NewsItem]) -> None:
    if items:
        sheet.heading("More news")
        table(sheet, _COLUMNS, map(news_row, items), _SIZE, "prose")
