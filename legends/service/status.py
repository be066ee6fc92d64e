"""Where a game stands: who has sent orders for the coming turn."""

from typing import NamedTuple

from legends.service.game import Game
from legends.service.orders.submitting import forecast_for
from legends.service.turns.publishing import is_published
from legends.store import submissions
from legends.store.submissions import Submission
from legends.world.world import Player


class GameStatus(NamedTuple):
    name: str
    turn: int  # the last one run
    published: bool
    rerun: bool  # the coming turn has been run before, and taken back
    winners: list[str]
    players: list[tuple[Player, Submission | None]]


def status(game: Game) -> GameStatus:
    with game.reading() as db:
        present, players = game.present(), game.players()
        sent = submissions.standing(db, present.turn + 1)
        unforecast = [each for n, each in sent.items() if n in players and each.faults is None]
        views = game.views() if unforecast else None
        published = is_published(game, game.turn())
        rerun = game.is_closed_to_mail(present.turn + 1)
        winners = list(map(game.world().side_name, present.winners)) if present.winners else []
    if views:
        for each in unforecast:
            faults = forecast_for(views, each.player, each.lines).faults
            sent[each.player] = each._replace(faults=faults)
    rows = [(player, sent.get(number)) for number, player in players.items()]
    return GameStatus(present.name, present.turn, published, rerun, winners, rows)
