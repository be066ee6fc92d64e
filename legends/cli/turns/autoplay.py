from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import game_argument, opened, progress, say
from legends.common import limits
from legends.common.prose import listing, several


@click.command()
@game_argument
@click.option(
    "--turns",
    type=click.IntRange(1, limits.COUNT),
    required=True,
    metavar="N",
    help="Run this many turns, or until there is a winner.",
)
@click.option("--style", metavar="STYLE", help="As in `player autoplay`, or mixed.")
def command(folder: Path, turns: int, style: str | None) -> None:
    """Write orders for every player who has none, and run the turns.

    Each player's orders come from what that player knows. Orders already submitted stand.
    Unless you give --style, it plays carefully if anyone has sent orders for this turn or the
    last, and else deals out the five styles. Copies of the files are left in GAME/autoplay.
    """
    from legends.mail.inbox.fetching import fetch_first
    from legends.service.club.automation import style_named
    from legends.service.turns.autoplaying import autoplay_turn, usual_style

    with opened(folder) as game, game.lock("autoplay"):
        style = None if style == "mixed" else style_named(style) if style else usual_style(game)
        for turns_left in range(turns, 0, -1):
            fetch_first(game, datetime.now(UTC), say)
            with progress() as watch:
                played = autoplay_turn(game, turns_left, style, watch)
            if played is None:
                break
            stood_in, ran = played
            say(
                f"Ran turn {ran.turn}: wrote orders for {several(stood_in, 'player')}; "
                f"{several(ran.lines, 'order')} in all, {ran.faults:,} refused or cut short."
            )
        present = game.present()
        if present.winners:
            winners = listing(map(game.world().side_name, present.winners))
            say(f"The game is over: {winners} won it in turn {present.turn}.")
        say(f"The reports are in {game.reports_folder(present.turn)}")
