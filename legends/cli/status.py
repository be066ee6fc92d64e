"""`legends status`: the game at a glance."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import game_argument, opened
from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import listing, several

if TYPE_CHECKING:
    from legends.service.admin.status import GameStatus


@click.command()
@game_argument
def status_command(folder: Path) -> None:
    """Show who has sent orders and with how many faults, the deadline, and undelivered mail.

    GAME may be a folder of games.
    """
    from legends.service.admin.copies import backup_troubles
    from legends.service.folder.games_folder import GamesFolder, name_fault

    if not (games := GamesFolder.at(folder)):
        click.echo("\n".join(_lines(folder)))
        return
    games.settings()  # a fault in them is told once, and not for each game
    found, faulty = games.games(), []
    heading = f"{folder} holds {several(len(found), 'game')}."
    click.echo("\n".join([heading, *backup_troubles(folder)]))
    for name, path in found.items():
        try:
            lines = _lines(path)
        except (LegendsError, OSError) as error:
            lines = [str(error)]
            faulty.append(name)
        unserved = [f"It is not served. {fault}"] if (fault := name_fault(name)) else []
        click.echo("\n".join(["", f"== {name} ==", *unserved, *lines]))
    if faulty:
        raise UnfinishedError(f"\n{listing(faulty)} could not be read.")


def _lines(folder: Path) -> list[str]:
    from legends.service.admin.status import status
    from legends.service.delivery.status import mail_status

    with opened(folder) as game:
        now = status(game)
        mail = mail_status(game)
    return [*_heading(now), "", *_table(now), *([""] if mail else []), *mail]


def _heading(now: "GameStatus") -> Iterator[str]:
    if now.winners:
        yield f"{now.name} is over: {listing(now.winners)} won it in turn {now.turn}."
    else:
        who = f"{now.sent} of {several(now.awaited, 'player')}"
        yield f"{now.name}, after turn {now.turn}. {who} sent orders for turn {now.turn + 1}."
    if not now.published:
        yield f"The reports of turn {now.turn} are unfinished: `legends run` will finish them."
    if now.rerun:
        yield f"Turn {now.turn + 1} was taken back, and is closed to mail until it is run again."


def _table(now: "GameStatus") -> Iterator[str]:
    """Plain columns that never wrap, so that grep finds a player's whole row."""
    from rich.cells import cell_len

    rows = [("Player", "Name", "Orders", "Received (UTC)", "Missed", "Address")]
    for player, sent in now.players:
        orders, received = "autoplay" if player.id in now.automated else "none", ""
        if player.id in now.out:
            orders = "out (owns nothing)"
        elif sent:
            orders = f"{several(len(sent.lines), 'line')}, {several(sent.faults or 0, 'fault')}"
            received = f"{sent.received_at:%Y-%m-%d %H:%M} ({sent.source})"
        missed = several(player.missed, "turn") if player.missed else ""
        rows.append((str(player.id), player.name, orders, received, missed, player.email or ""))
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
        yield "  ".join(cells).rstrip()
