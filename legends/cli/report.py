from pathlib import Path

import click

from legends.cli.console import PATH, PLAYER, TURN, game_argument, opened, progress, say
from legends.common.faults import faulty


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="That turn's, rather than the last.")
@click.option("--player", type=PLAYER, metavar="N", help="Only that player's.")
@click.option("--print", "file", type=PATH, metavar="FILE", help="Also gather them in one PDF.")
def command(folder: Path, turn: int | None, player: int | None, file: Path | None) -> None:
    """Write a turn's reports again, exactly as they were."""
    if file and (file.is_dir() or not file.parent.is_dir()):
        raise faulty(str(file), None, "no file can be made here. Name one in a folder that exists.")
    if file and file.is_file() and not _may_replace(file):
        raise faulty(str(file), None, "this is there already, and is no PDF. Name a new file.")
    from legends.game.publishing import gather, publish, publish_player

    with opened(folder) as game, game.lock("report"), progress() as watch:
        turn = game.turn(turn).turn
        if player:
            publish_player(game, player, turn)
        else:
            publish(game, turn, watch)
        if file:
            watch.stage("Gathering the reports")
            gather(game, file, turn, player)
    say(f"The reports are in {game.reports_folder(turn)}")
    if file:
        say(f"Print {file}: each player starts on a fresh sheet.")


def _may_replace(file: Path) -> bool:
    with file.open("rb") as old:
        return file.suffix.lower() == ".pdf" or old.read(4) in (b"", b"%PDF")
