"""The deadline of the coming turn: the one that the reports gave, unless the GM has moved it."""

from datetime import datetime

from legends.records import Deadline, Pause
from legends.service.deadlines.schedule import in_words, next_deadline
from legends.service.folder.mail_settings import DeadlineSettings
from legends.service.game import Game
from legends.store import deadlines, turns


def coming_deadline(game: Game, now: datetime) -> Deadline | None:
    """None if the game has no deadlines, is over, or waits for the GM after an undo or a pause."""
    settings = game.settings.deadline
    if stopped_clock(game) or game.is_paused() or game.present().winners:
        return None
    last, schedule = game.turn(), schedule_of(settings)
    with game.reading() as db:
        known = deadlines.deadline_after(db, last.snapshot)
    if known and known.schedule == schedule:
        return known
    if not known and (kept := _kept(game, last.turn, last.ran_at)):
        return Deadline(last.snapshot, schedule, kept)
    if not settings.is_set:
        return None
    told, due = announced(game), next_deadline(settings, last.ran_at)
    assert due
    if in_words(due, settings) == told:
        return Deadline(last.snapshot, schedule, due, known.held if known else None)
    if told is None or due <= now:
        # A schedule set or changed in mid-turn must not spring a turn on the players.
        due = next_deadline(settings, now) or due
    return Deadline(last.snapshot, schedule, due)


def deadline_to_print(game: Game, now: datetime) -> str | None:
    """What the reports of the coming turn give as the next deadline, if it is run now."""
    settings = game.settings.deadline
    due = _kept(game, game.present().turn + 1, now) or next_deadline(settings, now)
    return in_words(due, settings) if due and not stopped_clock(game) else None


def _kept(game: Game, turn: int, ran_at: datetime) -> datetime | None:
    """The deadline that followed an undone running of that turn, if it was still to come."""
    settings = game.settings.deadline
    with game.reading() as db:
        for snapshot, then in deadlines.undone_runs(db, turn):
            if known := deadlines.deadline_after(db, snapshot):
                holds = known.schedule == schedule_of(settings) and known.due > ran_at
                return known.due if holds else None
            due = next_deadline(settings, then)
            if due and in_words(due, settings) == turns.load_header(db, snapshot).deadline:
                return due if due > ran_at else None
    return None


def announced(game: Game) -> str | None:
    """The coming turn's deadline as players were last told it."""
    if stopped_clock(game):
        return None
    snapshot = game.turn().snapshot
    with game.reading() as db:
        if known := deadlines.deadline_after(db, snapshot):
            return in_words(known.due, game.settings.deadline)
        return turns.load_header(db, snapshot).deadline


def stopped_clock(game: Game) -> Pause | None:
    with game.reading() as db:
        return deadlines.pause(db)


def schedule_of(settings: DeadlineSettings) -> str:
    """A stored deadline holds as long as this stays the same."""
    parts = settings.weekday, settings.every_days, settings.first, settings.time, settings.zone
    return " ".join(str(part) for part in parts if part)
