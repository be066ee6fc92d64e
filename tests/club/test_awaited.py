"""Whom a turn waits for: no one who is out, and no one who is still away."""

from datetime import timedelta

import pytest

from legends.common.faults import RequestError
from legends.service.club import presence
from tests.club.reading import gm, printed, said, set_club, to
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, orders_mail


@pytest.fixture
def club(office):
    office.configure(FRIDAYS)
    set_club(office, ready="true")
    return office


def ready(office, *players):
    for player in players:
        office.take(orders_mail(player, f"TURN {office.turn + 1}", "WAIT", "READY"))
    office.wait(minutes=5)
    office.tick()


def stand_ins(office):
    return office.rows("SELECT count(*) FROM order_files WHERE source = 'stand-in'")[0][0]


def give_all_away(office, *players):
    world = gm(office, "export")
    for player in players:
        world = world.replace(f'owner="{player}"', 'owner="1"')
    (file := office.folder.with_name("world.xml")).write_text(world)
    gm(office, "edit", "--world", file)


def test_a_player_who_owns_nothing_is_told_so_and_is_not_waited_for(club):
    give_all_away(club, 3)
    assert "0 of 2 players" in gm(club, "status")
    ready(club, 1, 2)
    assert club.turn == 1
    assert "you are out of the game" in printed(club, "player-3.pdf")
    assert "out of the game" not in printed(club, "player-2.pdf")
    assert "missed" not in printed(club, "player-3.pdf").lower()
    assert "No orders came" not in printed(club, "gm.pdf")
    assert "you are out of the game" in said(to(club.sent(), ADDRESSES[3])[-1])
    club.now = FIRST_DEADLINE - timedelta(hours=1)
    club.tick()
    assert club.rows("SELECT player FROM outbox WHERE kind = 'reminder'") == [(1,), (2,)]


def test_players_who_are_out_do_not_hold_a_turn_at_its_deadline(club):
    for player in 1, 2, 3:
        club.take(orders_mail(player, "WAIT"))
    club.run()
    give_all_away(club, 2, 3)
    club.take(orders_mail(1, "TURN 2", "WAIT"))
    club.now = FIRST_DEADLINE + timedelta(minutes=1)
    club.tick()
    assert club.turn == 2


def test_others_ready_does_not_use_up_an_absence(club):
    receipt = " ".join(map(said, club.answers(orders_mail(3, "AWAY 2"))))
    assert "Friday 4 April 2025" in receipt
    for _ in range(4):
        ready(club, 1, 2)
    assert (club.turn, stand_ins(club)) == (4, 4)
    assert "has ended" not in printed(club, "player-3.pdf")
    assert club.do(presence.away, FIRST_DEADLINE + timedelta(days=30))  # this turn is due before
    club.now = FIRST_DEADLINE + timedelta(days=7, minutes=1)
    club.run()
    ready(club, 1, 2)
    assert (club.turn, stand_ins(club)) == (5, 5)


@pytest.mark.parametrize("line", ["AWAY UNTIL 2025-03-24", "AWAY until 24 March 2025"])
def test_an_absence_ends_on_its_date(club, line):
    club.take(orders_mail(3, line))
    club.wait(days=3)
    ready(club, 1, 2)
    assert (club.turn, stand_ins(club)) == (1, 1)
    club.wait(days=1)
    ready(club, 1, 2)
    assert club.turn == 1


@pytest.mark.parametrize("span", ["2025-03-20", "2026-03-24", "3/4/2025", "2025-02-30", "11", ""])
def test_an_absence_that_cannot_be_meant_is_refused(club, span):
    with pytest.raises(RequestError, match="last day away"):
        club.do(presence.set_away, 3, span, club.now)
