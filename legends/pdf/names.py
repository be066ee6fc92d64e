"""What a turn's files are called. It stands apart, since the drawing code is slow to import."""

from collections.abc import Iterable

GM_FILE = "gm.pdf"
NEWSPAPER = "newspaper.pdf"  # in no list below, since turns of release 1.0.0 are whole without it
CHRONICLE = "chronicle.pdf"  # only with the last turn


def player_files(player: int | str) -> list[str]:
    """The PDF, the result XML and the order form."""
    return [f"player-{player}{ending}" for ending in (".pdf", ".xml", "-orders.txt")]


def turn_files(players: Iterable[int | str]) -> list[str]:
    return [*(name for player in players for name in player_files(player)), GM_FILE]
