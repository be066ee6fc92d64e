from pathlib import Path

import click

from legends.cli.console import game_argument, opened, say, warn
from legends.common import limits

_USUAL = "http://127.0.0.1:8000"


@click.command()
@game_argument
@click.argument("whom", metavar="gm|N")
def command(folder: Path, whom: str) -> None:
    """Print a link that signs the GM, or player N, in to the served game.

    It works once, within a day. The server need not be started again.
    """
    from legends.language.tokens import whole
    from legends.service.accounts import links
    from legends.service.accounts.sessions import GM

    who = GM if whom.lower() == "gm" else whole(whom) or None
    if who is None or who > limits.ID:
        raise click.UsageError(f'"{whom}" is no one. Give gm, or a player\'s number.')
    with opened(folder) as game:
        served_at = links.noted_address(game)
        link = links.new_link(game, who, served_at or _USUAL)
        say(f"This signs {links.name_of(game, who)} in once, within a day:", link)
    if not served_at:
        warn("The link needs a server. If none is running, start one with `legends serve GAME`.")
    for doubt in links.doubts(link) if who != GM else ():
        warn(doubt)
