"""A player's PDF. It is drawn from that player's result alone, so it cannot tell a secret."""

from legends.reports.battle_pages import draw_battle
from legends.reports.briefing import Briefing
from legends.reports.chart import Chart
from legends.reports.force_pages import draw_forces
from legends.reports.front_page import draw_front_page, draw_more_news
from legends.reports.imprint import draw_head, footer
from legends.reports.map_pages import draw_map
from legends.reports.order_pages import WHEN, draw_orders
from legends.reports.sheet import Sheet
from legends.reports.sighting_pages import draw_sightings
from legends.reports.standings_table import draw_standings


def player_pdf(briefing: Briefing) -> bytes:
    imprint = briefing.result.imprint
    sheet = Sheet(player_footer(briefing), imprint.paper, imprint.fallback_font)
    draw_player_report(sheet, briefing)
    return sheet.finish()


def player_footer(briefing: Briefing) -> list[str]:
    return footer(briefing.world, briefing.player.label, briefing.result.imprint)


def draw_player_report(sheet: Sheet, briefing: Briefing) -> None:
    result, world = briefing.result, briefing.world
    chart = Chart(world, result.rules, briefing.marches, (each.place for each in result.battles))
    draw_head(sheet, world, briefing.title, result.imprint)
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
