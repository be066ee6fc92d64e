"""The page that comes with a welcome, as a PDF."""

from legends.engine.record import Header
from legends.pdf.kit.markdown import draw_markdown
from legends.pdf.kit.sheet import Sheet


def first_turn_pdf(game: str, reader: str, markdown: str, header: Header) -> bytes:
    sheet = Sheet([game, "Your first turn"], header.paper, header.fallback_font)
    sheet.masthead(game, reader, "Your first turn")
    draw_markdown(sheet, markdown)
    return sheet.finish()
