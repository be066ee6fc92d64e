"""Reads a moment as a GM types it, on the game's clock."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from legends.common.faults import LegendsError
from legends.common.prose import one_line, shorten
from legends.service.mail_settings import WEEKDAYS, DeadlineSettings, clock_time
from legends.service.turns.schedule import MONTHS

_FORMS = 'Write it as "2027-01-15 18:00", "15 January", "Sunday 20:00" or "+2 days".'
_SHIFT = re.compile(r"\+ ?(\d{1,4}) ?(h|hours?|d|days?|w|weeks?)")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d)? ?(z|[+-]\d\d:?\d\d)")
_WORDS = re.compile(
    r"(?P<day>.*?)(?:(?:^|,? (?:at )?|(?<=\d)t)(?P<clock>\d\d?:\d\d)(?::00)?(?P<utc> utc)?)?"
)
_DATE = re.compile(r"(?:([a-z]+),? )?(\d\d?)(?:st|nd|rd|th)? ([a-z]+)(?:,? (\d{4}))?")


def read_moment(
    text: str, settings: DeadlineSettings, now: datetime, due: datetime | None
) -> datetime:
    """A day alone is at the usual hour. An hour alone, or a shift, counts from `due`."""
    words, zone = one_line(text).lower()[:100], ZoneInfo(settings.zone or "UTC")
    try:
        if _STAMP.fullmatch(words):
            return datetime.fromisoformat(words.upper()).astimezone(UTC)
        base = (due or now).astimezone(zone).replace(second=0, microsecond=0)
        if shift := _SHIFT.fullmatch(words):
            count, unit = int(shift[1]), shift[2][0]
            if unit == "h":
                return base.astimezone(UTC) + timedelta(hours=count)
            return (base + timedelta(days=count * (7 if unit == "w" else 1))).astimezone(UTC)
        parts = _WORDS.fullmatch(words)
        if not parts or not words:
            raise ValueError
        day = _day(parts["day"], now.astimezone(zone).date()) if parts["day"] else base.date()
        if not (clock := parts["clock"] or settings.time):
            raise LegendsError(f'The game has no usual hour. Add one, as in "{day} 18:00".')
        moment = datetime.combine(day, clock_time(clock), UTC if parts["utc"] else zone)
        if moment <= now and _named(parts["day"], WEEKDAYS):
            moment += timedelta(days=7)
        return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        raise LegendsError(f'"{shorten(one_line(text))}" is no day or time. {_FORMS}') from None


def _day(words: str, today: date) -> date:
    if words in ("today", "tomorrow"):
        return today + timedelta(days=words == "tomorrow")
    if weekday := _named(words, WEEKDAYS):
        return today + timedelta(days=(weekday - today.isoweekday()) % 7)
    if not (parts := _DATE.fullmatch(words)):
        year, month, number = words.split("-")  # 3/4 is never read, since it has two meanings
        if len(year) != 4:
            raise ValueError
        return date(int(year), int(month), int(number))
    day = date(int(parts[4] or today.year), _named(parts[3], MONTHS), int(parts[2]))
    if not parts[4] and today - day > timedelta(days=182):  # January, typed in December
        day = day.replace(year=day.year + 1)
    if parts[1] and _named(parts[1], WEEKDAYS) != day.isoweekday():
        raise LegendsError(f"{day} is a {WEEKDAYS[day.weekday()]}. Mend the weekday or the date.")
    return day


def _named(word: str, names: tuple[str, ...]) -> int:
    """Its place among the names, from 1, or else 0. Three letters are enough."""
    found = (n for n, name in enumerate(names, 1) if name.lower().startswith(word))
    return next(found, 0) if len(word) >= 3 else 0
