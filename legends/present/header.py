"""What heads and signs every report: game, reader, turn, revision and the GM's note."""

from collections.abc import Iterator

from legends.engine.record import Header
from legends.present.blocks import Callout, Masthead
from legends.world.world import World


def footer(world: World, reader: str, header: Header) -> list[str]:
    revision = [f"revision {header.revision}"] if header.revision else []
    return [world.name, reader, f"Turn {world.turn}", *revision]


def masthead(world: World, reader: str, header: Header) -> Masthead:
    marks = ["Final report"] if world.winners else [] if world.turn else ["The game begins"]
    marks += [f"Revision {header.revision}"] if header.revision else []
    return Masthead(world.name, reader, f"Turn {world.turn}", " · ".join(marks))


def notes(header: Header) -> Iterator[Callout]:
    if header.revision:
        words = (
            f"This is revision {header.revision}. The turn has been run again, and this report "
            "replaces any earlier one of the same turn."
        )
        yield Callout(words, tone="alarm")
    if header.note:
        yield Callout(header.note, "From the GM")
