"""What heads and signs every report: game, reader, turn, revision and the GM's note."""

from legends.engine.record import Imprint
from legends.reports.sheet import Sheet
from legends.reports.style import RED
from legends.world.world import World


def footer(world: World, reader: str, imprint: Imprint) -> list[str]:
    revision = [f"revision {imprint.revision}"] if imprint.revision else []
    return [world.name, reader, f"Turn {world.turn}", *revision]


def revision_words(imprint: Imprint) -> str | None:
    if not imprint.revision:
        return None
    return (
        f"This is revision {imprint.revision}. The GM has run the turn again, and this report "
        "replaces any earlier one of the same turn."
    )


def draw_head(sheet: Sheet, world: World, reader: str, imprint: Imprint) -> None:
    marks = ["Final report"] if world.winners else [] if world.turn else ["The game begins"]
    marks += [f"Revision {imprint.revision}"] if imprint.revision else []
    sheet.masthead(world.name, reader, f"Turn {world.turn}", " · ".join(marks))


def draw_notes(sheet: Sheet, imprint: Imprint) -> None:
    if revised := revision_words(imprint):
        sheet.callout("", revised, RED)
    if imprint.note:
        sheet.callout("From the GM", imprint.note)
