"""Draws any report: a player's, the GM's or a trial battle's."""

from collections.abc import Sequence
from itertools import takewhile

from legends.engine.record import Header
from legends.pdf.kit.sheet import Sheet
from legends.pdf.map.pages import draw_map
from legends.pdf.pages.blocks import draw_blocks
from legends.pdf.pages.front import draw_more_news, draw_news
from legends.present.blocks import MapView, News, NewsItem, Report, Section
from legends.present.map.scene import Scene

_PAGE_ONE = ("welcome", "attention", "news")
# The points of a section that stay with its heading, where the usual will not do.
_KEEP = {"allies": 20, "edits": 20, "map": 20, "fairness": 90, "outcomes": 90, "battle": 90}


def report_pdf(report: Report, scene: Scene | None = None, header: Header | None = None) -> bytes:
    header = header or Header()
    sheet = Sheet(report.footer, header.paper, header.fallback_font)
    draw_report(sheet, report, scene)
    return sheet.finish()


def draw_report(sheet: Sheet, report: Report, scene: Scene | None) -> None:
    head = report.masthead
    sheet.masthead(head.title, head.reader, head.turn, head.marks)
    fill_in_contents = sheet.reserve_contents() if head.turn else None
    draw_blocks(sheet, report.lead)
    front = list(takewhile(lambda section: section.kind in _PAGE_ONE, report.sections))
    draw_more_news(sheet, _draw_page_one(sheet, front))
    for section in report.sections[len(front) :]:
        draw_section(sheet, section, scene)
    if fill_in_contents:
        fill_in_contents()


def draw_section(sheet: Sheet, section: Section, scene: Scene | None = None) -> None:
    match section.blocks:
        case [MapView() as view, *rest] if scene:
            draw_map(sheet, section, view, scene)
            draw_blocks(sheet, rest)
        case _:
            sheet.heading(section.title, section.aside, _KEEP.get(section.kind, 60), section.topic)
            draw_blocks(sheet, section.blocks)


def _draw_page_one(sheet: Sheet, sections: Sequence[Section]) -> list[NewsItem]:
    """Gives back the items for which there was no room, and that no other section tells."""
    news = [block for each in sections for block in each.blocks if isinstance(block, News)]
    calm = sum(len(block.items) for block in news if not block.urgent)
    left_over = []
    for section in sections:
        sheet.heading(section.title, section.aside, 20)
        for block in section.blocks:
            if isinstance(block, News):
                # What is urgent leaves up to two fifths of the page to the rest.
                spare = min(sheet.room * 0.4, 60 + 20 * calm) if block.urgent else 0
                left_over += draw_news(sheet, block, spare)
            else:
                draw_blocks(sheet, [block])
    return left_over
