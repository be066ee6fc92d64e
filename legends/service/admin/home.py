"""What a person's home page and calendar say of each of their games."""

import os
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from legends.common.faults import LegendsError
from legends.common.prose import listing, several
from legends.service.accounts.people import Account, Seat
from legends.service.accounts.seats import seat_of
from legends.service.admin.status import status
from legends.service.club import gm_inbox, messages, presence
from legends.service.club.standing_orders import standing_orders
from legends.service.deadlines.coming import coming_deadline, next_deadline
from legends.service.deadlines.timing import open_turn
from legends.service.drafts.saving import messages_read, report_read
from legends.service.folder.files import DATABASE, DRAFTS, SETTINGS
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import Game, open_game
from legends.service.orders.submitting import stored_orders

_WATCHED = DATABASE, f"{DATABASE}-wal", SETTINGS, DRAFTS
_SETTLED = 2  # seconds, within which a file may change twice and show one time
_AHEAD = 4  # deadlines in a calendar


class GameSummary(NamedTuple):
    name: str  # that the game is served under
    title: str
    trouble: str = ""  # why the game cannot be played from this account; then there is no more
    who: str = ""
    turn: int = 0  # the coming one
    deadlines: tuple[datetime, ...] = ()  # the coming one, and those that the schedule puts next
    orders: str = ""
    is_awaited: bool = False
    unread: tuple[str, ...] = ()
    winners: str = ""
    is_faulty: bool = False  # the position may well be the account's still


class HomePages:
    """Opens a game only if its files have changed, so that a page of many games stays quick."""

    def __init__(self, folder: GamesFolder) -> None:
        self._folder = folder
        self._kept: dict[tuple[str, Seat | None], tuple[object, datetime, GameSummary]] = {}

    def summaries(self, account: Account, now: datetime) -> list[GameSummary]:
        """The nearest deadline first."""
        seats = dict.fromkeys(self._folder.games()) if account.is_gm else account.seats
        shared = _state(str(self._folder.settings_file))
        found = [self._summary(name, seat, shared, now) for name, seat in seats.items()]
        return sorted(found, key=lambda g: (not g.deadlines, g.deadlines[:1], g.title))

    def _summary(self, name: str, seat: Seat | None, shared: object, now: datetime) -> GameSummary:
        within = f"{self._folder.path}/{name}/"
        files = [_state(within + each) for each in _WATCHED]
        kept = self._kept.get((name, seat))
        if kept and kept[0] == (shared, files) and now < kept[1]:
            return kept[2]
        if not (path := self._folder.game(name)):
            return GameSummary(name, name, "This game has been archived, or has moved.")
        try:
            with open_game(path) as game, game.at_one_instant():
                summary = _for_player(game, seat, now) if seat else _for_gm(game, now)
        except (LegendsError, OSError) as error:
            trouble = "It cannot be opened. Tell the GM." if seat else str(error)
            return GameSummary(name, name, trouble, is_faulty=True)
        if all(time.time() - each[0] > _SETTLED for each in files if each):
            coming = [due for due in summary.deadlines if due > now]
            self._kept[name, seat] = (shared, files), min([now + timedelta(1), *coming]), summary
        return summary


def _state(file: str) -> tuple[float, int] | None:
    """An empty log comes and goes with every reader. Paths are text, which is far quicker."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return (found.st_mtime, found.st_size) if found.st_size or not file.endswith("-wal") else None


def _for_player(game: Game, seat: Seat, now: datetime) -> GameSummary:
    summary, player, present = _for_anyone(game, now), seat.player, seat_of(game, seat.player)
    if not present or present.tenure != seat.tenure:
        return GameSummary(summary.name, summary.name, "The position is no longer yours.")
    if present != seat:
        cure = 'Sign in to the game with it, and press "Add to my account".'
        return GameSummary(summary.name, summary.title, f"The position has a new password. {cure}")
    received = sum(each.writer != player for each in messages.correspondence(game, player))
    unread = [f"Report of turn {game.present().turn}"] * (
        report_read(game, player) != game.turn().snapshot
    )
    if (new := received - messages_read(game, player)) > 0:
        unread.append(several(new, "message"))
    orders = _orders(game, player, summary.turn, now)
    return summary._replace(
        who=game.player(player).label,
        orders=orders or "Orders are not in",
        is_awaited=not orders,
        unread=tuple(unread),
    )


def _orders(game: Game, player: int, turn: int, now: datetime) -> str | None:
    if sent := stored_orders(game, player, turn):
        faults = f", with {several(sent.faults, 'fault')}" if sent.faults else ""
        return f"Orders are in{faults}"
    if player in presence.away(game, now):
        return "You are away"
    if player in standing_orders(game):
        return "On standing orders"
    return "You are out" if player in game.players_out() else None


def _for_gm(game: Game, now: datetime) -> GameSummary:
    week, waiting = status(game), len(gm_inbox.waiting(game))
    return _for_anyone(game, now)._replace(
        who=f"GM, at /{game.folder.name}",
        turn=week.turn + 1,
        orders=f"{week.sent} of {week.awaited} have sent orders",
        is_awaited=week.sent < week.awaited,
        unread=(f"{waiting} waiting for an answer",) * bool(waiting),
    )


def _for_anyone(game: Game, now: datetime) -> GameSummary:
    return GameSummary(
        game.folder.name,
        game.present().name,
        turn=open_turn(game),
        deadlines=tuple(_deadlines(game, now)),
        winners=listing(game.winners()) if game.present().winners else "",
    )


def _deadlines(game: Game, now: datetime) -> Iterator[datetime]:
    coming = coming_deadline(game, now)
    due = coming.due if coming else None
    for _ in range(_AHEAD):
        if due:
            yield due
            due = next_deadline(game.settings.deadline, max(due, now))


def calendar(summaries: list[GameSummary], address: str, now: datetime) -> bytes:
    """An event keeps its id when its deadline moves. Others may read it, so it says little."""
    from icalendar import Calendar, Event, vDuration  # slow to import

    feed = Calendar(version="2.0", prodid="-//Legends//Deadlines//EN")
    feed.add("x-wr-calname", "Legends deadlines")
    feed.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    for summary in summaries:
        for turn, due in enumerate(summary.deadlines, summary.turn):
            event, url = Event(), f"{address}/{summary.name}/"
            event.add("uid", f"{url}turn-{turn}")
            event.add("summary", f"{summary.title}: orders for turn {turn} are due")
            event.add("status", "CONFIRMED" if turn == summary.turn else "TENTATIVE")
            event.add("dtstamp", now)
            event.add("dtstart", due)
            event.add("url", url)
            feed.add_component(event)
    return bytes(feed.to_ical())
