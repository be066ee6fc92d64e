"""One game's rulebook as a PDF."""

from legends.engine.record import Header
from legends.pdf.kit.markdown import draw_markdown
from legends.pdf.kit.sheet import Sheet
from legends.present.rulebook import rulebook
from legends.world.rules.rule_set import Rules

_LESSONS_SIZE = 11.0  # in points: they are read through, and the rest is looked up


def rulebook_pdf(game: str, rules: Rules, header: Header) -> bytes:
    sheet = Sheet([game, "Rulebook"], header.paper, header.fallback_font)
    sheet.masthead(game, "The rules of this game, with its own figures", "Rulebook")
    fill_in_contents = sheet.reserve_contents(2)
    lessons, mark, rest = rulebook(rules).partition("\n## ")
    draw_markdown(sheet, lessons, _LESSONS_SIZE)
    sheet.new_page()  # so that the lessons can be handed out alone
    draw_markdown(sheet, mark + rest)
    fill_in_contents()
    return sheet.finish()


def first_turn_pdf(game: str, reader: str, markdown: str, header: Header) -> bytes:
    sheet = Sheet([game, "Your first turn"], header.paper, header.fallback_font)
    sheet.masthead(game, reader, "Your first turn")
    draw_markdown(sheet, markdown)
    return sheet.finish()
