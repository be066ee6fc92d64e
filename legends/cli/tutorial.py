"""The command that teaches the game."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from legends.cli.browser import serve_privately
from legends.cli.console import PATH, PORT, opened, say


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default=Path("tutorial"))
@click.option("--scenario", type=PATH, metavar="NAME", help="Your own folder, with its lessons.")
@click.option("--port", type=PORT, default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def tutorial_command(folder: Path, scenario: Path | None, port: int, no_browser: bool) -> None:
    """Learn the game by playing it in your browser, in about half an hour. It needs no network.

    Your place is kept in DIR (by default, tutorial), with any campaign that you go on to play.
    """
    from legends.service.admin.practice import lessons_in
    from legends.service.game import open_game
    from legends.web.practice_app import practice_app

    lessons, is_new = lessons_in(folder, scenario)
    if is_new:
        say(f"Your place is kept in {folder}. To go on later, give this command again from here.")
    else:
        say('You go on where you were. To start afresh, choose the first under "All lessons".')
    with opened(lessons) as game, ExitStack() as campaigns:
        app = partial(practice_app, game, lambda path: campaigns.enter_context(open_game(path)))
        serve_privately(app, "The tutorial", folder, port, no_browser)
