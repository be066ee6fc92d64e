"""Who is away, who is ready, and whom each player has muted."""

from datetime import datetime

from legends.common import limits
from legends.common.prose import listing
from legends.service.club.absence.automation import automated
from legends.service.club.absence.standing import standing_orders
from legends.service.club.faults import RequestError
from legends.service.game import Game
from legends.service.orders.timing import open_turn
from legends.store import submissions
from legends.store.club.members import Member, members, save_member
from legends.store.club.members import member as stored_member


def member(game: Game, player: int) -> Member:
    with game.reading() as db:
        return stored_member(db, player)


def set_away(game: Game, player: int, turns: int) -> str:
    """For the next so many turns. None at all ends an absence."""
    if not 0 <= turns <= limits.AWAY_TURNS:
        raise RequestError(f"Give a number of turns from 0 to {limits.AWAY_TURNS}, as in AWAY 2.")
    with game.writing("player away") as db:
        who, first = game.player(player).label, open_turn(game)
        last = first + turns - 1 if turns else 0
        save_member(db, player, member(game, player)._replace(away_until=last))
    if not turns:
        return f"{who} is not away, and no one will stand in."
    span = f"turn {first}" if turns == 1 else f"turns {first} to {last}"
    return f"{who} is away for {span}. The autoplayer stands in whenever no orders come."


def set_ready(game: Game, player: int, now: datetime | None = None, ready: bool = True) -> str:
    if not game.settings.club.ready:
        return "READY does nothing in this game: the turn waits for its deadline, or for the GM."
    with game.writing("submit") as db:
        turn = open_turn(game)
        save_member(db, player, member(game, player)._replace(ready_for=turn * ready))
        has_orders = submissions.standing(db, turn, player) or player in covered(game)
    if not ready:
        return f"You are not ready for turn {turn}."
    words = f"You are ready for turn {turn}. It runs as soon as every player is."
    return words if has_orders else f"{words} Warning: you have no orders stored for it."


def set_muted(game: Game, player: int, other: int, muted: bool) -> str:
    with game.writing("submit") as db:
        if other == player or (muted and other not in game.players()):
            raise RequestError(f"There is no other player {other}. Check the number.")
        mine = member(game, player)
        others = {*mine.muted, other} if muted else set(mine.muted) - {other}
        save_member(db, player, mine._replace(muted=tuple(sorted(others))))
    if muted:
        return f"No message from player {other} will reach you. To end that, send UNMUTE {other}."
    return f"Messages from player {other} will reach you."


def away(game: Game) -> dict[int, int]:
    """Those who are away in the coming turn, each with the last turn of the absence."""
    turn = game.present().turn + 1
    return {n: each.away_until for n, each in _members(game).items() if each.away_until >= turn}


def ready(game: Game) -> set[int]:
    turn = game.present().turn + 1
    return {number for number, each in _members(game).items() if each.ready_for == turn}


def covered(game: Game) -> set[int]:
    """Those whose turn is played even if they send nothing."""
    return away(game).keys() | standing_orders(game).keys() | automated(game).keys()


def all_ready(game: Game) -> bool:
    """Someone must have said so, or a club that is all away would play a turn at every tick."""
    if not game.settings.club.ready or game.is_paused() or game.present().winners:
        return False
    with game.reading():
        said = ready(game)
        return bool(said) and game.players().keys() <= said.union(away(game), automated(game))


def presence_status(game: Game) -> list[str]:
    with game.reading() as db:
        players, sent = game.players(), submissions.standing(db, game.present().turn + 1)
        absences, said = away(game), sorted(ready(game))
        idle = sorted(standing_orders(game).keys() - sent.keys() - absences.keys())
        styles = automated(game)
    lines = [f"Away until turn {last} ends: {players[n].label}." for n, last in absences.items()]
    for title, numbers in ("Ready", said), ("On standing orders unless they send new ones", idle):
        lines += [f"{title}: {listing(players[n].label for n in numbers)}."] * bool(numbers)
    if styles:
        played = listing(f"{players[n].label} as {style}" for n, style in styles.items())
        lines.append(f"The autoplayer plays {played}.")
    return lines


def _members(game: Game) -> dict[int, Member]:
    with game.reading() as db:
        asked = members(db)
        return {n: asked[n] for n in game.players() if n in asked} if asked else {}
