from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PORT, game_argument, opened, say, warn

if TYPE_CHECKING:
    from legends.service.game import Game


@click.command()
@game_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=PORT, default=8000, show_default=True, help="0 takes any free port.")
@click.option("--tick", "ticks", is_flag=True, help="Also do what `tick` does, every minute.")
def command(folder: Path, host: str, port: int, ticks: bool) -> None:
    """Serve the game to its players and its GM, in the browser, until Ctrl-C."""
    serve(folder, host, port, ticks=ticks)


def serve(
    folder: Path, host: str, port: int, *, ticks: bool = False, players_links: bool = False
) -> None:
    from legends.web.app import game_app
    from legends.web.serving import Server, keep_ticking

    with opened(folder) as game:
        web = game.settings.web  # a fault in them is better told now
        app = game_app(game, [host])
        server = Server(app, host, port, web.has_proxy)
        say(f"{game.present().name} is served at {server.address}/ until you press Ctrl-C.")
        _print_links(game, server.address, players_links)
        if ticks:
            keep_ticking(_ticker(folder), warn, app.extensions["site"].stir)
        server.run()


def _print_links(game: "Game", address: str, for_all: bool) -> None:
    from legends.service.accounts.links import new_link, note_address
    from legends.service.accounts.sessions import GM
    from legends.service.club.automation import plays_alone

    gms = new_link(game, GM, address)
    note_address(game, address)
    say(f"The GM signs in at {gms}")
    for player in game.players().values():
        if for_all or plays_alone(game, player.id):
            say(f"{player.label} signs in at {new_link(game, player.id, address)}")


def _ticker(folder: Path) -> Callable[[], None]:
    from legends.mail.ticking import tick

    last: list[str] = []

    def once() -> None:
        said: list[str] = []
        try:
            with opened(folder) as game, game.tick_lock("tick"):
                tick(game, datetime.now(UTC), said.append)
        finally:
            if said != last:  # "Nothing can fall due" is said once, and not every minute
                say(*said)
            last[:] = said

    return once
