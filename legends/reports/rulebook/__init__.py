"""One game's rulebook as a PDF. Every figure in it comes from that game's rule set."""

from legends.engine.record import Imprint
from legends.reports.rulebook import battles, campaign, march, orders, tables
from legends.reports.sheet import Sheet
from legends.world.rules import Rules


def rulebook_pdf(game: str, rules: Rules, imprint: Imprint) -> bytes:
    sheet = Sheet([game, "Rulebook"], imprint.paper, imprint.fallback_font)
    sheet.masthead(game, "The rules of this game, with its own figures", "Rulebook")
    fill_in_contents = sheet.reserve_contents()
    for chapter in (
        orders.the_game,
        orders.writing_orders,
        orders.transfers,
        march.weight,
        march.the_march,
        march.magic,
        march.sight,
        campaign.towns,
        battles.battles,
        tables.tables,
    ):
        chapter(sheet, rules)
    fill_in_contents()
    return sheet.finish()
