"""Runs turns with the autoplayer standing in for those who have sent no orders."""

from legends.autoplay import write_orders
from legends.common.faults import LegendsError, UnfinishedError
from legends.language.scanner import read_order_file
from legends.service.game import Game
from legends.service.orders.submitting import Origin, submit
from legends.service.turns.publishing import is_published, publish
from legends.service.turns.running import Ran, run_turn
from legends.service.watch import UNWATCHED, Watch
from legends.store import submissions


def autoplay_turn(game: Game, turns_left: int, watch: Watch = UNWATCHED) -> tuple[int, Ran] | None:
    """Gives how many players it stood in for, and the turn. None if the game is over."""
    if not game.players():
        raise LegendsError("The game has no players. Add some with `legends player add`.")
    if not is_published(game, game.turn()):
        publish(game)
    present = game.present()
    if present.winners:
        return None
    try:
        return stand_in(game), run_turn(game, turn=present.turn + 1, force=True, watch=watch)
    except UnfinishedError:
        raise
    except LegendsError as error:
        raise UnfinishedError(
            f"Autoplay stopped before turn {present.turn + 1}: {error}\n"
            f"Mend that, then go on with `legends autoplay GAME --turns {turns_left}`."
        ) from None


def stand_in(game: Game) -> int:
    """Writes and stores the missing orders, all or none. Gives how many players that was."""
    with game.writing("autoplay") as db:
        turn = game.present().turn + 1
        copies = game.folder / "autoplay" / f"turn-{turn:04}"
        absent = sorted(game.players().keys() - submissions.standing(db, turn).keys())
        for player in absent:
            name, text = f"player-{player}.txt", write_orders(game.present_result(player))
            try:
                copies.mkdir(parents=True, exist_ok=True)
                (copies / name).write_text(text, "utf-8")
            except OSError as error:
                cause = f"{copies / name} cannot be written ({error.strerror})."
                raise LegendsError(cause) from None
            (section,) = read_order_file(text, name).sections
            submit(game, Origin(name, "autoplay", text), {player: section.lines}, foresee=False)
    return len(absent)
