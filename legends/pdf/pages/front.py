"""Page one of a player's report: what needs attention and what happened."""

from legends.common.prose import several
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GOLD, GREY, INK, NAVY, RED, RULE, Colour, Text, bold, quiet
from legends.pdf.kit.table import Column, Row, Table, table
from legends.pdf.pages.header import draw_notes
from legends.pdf.pages.standings import ordinal, ranked
from legends.present.briefing import Briefing
from legends.present.news import NewsItem, labels

_COLUMNS = [Column("", 14), Column("", 86)]
_SIZE = 8.5
_WELCOME = (
    "Here are your forces and the land that you know. To give orders, fill in the order form that "
    "came with this report, one order a line, and send it back. Your next report answers each line."
)


def draw_front_page(sheet: Sheet, briefing: Briefing) -> list[NewsItem]:
    """Gives back the items for which there was no room, and that no other section tells."""
    result = briefing.result
    draw_notes(sheet, result.header)
    if briefing.ending:
        sheet.callout("The end", briefing.ending, GOLD)
    if briefing.next_orders:
        sheet.callout("", briefing.next_orders, GOLD)
    _figures(sheet, briefing)
    left_over = []
    if briefing.world.turn == 0:
        sheet.heading("Welcome", keep=20)
        sheet.paragraph(_WELCOME)
    if briefing.attention or briefing.world.turn:
        sheet.heading("Needs your attention", briefing.tally if briefing.world.turn else "", 20)
        # What happened keeps up to two fifths of the page.
        spare = min(sheet.room * 0.4, 60 + 20 * len(briefing.news))
        left_over += _list(sheet, briefing.attention, RED, spare, "Nothing. All went as ordered.")
    if briefing.news or briefing.world.turn:
        sheet.heading("What happened", keep=20)
        left_over += _list(sheet, briefing.news, NAVY, 0, "A quiet turn.")
    return left_over


def draw_more_news(sheet: Sheet, items: list[NewsItem]) -> None:
    if items:
        sheet.heading("More news")
        table(sheet, _COLUMNS, [_row(item, NAVY) for item in items], _SIZE)


def _figures(sheet: Sheet, briefing: Briefing) -> None:
    forces = [muster.force for muster in briefing.musters]
    towns = sum(force.is_town for force in forces)
    player, world = briefing.player, briefing.world
    living = sum(each.owner == player.id and not each.dead for each, _ in world.characters())
    figures = [
        several(len(forces) - towns, "force"),
        several(towns, "town"),
        several(living, "character"),
        several(sum(each.count for force in forces for each in force.companies), "soldier"),
        f"{sum(sum(force.population.values()) for force in forces):,} population",
        several(len(world.atlases[player.side]), "province") + " known",
    ]
    if standings := briefing.result.standings:
        figures += [
            f"{ordinal(rank)} of {several(len(standings.sides), 'side')}"
            for rank, side in ranked(standings)
            if side.side == player.side
        ]
    width = sheet.width / len(figures)
    with sheet.drawing(32) as pen:
        for index, words in enumerate(figures):
            figure, label = words.split(" ", 1)
            middle, size = (index + 0.5) * width, 16 if len(figure) < 8 else 9
            pen.text(middle, 17, figure, size, "bold", INK, "centre")
            pen.text(middle, 28, label, 7.5, colour=GREY, align="centre")
            if index:
                pen.line([(index * width, 3), (index * width, 30)], RULE)


def _list(
    sheet: Sheet, items: list[NewsItem], colour: Colour, spare: float, empty: str
) -> list[NewsItem]:
    """Lists as many items as leave `spare` room on the page."""
    if not items:
        sheet.paragraph(quiet(empty), indent=4)
    listed = Table(sheet, _COLUMNS, _SIZE)
    for index, item in enumerate(items):
        lines = listed.set(_row(item, colour))
        if lines.height + spare + 26 > sheet.room:
            rest = items[index:]
            untold = [item for item in rest if not item.elsewhere]
            where = "under More news and later" if untold else "on later pages"
            sheet.space(3)
            sheet.paragraph(
                quiet(f"And {len(rest):,} more, {where}: {labels(rest)}."), _SIZE, 4, after=0
            )
            return untold
        listed.put(lines)
    return []


def _row(item: NewsItem, colour: Colour) -> Row:
    order: list[str | Text] = [Text(item.order, "mono", GREY)] if item.order else []
    return bold(item.label, colour), [*order, item.words]
