"""When orders are due. Days are counted on the calendar, so a clock change moves no deadline."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from legends.service.folder.mail_settings import WEEKDAYS, DeadlineSettings, clock_time

# Spelt out here, since strftime would follow the machine's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def next_deadline(settings: DeadlineSettings, since: datetime) -> datetime | None:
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
