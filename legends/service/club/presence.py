"""Who is away, who is ready, and whom each player has muted."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from legends.common import limits
from legends.common.faults import RequestError
from legends.common.prose import listing
from legends.language.tokens import whole
from legends.records import Member
from legends.service.club.automation import automated, present_members
from legends.service.club.standing_orders import standing_orders
from legends.service.deadlines.coming import coming_deadline, in_words, next_deadline
from legends.service.deadlines.timing import open_turn
from legends.service.game import Game
from legends.store import submissions
from legends.store.club.members import members, save_member


def member(game: Game, player: int) -> Member:
    with game.reading() as db:
        return members(db).get(player, Member())


def set_away(game: Game, player: int, span: int | str, now: datetime | None = None) -> str:
    """For so many turns, or until a date. No turns at all ends an absence."""
    with game.writing("player away") as db:
        who, first = game.player(player).label, open_turn(game)
        turns, date = read_span(game, str(span), now or datetime.now(UTC))
        last = first + turns - 1 if turns else 0
        save_member(db, player, member(game, player)._replace(away_until=last, away_date=date))
    if not (turns or date):
        return f"{who} is not away, and no one will stand in."
    spans = [f"for turn {first}" if turns == 1 else f"for turns {first} to {last}"] * bool(turns)
    spans += [f"until {in_words(date, game.settings.deadline)}"] if date else []
    how_long = ", and however early they are run, ".join(spans)
    return f"{who} is away {how_long}. The autoplayer stands in whenever no orders come."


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


def away(game: Game, now: datetime | None = None) -> dict[int, str]:
    """Those who are away in the coming turn, each with words to follow "until"."""
    now = now or datetime.now(UTC)
    deadline = coming_deadline(game, now)
    return away_in(game, game.present().turn + 1, min(now, deadline.due) if deadline else now)


def away_in(game: Game, turn: int, closing: datetime) -> dict[int, str]:
    """As `away`, for a turn that closes at that moment."""
    absences = {}
    for number, each in present_members(game).items():
        if each.away_date and closing <= each.away_date:
            absences[number] = in_words(each.away_date, game.settings.deadline)
        elif each.away_until >= turn:
            absences[number] = f"turn {each.away_until} ends"
    return absences


def ready(game: Game) -> set[int]:
    turn = game.present().turn + 1
    return {number for number, each in present_members(game).items() if each.ready_for == turn}


def covered(game: Game, now: datetime | None = None) -> set[int]:
    """Those who need send nothing: their turn is played for them, or they are out."""
    return {*away(game, now), *standing_orders(game), *automated(game), *game.players_out()}


def all_ready(game: Game, now: datetime | None = None) -> bool:
    """Someone must have said so, or a club that is all away would play a turn at every tick."""
    if not game.settings.club.ready or game.is_paused() or game.present().winners:
        return False
    with game.reading():
        if not (said := ready(game)):
            return False
        out = game.players_out()
        excused = {*away(game, now), *automated(game), *out}
        return bool(said - out) and game.players().keys() <= said | excused


def presence_status(game: Game) -> list[str]:
    with game.reading() as db:
        players, sent = game.players(), submissions.standing(db, game.present().turn + 1)
        absences, said = away(game), sorted(ready(game))
        idle = sorted(standing_orders(game).keys() - sent.keys() - absences.keys())
        styles = automated(game)
    lines = [f"Away until {end}: {players[n].label}." for n, end in absences.items()]
    for title, numbers in ("Ready", said), ("On standing orders unless they send new ones", idle):
        lines += [f"{title}: {listing(players[n].label for n in numbers)}."] * bool(numbers)
    if styles:
        played = listing(f"{players[n].label} as {style}" for n, style in styles.items())
        lines.append(f"The autoplayer plays {played}.")
    return lines


# None with the day and month both in figures, which two countries read two ways.
_FORMS = "%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"


def read_span(game: Game, text: str, now: datetime) -> tuple[int, datetime | None]:
    """The turns that it covers, and the moment before which it does not end."""
    turns = whole(text.strip())
    if turns is not None and turns <= limits.AWAY_TURNS:
        return turns, _last_deadline(game, turns, now)
    settings = game.settings.deadline
    zone = ZoneInfo(settings.zone or "UTC")
    today = now.astimezone(zone).date()
    if (day := _day(text)) is None:
        raise RequestError(
            f"Give a number of turns from 0 to {limits.AWAY_TURNS}, as in AWAY 2, or the last day "
            f"away, as in AWAY UNTIL {today + timedelta(days=14)}."
        )
    latest = today + timedelta(days=limits.AWAY_TURNS * max(settings.every_days or 7, 7))
    if not today <= day <= latest:
        raise RequestError(f"The last day away must be from {today} to {latest}. Check the date.")
    return 0, datetime.combine(day, time(23, 59, 59), zone).astimezone(UTC)


def _day(text: str) -> date | None:
    words = re.sub(r"(?i)^until ", "", " ".join(text.replace(",", " ").split()))
    for form in _FORMS:
        with suppress(ValueError):
            return datetime.strptime(words, form).replace(tzinfo=UTC).date()
    return None


def _last_deadline(game: Game, turns: int, now: datetime) -> datetime | None:
    """Where READY can bring turns forward, when the last of these would be due without it."""
    if not (turns and game.settings.club.ready):
        return None
    settings, coming = game.settings.deadline, coming_deadline(game, now)
    due = coming.due if coming else next_deadline(settings, now)
    for _ in range(turns - 1):
        due = due and (next_deadline(settings, due) or due)
    return due
