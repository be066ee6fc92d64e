"""Moves one deadline, and stops and starts the clock. The players are told of each, once."""

from datetime import UTC, datetime, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from legends.common.faults import LegendsError, worded
from legends.records import Deadline, Pause
from legends.service.deadlines.coming import (
    coming_deadline,
    in_words,
    next_deadline,
    schedule_of,
    stopped_clock,
)
from legends.service.deadlines.parsing import read_moment
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.of_turns import ClockNews, ClockStarted, ClockStopped, DeadlineMoved
from legends.service.notices.queue import Outbox, queued_for
from legends.service.orders.readiness import refuse_if_over
from legends.store import deadlines, snapshots

_DAY, _FURTHEST = timedelta(days=1), timedelta(days=366)


def move_deadline(game: Game, when: str, now: datetime) -> str:
    """Sets the coming turn's deadline, which also starts a clock that is stopped."""
    with game.writing("deadline"):
        _refuse_if_no_turn_is_open(game)
        settings = game.settings.deadline
        pause, old = stopped_clock(game), coming_deadline(game, now)
        due = read_moment(when, settings, now, old.due if old else _stopped_before(game, pause))
        words = in_words(min(due, now + 100 * _FURTHEST), settings)
        if due <= now:
            how = worded("at once with `legends run GAME`", page="now")
            cure = f"Give a time to come, or run the turn {how}."
            raise LegendsError(f"{words} is in the past. {cure}")
        if due > now + _FURTHEST:
            stop = worded("use --pause", page="stop the clock")
            raise LegendsError(f"{words} is over a year away. Mend the date, or {stop}.")
        if old and old.due == due:
            return f"The deadline is {words} already."
        return _set(Outbox(game, now), due, ClockStarted if pause else DeadlineMoved)


def pause_clock(game: Game, now: datetime) -> str:
    with game.writing("deadline") as db:
        _refuse_if_no_turn_is_open(game)
        if stopped_clock(game):
            return "The clock is stopped already." + worded(" Start it with --resume.", page="")
        if not (deadline := coming_deadline(game, now)):
            raise LegendsError(
                "There is no deadline to stop. Set one under [deadline] in game.toml."
            )
        deadlines.save_pause(db, Pause(deadline.snapshot, now, deadline.due))
        told = _tell(Outbox(game, now), ClockStopped(game.present().turn + 1))
    until = worded(
        "`tick` runs no turn until you give --resume",
        page="no turn falls due until you start it again",
    )
    return f"The clock is stopped: {until}. {told}"


def resume_clock(game: Game, now: datetime) -> str:
    """The deadline moves on by the days that the clock stood, so no one has less time left."""
    with game.writing("deadline") as db:
        if not (pause := stopped_clock(game)):
            return "The clock is not stopped."
        _refuse_if_no_turn_is_open(game)
        settings, old = game.settings.deadline, _stopped_before(game, pause)
        if old is None:  # the GM has run a turn meanwhile
            due = next_deadline(settings, now)
        else:
            days = ceil((now - min(pause.since, old - timedelta(hours=1))) / _DAY)
            due = (old.astimezone(ZoneInfo(settings.zone or "UTC")) + days * _DAY).astimezone(UTC)
        if due is None:
            deadlines.end_pause(db)
            return "The clock runs again, but game.toml sets no deadline."
        return _set(Outbox(game, now), due, ClockStarted)


def _stopped_before(game: Game, pause: Pause | None) -> datetime | None:
    """The deadline that the clock stopped short of, if that turn is still to come."""
    with game.reading() as db:
        same_turn = pause and snapshots.snapshot(db, pause.snapshot).turn == game.turn().turn
    return pause.due if pause and same_turn else None


def _refuse_if_no_turn_is_open(game: Game) -> None:
    refuse_if_over(game)
    if game.is_paused():
        again = worded("Run it again with `legends run GAME`", page="Run it again")
        raise LegendsError(
            f"A turn has been taken back, so there is no deadline. {again}, and then set the "
            "next one's."
        )


def _set(outbox: Outbox, due: datetime, news: type[DeadlineMoved]) -> str:
    game, settings = outbox.game, outbox.game.settings.deadline
    with game.writing("deadline") as db:
        deadlines.end_pause(db)
        deadlines.save_deadline(db, Deadline(game.turn().snapshot, schedule_of(settings), due))
    turn, words = game.present().turn + 1, in_words(due, settings)
    told = _tell(outbox, news(turn, words))
    return f"Orders for turn {turn} are due by {words}. {told}"


def _tell(outbox: Outbox, news: ClockNews) -> str:
    game, snapshot = outbox.game, outbox.game.turn().snapshot
    outbox.tell(Audience.CLUB, news, snapshot=snapshot)
    told = sum(outbox.tell(player, news, snapshot=snapshot) for player in game.players().values())
    return queued_for(game, told)
