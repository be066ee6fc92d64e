"""A position changes hands: what lapses, what stays with the person, and what the newcomer gets."""

import sqlite3
from contextlib import closing

import pytest
from lxml import etree

from legends.common.faults import LegendsError
from legends.formats.result.reader import read_result
from legends.service.accounts.passwords import set_password
from legends.service.club import messages, presence, press
from legends.service.club.standing_orders import standing_orders
from legends.service.drafts.saving import Draft, Unsent, draft_file, save_draft, save_unsent
from legends.service.drafts.sending import sent_orders
from legends.service.game import ASKER, open_game
from legends.service.notices.queue import Outbox
from legends.service.reports.publishing import report_files
from tests.club.reading import gm, pdf_words, printed, reply, said, to
from tests.engine.play import schema
from tests.mail.office import ADDRESSES, files, orders_mail

BOB, FAY = ADDRESSES[2], "fay@example.org"


def hand_over(office):
    words = gm(office, "player replace", 2, "--name", "Fay", "--email", FAY)
    office.do(set_password, 2, "reed-oak-55")
    return words


def from_fay(office, *lines):
    return office.answers(orders_mail(2, *lines, password="reed-oak-55", sender=FAY))


def write(office, player, whom, text):
    office.take(orders_mail(player, f"MESSAGE {whom}", text, "END MESSAGE"))


def words_of(name, data):
    return pdf_words(data) if name.endswith(".pdf") else data.decode()


def on_disk(office):
    paths = (office.folder / "reports").glob("turn-*/player-2*")
    return " ".join(words_of(path.name, path.read_bytes()) for path in paths)


def test_orders_for_every_turn_and_standing_orders_lapse(office):
    office.take(orders_mail(2, "@MOVE 1002 1 E"))
    office.run()
    office.take(orders_mail(2, "TURN 2", "MOVE 1002 1 W"))
    office.take(orders_mail(2, "TURN 4", "MOVE 1002 1 W", "WAIT"))
    words = hand_over(office)
    for lapsed in "1 line of orders for turn 2", "2 lines of orders for turn 4", "1 standing order":
        assert lapsed in words
        assert lapsed in printed(office, "player-2.pdf")
    assert "@MOVE" not in printed(office, "player-2-orders.txt")
    assert "MOVE" not in said(to(from_fay(office, "SHOW"), FAY)[0])
    for _ in range(3):
        office.run()
    assert office.do(lambda game: game.world().forces[1002].place) == (6, 1)


def test_a_turn_run_again_keeps_its_orders_but_leaves_no_standing_ones(office):
    office.take(orders_mail(2, "@MOVE 1002 1 E # PRIVATE"))
    office.run()
    hand_over(office)
    gm(office, "undo")
    assert "Hand-over" in pdf_words(office.do(report_files, 2)[0])
    office.run()
    assert office.do(lambda game: game.world().forces[1002].place) == (6, 1)
    assert not office.do(standing_orders)
    assert "PRIVATE" not in on_disk(office)
    assert "Hand-over" in printed(office, "player-2.pdf")


def test_what_a_person_wrote_or_was_sent_reaches_the_newcomer_by_no_door(office):
    for turn in 1, 2, 3:
        write(office, 2, "gm", f"PRIVATE from Bob {turn}")
        write(office, 1, "2 3", f"PRIVATE for Bob {turn}")
        if turn < 3:
            office.take(orders_mail(2, f"WAIT{' # PRIVATE' * (turn == 2)}"))
            office.run()
    assert "PRIVATE" in on_disk(office)
    with open_game(office.folder) as served:  # as a server holds it, with results in memory
        assert served.result(2, 1).post.messages
        hand_over(office)
        assert not any(served.result(2, turn).post.messages for turn in (1, 2))
    assert "PRIVATE" not in on_disk(office)
    write(office, 1, 2, "Welcome, Fay")
    mails = from_fay(office, "RESEND")
    office.run()
    mails = to([*mails, *office.sent()], FAY)
    attached = [words_of(*each) for mail in mails for each in files(mail).items()]
    assert attached
    assert "PRIVATE" not in " ".join([*map(said, mails), *attached])
    assert [each.text for each in office.do(messages.correspondence, 2)] == ["Welcome, Fay"]
    for turn in 1, 2, 3:
        gm(office, "report", "--turn", turn)
        assert f"PRIVATE for Bob {turn}" in printed(office, "player-3.xml", turn)
    assert "PRIVATE" not in on_disk(office)
    assert "Welcome, Fay" in printed(office, "player-2.xml")
    assert "PRIVATE from Bob 1" in gm(office, "club read", "--turn", 1)
    gm(office, "verify")


@pytest.mark.parametrize("leave", [hand_over, lambda office: gm(office, "player drop", 2)])
def test_an_answer_follows_the_person_and_a_reply_goes_to_no_one_else(office, leave):
    write(office, 2, "gm 1", "I am ill.")
    [message] = to(office.sent(), ADDRESSES[1])
    leave(office)
    assert BOB in gm(office, "club answer", 1, "Get well, Robert.")
    mails = office.answers(reply(message, "Get well soon, old friend."))
    assert [mail["To"] for mail in mails if "Get well, Robert" in said(mail)] == [BOB]
    assert "has left the game" in said(to(mails, ADDRESSES[1])[-1])
    assert not any("old friend" in said(mail) for mail in to(mails, FAY))


def test_the_newcomer_starts_afresh_in_the_club(office):
    for number in range(3):
        office.take(orders_mail(2, f"PRESS Farewell {number}", "I resign.", "END PRESS"))
    office.take(orders_mail(1, "MUTE 2"))
    assert hand_over(office).count("Withheld") == 3
    assert not office.do(press.unprinted, 2)
    assert not office.do(presence.member, 1).muted
    office.do(lambda game: press.contribute(Outbox(game, office.now), 2, "press", "Hail", "Hello."))
    gm(office, "club withhold", 1)
    assert not any("I resign" in said(mail) for mail in to(office.sent(), FAY))
    office.run()
    assert "Hail" in printed(office, "newspaper.pdf")
    assert "Farewell" not in printed(office, "newspaper.pdf")


def test_the_first_report_bears_the_newcomers_name_and_reads_back(office):
    office.take(orders_mail(2, "MOVE 1002 1 TO 9 1"))
    office.run()
    others = printed(office, "player-1.xml")
    hand_over(office)
    paper, xml = printed(office, "player-2.pdf"), printed(office, "player-2.xml").encode()
    assert "Fay (player 2)" in paper
    assert "Fenwick" not in paper
    schema("result").assertValid(etree.fromstring(xml))
    assert read_result(xml, "r.xml").post == office.do(lambda game: game.result(2).post)
    gm(office, "report")
    assert printed(office, "player-1.xml") == others
    gm(office, "player set", 2, "--name", "Faye")
    assert "Faye (player 2)" in printed(office, "player-2.pdf")
    office.run()
    assert "Hand-over" not in printed(office, "player-2.pdf")


def test_a_request_that_waited_through_the_hand_over_stores_nothing(office):
    signed_in = 2, office.do(lambda game: game.tenure(2))
    hand_over(office)
    token = ASKER.set(signed_in)
    with pytest.raises(LegendsError, match="changed hands"):
        office.do(presence.set_away, 2, 3)
    ASKER.reset(token)
    assert not office.do(presence.away)


def test_the_print_file_is_for_those_who_play_today(office):
    write(office, 2, "gm", "PRIVATE")
    office.run()
    hand_over(office)
    gm(office, "player add", "Latecomer")
    gm(office, "player drop", 3, "--heir", 1)
    gm(office, "report", "--print", file := office.folder.with_name("all.pdf"))
    paper = pdf_words(file)
    assert all(name in paper for name in ("Fay (player 2)", "Latecomer (player 4)"))
    assert "Thorne (player 3) · Turn" not in paper
    assert "PRIVATE" not in paper


def test_the_last_holder_is_told_why_orders_are_refused_and_stays_unnamed(office):
    hand_over(office)
    mails = office.answers(orders_mail(2, "WAIT"))
    assert "no longer yours" in said(*to(mails, BOB))
    assert not any(BOB in said(mail) for mail in to(mails, FAY))


def test_one_address_for_two_players_is_named(office):
    assert "have one address" in gm(office, "player set", 2, "--email", ADDRESSES[1].upper())
    assert "have one address" not in gm(office, "player set", 3, "--name", "Thorn")
    assert "have one address" in gm(office, "player replace", 3, "--email", ADDRESSES[1])


def test_each_tenure_is_stored_with_its_beginning_and_end(office):
    hand_over(office)
    gm(office, "player drop", 2)
    with closing(sqlite3.connect(office.folder / "game.sqlite")) as db:
        rows = db.execute("SELECT tenure, since, until FROM tenures WHERE player = 2").fetchall()
    assert rows == [(1, 1, 2), (2, 2, 3)]


def test_comments_and_talk_leave_the_files_of_every_earlier_turn(office):
    office.take(orders_mail(2, "GIVE PRIVATE my regards", "WAIT # PRIVATE"))
    office.run()
    office.run()
    assert "PRIVATE" in on_disk(office)
    hand_over(office)
    assert "PRIVATE" not in on_disk(office)
    assert "WAIT" in printed(office, "player-2.xml", 1)


@pytest.mark.parametrize("leave", [hand_over, lambda office: gm(office, "player drop", 2)])
def test_drafts_are_deleted_when_their_writer_leaves(office, leave):
    for player in 1, 2:
        save_draft(office.do(draft_file, player, 1), Draft(f"WAIT # by {player}"), player)
        office.do(save_unsent, player, "message", Unsent(f"by {player}"))
    leave(office)
    left = [path.read_text() for path in (office.folder / "drafts").rglob("*.json")]
    assert ["by 1" in text for text in left] == [True, True]


def test_orders_that_an_undo_brings_back_are_shown_without_their_writers_words(office):
    office.take(
        orders_mail(
            2, "MOVE 1002 1 E # PRIVATE", "MOOVE PRIVATE", "GIVE PRIVATE my regards", "WAIT"
        )
    )
    office.run()
    hand_over(office)
    gm(office, "undo")
    assert office.do(sent_orders, 2).lines == ["MOVE 1002 1 E", "WAIT"]
    assert "PRIVATE" not in said(to(from_fay(office, "SHOW"), FAY)[-1])
    assert "PRIVATE" in gm(office, "orders", 2)
