"""One game's rulebook as a PDF. Every figure in it comes from that game's rule set."""

from legends.engine.record import Header
from legends.pdf.kit.sheet import Sheet
from legends.pdf.rulebook import battles, campaign, march, orders, tables
from legends.world.rules.rule_set import Rules


def rulebook_pdf(game: str, rules: Rules, header: Header) -> bytes:
    sheet = Sheet([game, "Rulebook"], header.paper, header.fallback_font)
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
