"""Commands that write a game's PDFs."""

from pathlib import Path

import click

from legends.cli.console import PATH, PLAYER, TURN, game_argument, opened, progress, say
from legends.common.faults import faulty
from legends.service.folder.files import REPORTS


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="That turn's, rather than the last.")
@click.option("--player", type=PLAYER, metavar="N", help="Only that player's.")
@click.option("--print", "file", type=PATH, metavar="FILE", help="Also gather them in one PDF.")
def report_command(folder: Path, turn: int | None, player: int | None, file: Path | None) -> None:
    """Write a turn's reports again, exactly as they were."""
    if file and (fault := _unfit_for_print(file, folder)):
        raise faulty(str(file), None, fault)
    from legends.service.reports.publishing import gather, publish, publish_player

    with opened(folder) as game, game.reports_lock("report"), progress() as watch:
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


def _unfit_for_print(file: Path, game: Path) -> str | None:
    if file.is_dir() or not file.parent.is_dir():
        return "no file can be made here. Name one in a folder that exists."
    is_named_as_report = file.name.lower().startswith(("player-", "gm."))
    if is_named_as_report and file.parent.resolve().is_relative_to((game / REPORTS).resolve()):
        # It holds everyone's secrets, and would be sent as that one report.
        return "this name is kept for a turn's own reports. Give another."
    if file.is_file() and file.suffix.lower() != ".pdf":
        with file.open("rb") as old:
            if old.read(4) not in (b"", b"%PDF"):
                return "this is there already, and is no PDF. Name a new file."
    return None


@click.command()
@game_argument
def rulebook_command(folder: Path) -> None:
    """Write GAME/rulebook.pdf: the rules in force, with this game's own figures."""
    from legends.common.disk import write_whole
    from legends.engine.record import Header
    from legends.pdf.handouts import rulebook_pdf

    with opened(folder) as game:
        look = Header(paper=game.settings.paper, fallback_font=game.settings.fallback_font)
        pdf = rulebook_pdf(game.present().name, game.rules(), look)
    write_whole(folder / "rulebook.pdf", pdf)
    say(f"The rulebook is {folder / 'rulebook.pdf'}")
