"""Reads a moment as a GM types it, on the game's clock."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from legends.common.faults import LegendsError
from legends.common.prose import one_line, shorten
from legends.service.deadlines.coming import MONTHS
from legends.service.folder.mail_settings import WEEKDAYS, DeadlineSettings, clock_time

_FORMS = 'Write it as "2027-01-15 18:00", "15 January", "Sunday 8pm" or "+2 days".'
_SHIFT = re.compile(r"(\+ ?|in )(\d{1,4}) ?(h|hrs?|hours?|d|days?|w|weeks?)")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d)? ?(z|[+-]\d\d:?\d\d)")
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<!\S))"
    r"(?:(?P<twelve>\d\d?)(?:[:.](?P<past>\d\d))? ?(?P<half>[ap])\.?m\.?"
    r"|(?P<hour>\d\d?)[:.h](?P<minute>\d\d)(?::00)?"
    r"|(?:12 )?(?P<noon>noon|midday))(?!\S)"
)
_FILLER = re.compile(r",|\b(?:at|on|by|of|the|this)\b|(?<=[a-z]{3})\.|(?<=\d)(?:st|nd|rd|th)\b")
_DATES = (
    re.compile(r"(?:(?P<weekday>[a-z]+) )?(?P<day>\d\d?) ?(?P<month>[a-z]+)(?: (?P<year>\d{4}))?"),
    re.compile(r"(?:(?P<weekday>[a-z]+) )?(?P<month>[a-z]+) ?(?P<day>\d\d?)(?: (?P<year>\d{4}))?"),
)
# What is never guessed at, since people mean two things by it.
_TWOFOLD = {
    r"(?<!\S)\d\d?[/-]\d|(?<!\S)\d\d?\.(0?[1-9]|1[0-2])\b(?! ?[ap]\.?m)": (
        'Write the month in letters and the hour with a colon, as in "3 April 18:05".'
    ),
    r"\bnext\b": 'Write the date, or the weekday alone for the first to come, as in "Sunday".',
    r"\bmidnight\b|(?<![\d:.])12([:.]00)? ?a\.?m": 'Write "23:59" for the end of that day.',
}


def read_moment(
    text: str, settings: DeadlineSettings, now: datetime, due: datetime | None
) -> datetime:
    """A day alone is at the usual hour. An hour alone, or a shift by +, counts from `due`."""
    words, zone = one_line(text).lower()[:100], ZoneInfo(settings.zone or "UTC")
    try:
        if _STAMP.fullmatch(words):
            return datetime.fromisoformat(words.upper()).astimezone(UTC)
        if shift := _SHIFT.fullmatch(words):
            since = now if shift[1] == "in " else due or now
            return _shifted(since.astimezone(zone), int(shift[2]), shift[3][0])
        words = one_line(_FILLER.sub(" ", words))
        return _read(words, settings, now.astimezone(zone), (due or now).astimezone(zone))
    except (ValueError, OverflowError):
        raise LegendsError(f'"{shorten(one_line(text))}" is no day or time. {_FORMS}') from None


def _shifted(since: datetime, count: int, unit: str) -> datetime:
    """Days are counted on the calendar, and hours as they pass."""
    since = since.replace(second=0, microsecond=0)
    if unit == "h":
        return since.astimezone(UTC) + timedelta(hours=count)
    return (since + timedelta(days=count * (7 if unit == "w" else 1))).astimezone(UTC)


def _read(words: str, settings: DeadlineSettings, now: datetime, due: datetime) -> datetime:
    for pattern, cure in _TWOFOLD.items():
        if re.search(pattern, words):
            raise LegendsError(f'"{shorten(words)}" can be read in two ways. {cure}')
    if not words:
        raise ValueError
    clock, label = _CLOCK.search(words), ""
    if clock:
        before, after = words[: clock.start()], words[clock.end() :].split()
        if after and after[0] in _labels(now):
            label = after.pop(0)
        words = " ".join([*before.split(), *after])
    day = _day(words, now.date()) if words else due.date()
    if not (hour := _hour(clock) if clock else settings.time and clock_time(settings.time)):
        raise LegendsError(f'The game has no usual hour. Add one, as in "{day} 18:00".')
    moment = datetime.combine(day, hour, UTC if label == "utc" else now.tzinfo)
    if moment <= now and _named(words, WEEKDAYS):
        moment += timedelta(days=7)
    if label and label.upper() != moment.tzname():
        raise LegendsError(
            f"On {moment.date()} the game's clock is on {moment.tzname()}. Write that."
        )
    return moment.astimezone(UTC)


def _labels(now: datetime) -> set[str]:
    """UTC, and what the game's own clock is called in winter and in summer."""
    return {"utc", *((now.replace(month=n, day=1).tzname() or "").lower() for n in (1, 7))}


def _hour(clock: re.Match[str]) -> time:
    if clock["noon"]:
        return time(12)
    if clock["hour"]:
        return time(int(clock["hour"]), int(clock["minute"]))
    if not 1 <= (hour := int(clock["twelve"])) <= 12:
        raise ValueError
    return time(hour % 12 + 12 * (clock["half"] == "p"), int(clock["past"] or 0))


def _day(words: str, today: date) -> date:
    if words in ("today", "tonight", "tomorrow"):
        return today + timedelta(days=words == "tomorrow")
    if weekday := _named(words, WEEKDAYS):
        return today + timedelta(days=(weekday - today.isoweekday()) % 7)
    if numbers := re.fullmatch(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)", words):
        return date(*map(int, numbers.groups()))
    if not (parts := _DATES[0].fullmatch(words) or _DATES[1].fullmatch(words)):
        raise ValueError
    day = date(int(parts["year"] or today.year), _named(parts["month"], MONTHS), int(parts["day"]))
    if not parts["year"] and today - day > timedelta(days=182):  # January, typed in December
        day = day.replace(year=day.year + 1)
    if parts["weekday"] and _named(parts["weekday"], WEEKDAYS) != day.isoweekday():
        raise LegendsError(f"{day} is a {WEEKDAYS[day.weekday()]}. Mend the weekday or the date.")
    return day


def _named(word: str, names: tuple[str, ...]) -> int:
    """Its place among the names, from 1, or else 0. Three letters are enough."""
    found = (n for n, name in enumerate(names, 1) if name.lower().startswith(word))
    return next(found, 0) if len(word) >= 3 else 0
