"""Deadlines as people type them."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from legends.common.faults import LegendsError
from legends.service.deadlines.coming import in_words
from legends.service.deadlines.parsing import read_moment
from legends.service.folder.mail_settings import DeadlineSettings

SETTINGS = DeadlineSettings(weekday="Friday", time="18:00", zone="Europe/London")
NOW = datetime(2026, 12, 29, 15, 10, tzinfo=UTC)  # a Tuesday
DUE = datetime(2027, 1, 1, 18, tzinfo=UTC)
READINGS = {
    "2027-01-03 20:00": [
        *("Sunday 8pm", "sun 8 PM", "Sunday at 8 p.m.", "8pm Sunday", "8pm on Sunday"),
        *("this Sunday, 8:00pm", "Sunday 20.00", "Sunday 20h00", "Jan 3 20:00", "Jan. 3, 8pm"),
        *("January 3rd, 2027 at 8pm", "Sun Jan 3 20:00", "the 3rd of January 20:00"),
        *("20:00 3 Jan", "3Jan 8pm", "2027/01/03 20:00", "2027.01.03 20:00", "Sunday 8pm GMT"),
    ],
    "2027-01-03 08:05": ["Sunday 8.05am", "Jan 3 8:05", "8.05 am Sunday"],
    "2027-01-03 12:00": ["Sunday noon", "Sunday 12pm", "12 noon on Jan 3"],
    "2027-01-03 00:30": ["Sunday 12:30am"],
    "2027-01-03 18:00": ["Jan 3", "January 3 2027", "+2 days"],
    "2027-01-01 21:00": ["9pm", "21.00"],
    "2026-12-29 20:00": ["tonight 8pm", "Tuesday 8pm"],
    "2027-01-05 09:00": ["Tuesday 9am"],
    "2026-12-31 15:10": ["in 2 days", "in 48 hours"],
    "2027-06-01 19:00": ["June 1st 8pm", "Jun 1 8pm BST", "1 Jun 7pm UTC"],
}


def read(text):
    return read_moment(text, SETTINGS, NOW, DUE)


@pytest.mark.parametrize(("meant", "texts"), READINGS.items())
def test_each_way_of_writing_a_moment_is_read_alike(meant, texts):
    assert {text: f"{read(text):%Y-%m-%d %H:%M}" for text in texts} == dict.fromkeys(texts, meant)


@pytest.mark.parametrize(
    "text",
    [
        *("3/4", "3/4/2027 8pm", "03-04-2027", "3.4.2027", "Sunday 3.01", "8pm 3/4"),
        *("next Sunday", "Sunday midnight", "Sunday 12am", "Jan 3 12:00 a.m."),
    ],
)
def test_what_has_two_meanings_is_refused(text):
    with pytest.raises(LegendsError, match="two ways"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        *("Sunday 8", "Jan 3 20", "Sunday 13pm", "Sunday 0am", "Sunday 8pm 9pm", "Sunday 8pm EST"),
        *("Jun 1 8pm GMT", "Monday Jan 3", "Feb 30", "Jan 2027", "at", "Sunday 8:60pm"),
    ],
)
def test_nothing_is_guessed(text):
    with pytest.raises(LegendsError):
        read(text)


def test_any_moment_is_read_back_as_it_is_written():
    dice = Random(1)
    for _ in range(300):
        moment = NOW + timedelta(minutes=dice.randrange(170 * 24 * 60))
        local = moment.astimezone(ZoneInfo("Europe/London"))
        texts = [in_words(moment, SETTINGS).partition(" (")[0], f"{local:%b %d %H:%M}"]
        if f"{local:%H:%M}" != "00:00":
            texts.append(f"{local:%I:%M%p, %A %B %d}")
        assert [read(text) for text in texts] == [moment] * len(texts), texts
