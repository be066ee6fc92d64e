"""Whether the coming turn may be run: the game goes on, and enough players have sent orders."""

from collections.abc import Collection

from legends.common.faults import LegendsError, worded
from legends.common.prose import listing
from legends.service.club.automation import automated
from legends.service.game import Game
from legends.store import submissions, turns
from legends.world.world import Player

FORCE_CURE = "Look for the orders, or run the turn without them with --force."


class MissingOrdersError(LegendsError):
    """So many players have sent nothing that something has probably gone wrong."""


def refuse_if_over(game: Game) -> None:
    if (present := game.present()).winners:
        winners = listing(map(game.world().side_name, present.winners))
        cure = worded("take it back with `legends undo`", page="the GM can undo it")
        raise LegendsError(
            f"The game is over: {winners} won it in turn {present.turn}. "
            f"To play that turn again, {cure}."
        )


def refuse_if_too_few(game: Game, senders: Collection[int], scheduled: bool) -> None:
    """Too few is no one, or under half of those who sent orders last turn.

    A first turn has no last turn, so if it is `scheduled`, all who have an address are expected.
    The autoplayer's own positions count neither way, or they would hide the silence of the rest.
    Nor do players who own nothing.
    """
    with game.reading() as db:
        standing, players = turns.standing_turns(db), game.players()
        people = players.keys() - automated(game).keys() - game.players_out()
        usual = sorted(submissions.senders(db, standing[-1].snapshot) & people)
    turn = standing[-1].turn + 1
    tick = 'Look for the orders, or tick "Run even if most have sent nothing".'
    cure = worded(FORCE_CURE, page=tick)

    def expect(expected: list[Player], who: str, ending: str = "") -> None:
        missing = [player.label for player in expected if player.id not in senders]
        if len(missing) * 2 > len(expected):
            count = f"{len(missing)} of the {len(expected)}"
            raise MissingOrdersError(f"{count} {who} for turn {turn}: {listing(missing)}.{ending}")

    if scheduled and len(standing) == 1:
        by_mail = [players[n] for n in sorted(people) if players[n].email]
        expect(by_mail, "who play by mail sent no orders")
    if not senders or (people and people.isdisjoint(senders)):
        raise MissingOrdersError(f"No one has sent orders for turn {turn}. {cure}")
    expect([players[n] for n in usual], "who sent orders last turn sent none", f" {cure}")
