"""How long an absence lasts: so many turns, or until a date."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from legends.common import limits
from legends.language.tokens import whole
from legends.service.club.faults import RequestError
from legends.service.game import Game
from legends.service.turns.deadline import coming_deadline
from legends.service.turns.schedule import next_deadline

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
