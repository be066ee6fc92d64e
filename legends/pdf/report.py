"""Draws any report: a player's, the GM's or a trial battle's."""

from collections.abc import Sequence
from itertools import takewhile

from legends.engine.record import Header
from legends.pdf.blocks import draw_blocks, draw_more_news, draw_news, drawn_battlefield
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import Styled, styled
from legends.pdf.map.pages import draw_map
from legends.present.blocks import (
    Battlefield,
    Callout,
    MapView,
    News,
    NewsItem,
    Paragraph,
    Report,
    Section,
)
from legends.present.map.scene import Scene

_PAGE_ONE = ("welcome", "attention", "news")
# The points of a section that stay with its heading, where the usual will not do.
_KEEP = {"allies": 12, "edits": 12, "fairness": 70, "outcomes": 70, "forces": 120, "history": 60}
_KEEP |= {"charts": 150, "maps": 290, "sides": 80}
_CONTENTS_A_LINE = 7


def report_pdf(report: Report, scene: Scene | None = None, header: Header | None = None) -> bytes:
    header = header or Header()
    sheet = Sheet(report.footer, header.paper, header.fallback_font)
    draw_report(sheet, report, scene)
    return sheet.finish()


def draw_report(sheet: Sheet, report: Report, scene: Scene | None) -> None:
    head = report.masthead
    sheet.masthead(head.title, head.reader, head.turn, head.marks)
    topics = {each.topic or each.title for each in report.sections if each.kind not in _PAGE_ONE}
    lines = 1 + (len(topics) > _CONTENTS_A_LINE)
    fill_in_contents = sheet.reserve_contents(lines) if head.turn else None
    draw_blocks(sheet, report.lead)
    front = list(takewhile(lambda section: section.kind in _PAGE_ONE, report.sections))
    draw_more_news(sheet, _draw_page_one(sheet, front))
    # The map comes last: there it leaves no page half empty, and can be laid beside the rest.
    for section in sorted(report.sections[len(front) :], key=lambda each: each.kind == "map"):
        draw_section(sheet, section, scene)
    if fill_in_contents:
        fill_in_contents()


def draw_section(sheet: Sheet, section: Section, scene: Scene | None = None) -> None:
    match section.blocks:
        case [MapView() as view, *rest] if scene:
            draw_map(sheet, section, view, scene)
            draw_blocks(sheet, rest)
        case [Callout() as result, Paragraph() as story, Battlefield() as field, *rest]:
            told = [Styled(result.words, "bold"), Styled(*styled(story.text))]
            drawing, height = drawn_battlefield(sheet, field, told)
            sheet.heading(section.title, section.aside, height, section.topic)
            sheet.place(drawing, height)
            draw_blocks(sheet, rest)
        case _:
            sheet.heading(section.title, section.aside, _KEEP.get(section.kind, 50), section.topic)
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
