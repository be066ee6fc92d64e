"""A player's PDF. It is drawn from that player's result alone, so it cannot tell a secret."""

from legends.pdf.battle.pages import draw_battle
from legends.pdf.kit.sheet import Sheet
from legends.pdf.map.pages import draw_map
from legends.pdf.pages.forces import draw_forces
from legends.pdf.pages.front import draw_front_page, draw_more_news
from legends.pdf.pages.header import draw_head, footer
from legends.pdf.pages.orders import WHEN, draw_orders
from legends.pdf.pages.sightings import draw_sightings
from legends.pdf.pages.standings import draw_standings
from legends.present.briefing import Briefing
from legends.present.scene import Scene


def player_pdf(briefing: Briefing) -> bytes:
    header = briefing.result.header
    sheet = Sheet(player_footer(briefing), header.paper, header.fallback_font)
    draw_player_report(sheet, briefing)
    return sheet.finish()


def player_footer(briefing: Briefing) -> list[str]:
    return footer(briefing.world, briefing.player.label, briefing.result.header)


def draw_player_report(sheet: Sheet, briefing: Briefing) -> None:
    result, world = briefing.result, briefing.world
    chart = Scene(world, result.rules, briefing.marches, (each.place for each in result.battles))
    draw_head(sheet, world, briefing.title, result.header)
    fill_in_contents = sheet.reserve_contents()
    draw_more_news(sheet, draw_front_page(sheet, briefing))
    if result.standings:
        draw_standings(sheet, result.standings, result.rules, briefing.player.side)
    draw_map(sheet, chart)
    if result.outcomes or briefing.marches:
        sheet.heading("Your orders", WHEN)
        draw_orders(sheet, "Order", result.outcomes, result.notices)
    draw_forces(sheet, briefing, chart.survey)
    draw_sightings(sheet, briefing, chart)
    for battle in result.battles:
        draw_battle(sheet, battle, chart.towns_at(battle.place))
    fill_in_contents()
