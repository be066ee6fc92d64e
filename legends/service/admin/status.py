"""Where a game stands: who has sent orders for the coming turn."""

from typing import NamedTuple

from legends.autoplay.styles import Style
from legends.engine.forecast import forecast
from legends.records import Submission
from legends.service.club.automation import automated
from legends.service.game import Game
from legends.service.reports.publishing import is_published
from legends.store import submissions
from legends.world.world import Player


class GameStatus(NamedTuple):
    name: str
    turn: int  # the last one run
    published: bool
    rerun: bool  # the coming turn has been run before, and taken back
    winners: list[str]
    players: list[tuple[Player, Submission | None]]
    automated: dict[int, Style]  # the autoplayer's positions, with their styles
    out: set[int]  # those who own nothing

    @property
    def awaited(self) -> int:
        return len(self.players) - len(self.out)

    @property
    def sent(self) -> int:
        """How many of the awaited have orders."""
        have = {player.id for player, orders in self.players if orders} | self.automated.keys()
        return len(have - self.out)


def status(game: Game) -> GameStatus:
    with game.reading() as db:
        present, players = game.present(), game.players()
        sent = submissions.standing(db, present.turn + 1)
        unforecast = [each for n, each in sent.items() if n in players and each.faults is None]
        sights = {each.player: game.present_result(each.player) for each in unforecast}
        published = is_published(game, game.turn())
        rerun = game.is_closed_to_mail(present.turn + 1)
        winners = game.winners()
    for each in unforecast:  # for the GM, so on the world as it is, edits and all
        sight = sights[each.player]
        faults = forecast(sight.world, each.lines, sight.rules).faults
        sent[each.player] = each._replace(faults=faults)
    rows = [(player, sent.get(number)) for number, player in players.items()]
    styles, out = automated(game), game.players_out()
    return GameStatus(present.name, present.turn, published, rerun, winners, rows, styles, out)
