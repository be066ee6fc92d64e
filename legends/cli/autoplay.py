from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import game_argument, opened, progress, say
from legends.common import limits
from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import listing, several

if TYPE_CHECKING:
    from legends.service.game import Game


@click.command()
@game_argument
@click.option(
    "--turns",
    type=click.IntRange(1, limits.COUNT),
    required=True,
    metavar="N",
    help="Run this many turns, or until there is a winner.",
)
def command(folder: Path, turns: int) -> None:
    """Write orders for every player who has none, and run the turns.

    Each player's orders come from what that player knows. Orders already submitted stand.
    Copies of the files are left in GAME/autoplay.
    """
    from legends.service.turns.publishing import is_published, publish
    from legends.service.turns.running import run_turn

    with opened(folder) as game, game.lock("autoplay"):
        if not game.players():
            raise LegendsError("The game has no players. Add some with `legends player add`.")
        if not is_published(game, game.turn()):
            publish(game)
        first = game.present().turn + 1
        for turn in range(first, first + turns):
            if game.present().winners:
                break
            stood_in = _stand_in(game, turn, first + turns - turn)
            with progress() as watch:
                try:
                    ran = run_turn(game, turn=turn, force=True, watch=watch)
                except UnfinishedError:
                    raise
                except LegendsError as error:
                    raise _stopped(turn, first + turns - turn, str(error)) from None
            say(
                f"Ran turn {turn}: wrote orders for {several(stood_in, 'player')}; "
                f"{several(ran.lines, 'order')} in all, {ran.faults:,} refused or cut short."
            )
        present = game.present()
        if present.winners:
            winners = listing(map(game.world().side_name, present.winners))
            say(f"The game is over: {winners} won it in turn {present.turn}.")
        say(f"The reports are in {game.reports_folder(present.turn)}")


def _stand_in(game: "Game", turn: int, turns_left: int) -> int:
    """Writes and stores the missing orders, all or none. Gives how many players that was."""
    from legends.autoplay import write_orders
    from legends.engine.reading import read_order_file
    from legends.service.orders.submitting import store_orders
    from legends.store.submissions import standing

    copies = game.folder / "autoplay" / f"turn-{turn:04}"
    with game.writing("autoplay") as db:
        absent = sorted(game.players().keys() - standing(db, turn).keys())
        views = game.views()
        for player in absent:
            name, text = f"player-{player}.txt", write_orders(views.result(player))
            try:
                copies.mkdir(parents=True, exist_ok=True)
                (copies / name).write_text(text, "utf-8")
            except OSError as error:
                cause = f"{copies / name} cannot be written ({error.strerror})."
                raise _stopped(turn, turns_left, cause) from None
            (section,) = read_order_file(text, name).sections
            store_orders(game, player, section.lines, name=name, text=text, source="autoplay")
    return len(absent)


def _stopped(turn: int, turns_left: int, cause: str) -> UnfinishedError:
    return UnfinishedError(
        f"Autoplay stopped before turn {turn}: {cause}\n"
        f"Mend that, then go on with `legends autoplay GAME --turns {turns_left}`."
    )
