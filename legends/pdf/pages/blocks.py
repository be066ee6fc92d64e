"""How each kind of block looks on paper."""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BODY, GOLD, NAVY, RED, SMALL
from legends.pdf.kit.table import table
from legends.pdf.pages.battlefield import draw_battlefield
from legends.pdf.pages.cards import draw_cards
from legends.pdf.pages.front import draw_figures, draw_news
from legends.present import blocks

_PROSE = {"main": BODY, "minor": SMALL, "fine": 7.5}
_TABLES = {"main": SMALL, "minor": 7.5, "fine": 7.0}
_BARS = {"note": NAVY, "milestone": GOLD, "alarm": RED}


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
                draw_figures(sheet, block)
            case blocks.News():
                draw_news(sheet, block)
            case blocks.Battlefield():
                draw_battlefield(sheet, block)
            case blocks.MapView():
                raise ValueError("a map must be the first block of a section, and needs a scene")
            case _:
                assert_never(block)
