from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say


@click.command()
@game_argument
def command(folder: Path) -> None:
    """Write GAME/rulebook.pdf: the rules in force, with this game's own figures."""
    from legends.common.disk import write_whole
    from legends.engine.record import Header
    from legends.pdf.handouts import rulebook_pdf

    with opened(folder) as game:
        look = Header(paper=game.settings.paper, fallback_font=game.settings.fallback_font)
        pdf = rulebook_pdf(game.present().name, game.rules(), look)
    write_whole(folder / "rulebook.pdf", pdf)
    say(f"The rulebook is {folder / 'rulebook.pdf'}")
