import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from legends.common.bundled import bundled
from legends.common.faults import InputError
from legends.formats.toml_file import TomlFile
from legends.service.deadlines.coming import in_words, next_deadline
from legends.service.folder.mail_settings import DeadlineSettings, MailSettings

FRIDAYS = DeadlineSettings(weekday="friday", time="18:00", zone="Europe/London")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def test_the_deadline_keeps_its_hour_across_both_clock_changes():
    assert next_deadline(FRIDAYS, utc("2027-03-26 18:03")) == utc("2027-04-02 17:00")
    assert next_deadline(FRIDAYS, utc("2027-10-29 17:03")) == utc("2027-11-05 18:00")
    words = in_words(next_deadline(FRIDAYS, utc("2027-03-26 18:03")), FRIDAYS)
    assert words == "Friday 2 April 2027, 18:00 BST (Europe/London)"


def test_an_hour_that_is_skipped_or_repeated_gives_one_deadline():
    nightly = DeadlineSettings(every_days=1, first=date(2027, 1, 1), time="1:30", zone=FRIDAYS.zone)
    assert next_deadline(nightly, utc("2027-03-27 01:31")) == utc("2027-03-28 01:30")
    assert next_deadline(nightly, utc("2027-10-30 00:31")) == utc("2027-10-31 00:30")
    assert next_deadline(nightly, utc("2027-10-31 00:31")) == utc("2027-11-01 01:30")


def test_a_turn_run_early_or_late_leaves_players_at_least_half_a_period():
    assert next_deadline(FRIDAYS, utc("2027-01-07 12:00")) == utc("2027-01-15 18:00")
    assert next_deadline(FRIDAYS, utc("2027-01-10 12:00")) == utc("2027-01-15 18:00")


def test_no_deadline_falls_before_the_first_day_and_a_game_may_have_none():
    later = DeadlineSettings(weekday="Friday", first=date(2027, 2, 1), time="18:00", zone="UTC")
    due = next_deadline(later, utc("2027-01-01 00:00"))
    assert in_words(due, later) == "Friday 5 February 2027, 18:00 UTC"
    assert next_deadline(DeadlineSettings(), utc("2027-01-01 00:00")) is None


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.integers(1, 30),
    st.sampled_from(["America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati"]),
    st.datetimes(datetime(2027, 1, 1), datetime(2030, 1, 1), timezones=st.just(UTC)),
)
def test_turns_run_on_time_fall_exactly_n_calendar_days_apart(days, zone, start):
    schedule = DeadlineSettings(every_days=days, first=date(2026, 5, 1), time="23:30", zone=zone)
    one = next_deadline(schedule, start)
    two = next_deadline(schedule, one + timedelta(minutes=5))
    one, two = (each.astimezone(ZoneInfo(zone)) for each in (one, two))
    assert (two.date() - one.date()).days == days
    assert (one.date() - schedule.first).days % days == 0
    assert f"{one:%H:%M} {two:%H:%M}" == "23:30 23:30"


class Tables(Struct):
    deadline: DeadlineSettings = DeadlineSettings()
    mail: MailSettings = MailSettings()


def read(text):
    file = TomlFile(text, "game.toml")
    tables = file.convert(Tables)
    file.refuse([*tables.deadline.misfits(), *tables.mail.misfits()])
    return tables


def test_the_template_sets_nothing_until_its_lines_are_uncommented():
    text = bundled("templates/game-mail.toml").read_text(encoding="utf-8")
    assert read(text) == Tables()
    tables = read(re.sub(r"(?m)^# (?!maildir)(\w+ =|\[)", r"\1", text))
    assert (tables.deadline.weekday, tables.mail.smtp.port) == ("Friday", 587)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[deadline]\nweekday = "Firday"', "line 2: deadline.weekday: there is no such day. Did"),
        ('[deadline]\nweekday = "Friday"', "give both time and zone"),
        ('[deadline]\nzone = "Europe/Londen"', '"Europe/London"'),
        ('[deadline]\nzone = "../etc"', "no such time zone"),
        ('[deadline]\nzone = "BST"', '"Europe/London"'),
        ('[mail.smtp]\nhost = "127.0.0.1:587"', "give the name alone"),
        ('[deadline]\ntime = "6pm"', '"00:00" to "23:59"'),
        ("[deadline]\nevery_days = 3", "first = "),
        ('[mail]\naddress = "Avalon <a@example.org>"', "Give the address alone"),
        ('[mail]\nfallback_charset = "klingon"', "character set"),
        ('[mail.imap]\nuser = "a"\npassword_env = "A"', "add host"),
        ('[mail.smtp]\nhost = "127.0.0.1"\nuser = "a"', "exactly one of"),
        ('[mail.smtp]\nhost = "127.0.0.1"\npassword = "a"', "no such key"),
    ],
)
def test_a_faulty_setting_is_refused_with_its_cure(text, said):
    with pytest.raises(InputError) as caught:
        read(text)
    assert said in str(caught.value)
