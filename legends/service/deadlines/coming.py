"""When orders are due: the schedule, and the coming turn's deadline unless the GM has moved it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from legends.records import Deadline, Pause
from legends.service.folder.mail_settings import WEEKDAYS, DeadlineSettings, clock_time
from legends.service.game import Game
from legends.store import deadlines, turns

# Spelt out here, since strftime would follow the machine's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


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


def next_deadline(settings: DeadlineSettings, since: datetime) -> datetime | None:
    # Days are counted on the calendar, so a clock change moves no deadline.
    """The deadline, in UTC, of a turn that opens at `since`; None if the game has no deadlines.

    Players get at least half a period, so a turn run early or late never leaves them only hours.
    """
    if not (settings.is_set and settings.time and settings.zone):
        return None
    zone, period = ZoneInfo(settings.zone), timedelta(days=settings.every_days or 7)
    earliest = since.astimezone(UTC) + period / 2
    day = earliest.astimezone(zone).date() - timedelta(days=1)
    day = max(day, settings.first or day)
    if settings.weekday:
        day += timedelta(days=(WEEKDAYS.index(settings.weekday.capitalize()) - day.weekday()) % 7)
    elif settings.first:
        day += (settings.first - day) % period
    while True:
        # An hour that comes twice counts the first time; one that is skipped falls an hour later.
        moment = datetime.combine(day, clock_time(settings.time), zone).astimezone(UTC)
        if moment >= earliest:
            return moment
        day += period


def in_words(moment: datetime, settings: DeadlineSettings) -> str:
    """ "Friday 8 January 2027, 18:00 GMT (Europe/London)": on the game's clock, or else UTC."""
    zone = settings.zone or "UTC"
    local = moment.astimezone(ZoneInfo(zone))
    day = f"{WEEKDAYS[local.weekday()]} {local.day} {MONTHS[local.month - 1]} {local.year}"
    where = "" if local.tzname() == zone else f" ({zone})"
    return f"{day}, {local:%H:%M} {local.tzname()}{where}"
