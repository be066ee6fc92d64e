"""How a position comes to be in an account: by the GM's invitation, or from its own player."""

import hmac
import secrets
from datetime import datetime, timedelta

from legends.common.faults import RequestError
from legends.service.accounts import seats, sessions
from legends.service.accounts.people import Account, Invitation, People, Register, UnusableLinkError
from legends.service.admin.players import PlayerDetails, add_or_change
from legends.service.club.automation import automated
from legends.service.edits.editing import greet_newcomers
from legends.service.game import Game
from legends.service.orders.readiness import refuse_if_over
from legends.store import accounts, submissions
from legends.world.world import Player

LIFE = timedelta(days=14)


def empty_seats(game: Game, register: Register, now: datetime) -> list[Player]:
    """Those with no sign of a holder: no address, password, link, session, account or orders.

    An account counts even once it is removed, since the position still has that person's messages.
    """
    with game.reading() as db:
        if game.present().winners:
            return []
        taken = {*automated(game), *game.players_out()}
        for number, tenure in register.given.get(game.folder.name, {}).items():
            if (seat := seats.seat_of(game, number)) and seat.tenure == tenure:
                taken.add(number)
        return [
            player
            for number, player in game.players().items()
            if not (number in taken or player.email or accounts.password_hash(db, number))
            if not sessions.has_ticket(game, number, now)
            if all(
                sent.tenure != game.tenure(number)
                for sent in submissions.from_turn_on(db, number, 0)
            )
        ]


def is_offered(game: Game, by: Invitation, player: Player) -> bool:
    """Not if it has changed hands since, or whoever lost it could take it again by that link."""
    return game.tenure(player.id) == by.tenures.get(player.id, 1)


def invite(people: People, game: Game, now: datetime) -> None:
    """Any earlier link lapses."""
    refuse_if_over(game)
    with people.changing() as register, game.reading() as db:
        token, tenures = f"invitation-{secrets.token_hex(24)}", accounts.tenures(db)
        register.invitations[game.folder.name] = Invitation(
            token, _began(game), now + LIFE, tenures
        )


def withdraw(people: People, game: Game) -> None:
    with people.changing() as register:
        register.invitations.pop(game.folder.name, None)


def invitation(register: Register, game: Game, now: datetime) -> Invitation | None:
    """The game's, while it is good."""
    found = register.invitations.get(game.folder.name)
    return found if found and now < found.expires and found.began == _began(game) else None


def game_offered(people: People, token: str) -> str | None:
    """The name of the game in which that token may give a position."""
    if found := people.ticket(token):
        return found[0].game or None
    given, invitations = token.encode(errors="replace"), people.read().invitations.items()
    return next((n for n, i in invitations if hmac.compare_digest(i.token.encode(), given)), None)


def seat_offered(people: People, game: Game, token: str, now: datetime) -> Player | None:
    """The position that it is for, or None for an invitation to any. Raises if it is no good."""
    if (found := people.ticket(token)) and (seat := found[0].seat):
        if found[0].game == game.folder.name and seat == seats.seat_of(game, seat.player):
            return game.player(seat.player)
    elif (good := invitation(people.read(), game, now)) and good.token == token:
        return None
    raise UnusableLinkError


def join(
    people: People, game: Game, token: str, who: Account, realm: str, now: datetime
) -> Account:
    """`who` may be new, and is saved only with a position. `realm` renames an empty seat."""
    name = game.folder.name
    with people.changing() as register, game.lock("player"):
        offered = seat_offered(people, game, token, now)
        register.put(account := register.accounts.get(who.id, who))
        if account.is_gm:
            cure = "To play, sign out and make a second account."
            raise RequestError(f"{account.name} is the GM of every game here. {cure}")
        player = seats.holder(account, name, game)
        if player and offered and player != offered.id:
            cure = "An account holds one position in a game. Sign out, and make a second account."
            raise RequestError(f"{account.name} plays {game.player(player).label}. {cure}")
        player = player or (offered.id if offered else _take(game, register, account, realm, now))
        seat = seats.seat_of(game, player)
        assert seat
        for other in register.accounts.values():  # a position is in one account at a time
            if name in other.seats and other.seats[name] == seat:
                del other.seats[name]
        account.seats[name] = seat
        register.given.setdefault(name, {})[player] = seat.tenure
        people.use_up(token)
    greet_newcomers(game)
    return account


def _take(game: Game, register: Register, account: Account, realm: str, now: datetime) -> int:
    link = register.invitations[game.folder.name]
    free = [each for each in empty_seats(game, register, now) if is_offered(game, link, each)]
    if not free:
        raise RequestError(f"{game.present().name} has no empty seat for this link. Ask the GM.")
    add_or_change(game, [PlayerDetails(free[0].id, realm or None, account.email)])
    return free[0].id


def _began(game: Game) -> datetime:
    return game.turns()[0].ran_at
