"""A turn that is run again keeps the deadline that was announced for the next."""

from datetime import timedelta

import pytest

from legends.service.admin.clock import move_deadline, pause_clock, resume_clock
from legends.service.deadlines.coming import announced, coming_deadline
from legends.service.turns.undoing import undo
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, orders_mail


def due(office):
    return office.do(coming_deadline, office.now).due


def rerun(office, **later):
    office.wait(**later)
    office.do(undo)
    office.run()


@pytest.mark.parametrize(
    ("schedule", "moved_to"), [(None, "2025-04-11 18:00"), (FRIDAYS, "+1 week"), (FRIDAYS, None)]
)
def test_the_next_deadline_outlives_reruns(office, schedule, moved_to):
    office.configure(schedule)
    office.run()
    if moved_to:
        office.do(move_deadline, moved_to, office.now)
    deadline, words = due(office), office.do(announced)
    for _ in range(2):
        rerun(office, days=2)
        assert (due(office), office.do(announced)) == (deadline, words)
    for player in ADDRESSES:
        office.take(orders_mail(player, "WAIT"))
    for office.now, turn in (deadline - timedelta(minutes=1), 1), (deadline, 2):
        office.tick()
        assert office.turn == turn


def test_a_deadline_that_has_passed_gives_way_to_the_schedules_next(office):
    office.configure(FRIDAYS)
    office.run()
    rerun(office, days=8)
    assert due(office) == FIRST_DEADLINE + timedelta(days=7, hours=-1)  # the clocks have changed


def test_a_stopped_clock_starts_again_from_the_same_deadline(office):
    office.configure()
    office.run()
    office.do(move_deadline, "2025-04-11 18:00", office.now)
    deadline = due(office)
    office.do(pause_clock, office.now)
    rerun(office, days=2)
    office.do(resume_clock, office.now)
    assert due(office) == deadline + timedelta(days=2)
