"""Lets someone who plays alone against the autoplayer run each turn when ready."""

from legends.common.faults import LegendsError
from legends.service.club.absence.automation import plays_alone
from legends.service.club.absence.presence import covered
from legends.service.game import Game
from legends.service.orders.submitting import Origin, stored_orders, submit
from legends.service.turns.running import Ran, run_turn


def run_alone(game: Game, player: int, turn: int) -> Ran:
    """Runs that turn with the orders that are stored. Asking twice runs it once."""
    if not plays_alone(game, player):
        raise LegendsError(
            "Other people play in this game, so the GM or the deadline runs the turn."
        )
    if game.is_paused():
        raise LegendsError("The GM has taken a turn back, and must run it again.")
    with game.atomically("submit"):
        is_coming = turn == game.present().turn + 1 and not game.present().winners
        if is_coming and player not in covered(game) and not stored_orders(game, player):
            # One who runs the turn with no orders has not missed it.
            submit(game, Origin(f"player {player} on the web", "web", ""), {player: []})
    return run_turn(game, turn=turn, force=True)
