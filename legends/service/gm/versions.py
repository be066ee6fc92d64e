"""A player's orders for a turn, as the GM looks them up: those that stand, and every version."""

from typing import NamedTuple

from legends.common.faults import LegendsError, worded
from legends.service.game import Game
from legends.store import snapshots, submissions, turns
from legends.store.submissions import Submission
from legends.world.world import Player


class Versions(NamedTuple):
    player: Player
    turn: int
    was_run: bool
    standing: Submission | None  # those that the turn ran, or will run
    every: list[Submission]  # in order of arrival


def order_versions(game: Game, number: int, turn: int | None = None) -> Versions:
    """For that turn, or else the coming one. One who has left can be looked up in their turns."""
    with game.reading() as db:
        first, last = turns.standing_turns(db)[0].turn, game.present().turn
        turn = last + 1 if turn is None else turn
        if turn <= first:
            raise LegendsError(f"Turn {turn} took no orders. Give a turn from {first + 1} on.")
        every = submissions.versions(db, turn, number)
        if turn > last:
            standing = submissions.standing(db, turn, number).get(number)
            return Versions(game.player(number), turn, False, standing, every)
        snapshot = game.turn(turn).snapshot
        if not (player := snapshots.load_players(db, snapshot).get(number)):
            cure = worded("`legends status` lists the players.", page="Choose a later turn.")
            raise LegendsError(f"There was no player {number} in turn {turn}. {cure}")
        return Versions(player, turn, True, submissions.used_in(db, snapshot).get(number), every)
