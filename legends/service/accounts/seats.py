"""Ties an account to a position, until the position changes hands or gets a new password."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path

from legends.common.faults import LegendsError
from legends.records import GM
from legends.service.accounts import sessions
from legends.service.accounts.passwords import may_mail_a_password
from legends.service.accounts.people import Account, People, Seat, Ticket
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import Game, open_game
from legends.store import accounts, holders, snapshots


def seat_of(game: Game, player: int) -> Seat | None:
    """What its present holder's account would hold. None once it has been dropped.

    A tenure is known by when it began too, since its number comes again after a restore, and in
    another game of the same name. No one asks for the password in a welcome, so that is no change.
    """
    with game.reading() as db:
        if player not in game.players():
            return None
        since = holders.held_since(db, player) or game.turns()[0].snapshot
        tenure = f"{game.tenure(player)} {snapshots.snapshot(db, since).made_at.isoformat()}"
        if may_mail_a_password(game, player):
            return Seat(player, tenure, None)
        hashed = accounts.password_hash(db, player) or ""
    return Seat(player, tenure, sha256(hashed.encode()).hexdigest()[:32])


def holder(account: Account, name: str, game: Game) -> int | None:
    """Who the account is in the game of that name: a player's number, or GM."""
    if account.is_gm:
        return GM
    seat = account.seats.get(name)
    return seat.player if seat and seat == seat_of(game, seat.player) else None


def games_of(folder: GamesFolder, account: Account) -> dict[str, Path]:
    return {n: path for n, path in folder.games().items() if account.is_gm or n in account.seats}


def sign_out_of_games(folder: GamesFolder, account: Account) -> None:
    """Ends the sessions and links that each game keeps for whoever the account is there."""
    for name, path in games_of(folder, account).items():
        with suppress(LegendsError), open_game(path) as game:
            if (who := holder(account, name, game)) is not None:
                sessions.sign_out_everywhere(game, who)


def offer(people: People, game: Game, player: int) -> str:
    """A token by which a player who has signed in to the game adds the position to an account."""
    expires, seat = datetime.now(UTC) + timedelta(hours=1), seat_of(game, player)
    return people.issue(Ticket("seat", expires, game=game.folder.name, seat=seat))
