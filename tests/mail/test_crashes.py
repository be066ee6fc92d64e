import signal
from collections import Counter
from itertools import count

import pytest

from legends.service.admin.players import PlayerDetails, drop_player, replace_player
from tests.mail.mails import mail
from tests.mail.office import FIRST_DEADLINE, FRIDAYS, files, orders_mail, password_in, server
from tests.mail.victim import short_rulebook, start_tick


@pytest.fixture
def due(office, postman, authority, monkeypatch):
    """One tick has it all to do: orders, a mail to set aside, the turn, a welcome and reports."""
    monkeypatch.setattr("legends.pdf.handouts.rulebook", short_rulebook)
    office.configure(FRIDAYS, maildir=str(office.maildir), smtp=server(postman.port, authority))
    office.do(drop_player, 3, None)
    office.tick()
    office.do(replace_player, PlayerDetails(2, email="heir@example.org"))
    office.drop(orders_mail(1, "MOVE 1001 1 E"))
    office.drop(mail("What is all this?", "puzzled@example.org"))
    office.now = FIRST_DEADLINE
    postman.mails.clear()
    return office


def alike(attachments):
    """The page for the first turn holds a password, which is new each time."""
    return {name: name == "your-first-turn.pdf" or data for name, data in attachments.items()}


def outcome(office, mails):
    distinct = {each["Message-ID"]: each for each in mails}.values()
    return {
        "mails": sorted((each["To"], each["Subject"], alike(files(each))) for each in distinct),
        "reports": {p.name: p.read_bytes() for p in (office.folder / "reports").glob("*1/*")},
        "set aside": [path.name for path in (office.folder / "set-aside").iterdir()],
        "rows": office.rows("SELECT turn, revision, reported FROM turns")
        + office.rows("SELECT player, received_at FROM submissions"),
    }


@pytest.fixture
def left_alone(due, postman, tmp_path):
    twin = due.copy(tmp_path / "alone")
    twin.tick()
    assert (twin.turn, len(postman.mails)) == (1, 7)  # the GM's note and digest among them
    whole = outcome(twin, postman.mails)
    postman.mails.clear()
    return whole


def test_a_tick_killed_at_any_point_is_finished_by_the_next(due, left_alone, postman, tmp_path):
    repeated = Counter()
    for point in count():
        twin = due.copy(tmp_path / f"killed-{point}")
        postman.mails.clear()
        victim = start_tick(twin, dying_at=point)
        victim.join()
        if victim.exitcode == 0:
            break
        assert victim.exitcode == -signal.SIGKILL
        twin.tick()
        assert outcome(twin, postman.mails) == left_alone, f"killed at point {point}"
        assert len(postman.mails) <= len(left_alone["mails"]) + 1
        repeated[len(postman.mails) - len(left_alone["mails"])] += 1
        for welcome in (each for each in postman.mails if "Welcome" in each["Subject"]):
            assert "1 line stored" in twin.take(
                orders_mail(2, "WAIT", password=password_in(welcome))
            )
    assert repeated[1] == len(left_alone["mails"])  # each mail was once the one in flight
    assert repeated[0] > 15


def test_ticks_at_once_run_one_turn_and_send_each_mail_once(due, left_alone, postman):
    rivals = [start_tick(due) for _ in range(3)]
    for rival in rivals:
        rival.join()
    assert [rival.exitcode for rival in rivals] == [0, 0, 0]
    assert outcome(due, postman.mails) == left_alone
    assert len(postman.mails) == len(left_alone["mails"])
