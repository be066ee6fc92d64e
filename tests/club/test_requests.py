import pytest

from legends.language.scanner import read_order_file
from legends.service.admin.players import PlayerDetails, replace_player
from legends.service.club import presence
from legends.service.orders.club_lines import take_section
from legends.service.orders.submitting import Origin
from legends.service.turns.running import run_turn
from legends.service.turns.undoing import undo
from tests.club.reading import gm, printed, reply, said, set_club, to
from tests.mail.mails import mail
from tests.mail.office import (
    ADDRESSES,
    FIRST_DEADLINE,
    FRIDAYS,
    GM,
    PASSWORDS,
    orders_mail,
    password_in,
)

ANN = ADDRESSES[1]
EAST, NAME = "MOVE 1001 1 E", "NAME 1001 Gulls"


def receipt(office, *lines, player=1):
    mails = to(office.answers(orders_mail(player, *lines)), ADDRESSES[player])
    return said(*(each for each in mails if each["Subject"] == "Re: Orders"))


def place(office):
    return office.do(lambda game: game.world().forces[1001].place[0])


def test_add_goes_below_and_show_sends_all_back(office):
    receipt(office, EAST)
    assert "1 line below your 1" in receipt(office, "ADD", NAME)
    assert f"{EAST} {NAME} Forecast for turn 1: 2 lines" in receipt(office, "SHOW")
    assert office.orders() == [EAST, NAME]
    mails = office.answers(orders_mail(1, "SHOW", sender="other@example.org"))
    assert "Gulls" not in said(*to(mails, "other@example.org"))
    office.run()
    gm(office, "verify")


def test_sentences_that_start_like_requests_are_talk(office):
    set_club(office, ready="true")
    receipt(office, EAST)
    receipt(office, "Ready for Friday?", "Away with you!", "Add me to the list")
    assert (office.orders(), office.rows("SELECT * FROM club_members")) == ([EAST], [])


def test_orders_sent_ahead_wait_for_their_turn(office):
    assert "Did you mean MOVE?" in receipt(office, "TURN 2", EAST, "MOEV 1001 1 E")
    assert "5 turns ahead" in receipt(office, "TURN 7", EAST)
    assert office.orders(turn=7) is None
    office.run()
    assert place(office) == 1
    office.do(run_turn, now=office.now)
    assert place(office) == 2


def test_a_standing_order_runs_until_replaced(office):
    receipt(office, f"@{EAST}", NAME)
    office.run()
    assert f"\n@{EAST}\n" in printed(office, "player-1-orders.txt")
    receipt(office, "Thanks for the report")
    office.do(run_turn, now=office.now)
    assert (place(office), office.orders(turn=2)) == (3, [f"@{EAST}"])
    assert "standing orders were run" in printed(office, "player-1.pdf")
    office.do(undo)
    office.run()
    assert place(office) == 3
    assert "dropped" not in receipt(office, "ADD", NAME)
    assert f"send it again with its @, under ADD. - @{EAST}" in receipt(office, NAME)
    office.run()
    office.run()
    assert place(office) == 3
    gm(office, "verify")


def test_a_standing_order_refused_three_turns_running_lapses(office):
    receipt(office, "@NAME 77 Ghosts", f"@{NAME}")
    for turn in 1, 2, 3:
        office.run()
        assert ("has lapsed" in printed(office, "player-1.pdf")) == (turn == 3)
    office.run()
    assert office.orders(turn=4) == [f"@{NAME}"]


def test_the_autoplayer_stands_in_only_while_away_and_silent(office):
    receipt(office, f"@{NAME}")
    office.run()
    assert "from 0 to 10" in receipt(office, "AWAY 99")
    assert "turns 2 to 3" in receipt(office, "AWAY 2")
    assert "Away until turn 3 ends: Saltmarch" in office.status()
    office.do(run_turn, now=office.now)
    assert "autoplayer gave your orders" in printed(office, "player-1.pdf")
    receipt(office, "ADD", "WAIT")
    office.run()
    office.run()
    sources = "SELECT source FROM submissions JOIN order_files f ON file = f.id ORDER BY turn"
    assert office.rows(sources) == [("mail",), ("stand-in",), ("mail",), ("standing",)]
    gm(office, "verify")


@pytest.mark.parametrize("ending", ["AWAY 0", "the GM", "a new holder"])
def test_an_absence_can_be_ended(office, ending):
    gm(office, "player away", 1, 3)
    assert office.do(presence.covered) == {1}
    if ending == "the GM":
        gm(office, "player away", 1, 0)
    elif ending == "a new holder":
        office.do(replace_player, PlayerDetails(1))
    else:
        receipt(office, ending)
    assert office.do(presence.covered) == set()


def test_the_turn_runs_once_all_are_ready_if_the_gm_allows(office):
    office.configure(FRIDAYS, maildir=str(office.maildir))
    assert "READY does nothing" in receipt(office, "READY")
    set_club(office, ready="true")
    receipt(office, EAST, "READY")
    receipt(office, "AWAY 5", player=2)
    office.tick()
    assert office.turn == 0
    assert "no orders stored" in receipt(office, "READY", player=3)
    office.tick()
    office.tick()
    assert (office.turn, place(office), office.now < FIRST_DEADLINE) == (1, 2, True)


def test_forgot_changes_nothing_until_the_new_password_is_used(office):
    mails = office.answers(mail("PLAYER 1\nFORGOT", "other@example.org"))
    new = password_in(*to(mails, ANN))
    assert new not in said(*to(mails, "other@example.org"))
    assert not to(office.answers(mail("PLAYER 1\nFORGOT", "other@example.org")), ANN)
    assert "stored for turn 1" in office.take(orders_mail(1, EAST))
    assert "stored for turn 1" in office.take(orders_mail(1, EAST, password=new))
    assert "password is wrong" in office.take(orders_mail(1, NAME))
    assert office.files_holding(new) == []
    office.wait(days=1)
    (unused,) = [m for m in office.answers(mail("PLAYER 1 FORGOT")) if "new pass" in m["Subject"]]
    gm(office, "player password", 1)
    assert "is wrong" in office.take(orders_mail(1, EAST, password=password_in(unused)))


def test_another_door_gets_the_same_and_is_told_nothing_of_mail(office):
    def hand(text):
        (section,) = read_order_file(f"PLAYER 1\n{text}", "the editor").sections
        return office.do(take_section, section, Origin("the editor", "web", text), office.now)

    told = [hand(""), hand(EAST), hand(f"ADD\n{NAME}\nAWAY 1\nMESSAGE 2\nHello\nEND MESSAGE")]
    assert (office.orders(), office.do(presence.covered)) == ([EAST, NAME], {1})
    assert "mail" not in repr(told)
    assert "Hello" in said(*office.sent())


@pytest.mark.parametrize(
    "text",
    [
        f"May I pay on Friday?\nPLAYER 1 {PASSWORDS[1]}\n{EAST}",
        f"PLAYER 1 {PASSWORDS[1]}\n{EAST}\nEND\nMay I pay on Friday? ({PASSWORDS[1]})",
        f"May I pay on Friday? I sign in with {PASSWORDS[1]}, you know.",
        f"May I pay on Friday?\nPLAYER 1 not-my-word-7\n{EAST}",
    ],
)
def test_talk_reaches_the_gm_and_waits_until_it_is_dealt_with(office, text):
    office.configure()
    mails = office.answers(mail(text))
    (note,) = to(mails, GM)
    assert "May I pay on Friday?" in said(note)
    assert "gone to the GM" in said(*to(mails, ANN))
    for kept in said(note), gm(office, "club read"):
        assert PASSWORDS[1] not in kept
        assert "not-my-word-7" not in kept
    office.run()
    office.run()
    assert "May I pay on Friday?" in gm(office, "status")
    office.sent()
    assert "Of course." in said(*to(office.answers(reply(note, "Of course.")), ANN))
    assert "Friday?" not in gm(office, "status")
    assert "Set aside" not in gm(office, "status")


def test_the_gm_answers_or_lets_be_by_command(office):
    office.take(mail("What is all this?", "puzzled@example.org"))
    office.take(orders_mail(1, "MESSAGE gm", "A question.", "END MESSAGE"))
    office.sent()
    assert "number 9" in gm(office, "club done", 1, 9, status=2)
    gm(office, "club answer", 1, "A game.")
    assert "A game." in said(*to(office.sent(), "puzzled@example.org"))
    gm(office, "club done", 2)
    assert "Waiting" not in office.status()
