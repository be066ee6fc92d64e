"""What heads and signs every report: game, reader, turn, revision and the GM's note."""

from legends.engine.record import Header
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import RED
from legends.world.world import World


def footer(world: World, reader: str, header: Header) -> list[str]:
    revision = [f"revision {header.revision}"] if header.revision else []
    return [world.name, reader, f"Turn {world.turn}", *revision]


def revision_words(header: Header) -> str | None:
    if not header.revision:
        return None
    return (
        f"This is revision {header.revision}. The GM has run the turn again, and this report "
        "replaces any earlier one of the same turn."
    )


def draw_head(sheet: Sheet, world: World, reader: str, header: Header) -> None:
    marks = ["Final report"] if world.winners else [] if world.turn else ["The game begins"]
    marks += [f"Revision {header.revision}"] if header.revision else []
    sheet.masthead(world.name, reader, f"Turn {world.turn}", " · ".join(marks))


def draw_notes(sheet: Sheet, header: Header) -> None:
    if revised := revision_words(header):
        sheet.callout("", revised, RED)
    if header.note:
        sheet.callout("From the GM", header.note)
