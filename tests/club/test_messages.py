import pytest
from lxml import etree

from legends.common.bundled import bundled
from legends.common.faults import RequestError
from legends.formats.result.reader import read_result
from legends.service.admin.players import PlayerDetails, enrol, replace_player
from legends.service.club import messages
from legends.service.notices.queue import Outbox
from legends.service.turns.undoing import undo
from tests.club.reading import gm, printed, reply, said, set_club, to
from tests.mail.mails import mail
from tests.mail.office import ADDRESSES, GM, PASSWORDS, orders_mail

ANN, FEN, THORNE = ADDRESSES.values()
EAST = "MOVE 1001 1 E"


def message(whom, *text, writer=1):
    return orders_mail(writer, f"MESSAGE {whom}", *text, "END MESSAGE")


@pytest.fixture
def got(office):
    """What Fenwick gets of a message from Saltmarch."""
    office.configure()
    (letter,) = to(office.answers(message(2, "Shall we have peace?")), FEN)
    return letter


def test_a_message_goes_at_once_and_is_in_both_reports_and_no_other(office):
    office.take(orders_mail(1, EAST))
    office.sent()
    mails = office.answers(message(2, "Peace <b>&</b> plenty?", "", "Yours."))
    assert "Saltmarch (player 1) writes to player 2: Peace <b>&</b> plenty?" in said(
        *to(mails, FEN)
    )
    assert "exactly as follows. Peace <b>&</b> plenty? Yours." in said(*to(mails, ANN))
    assert (len(mails), office.orders()) == (2, [EAST])
    office.run()
    schema = etree.XMLSchema(file=str(bundled("templates/result.xsd")))
    for player in 1, 2:
        assert "Peace <b>&</b> plenty?" in printed(office, f"player-{player}.pdf")
        data = printed(office, f"player-{player}.xml").encode()
        schema.assertValid(etree.fromstring(data))
        (told,) = read_result(data, "result").post.messages
        assert (told.writer, told.text) == (1, "Peace <b>&</b> plenty?\n\nYours.")
    for name in "player-3.pdf", "player-3.xml", "newspaper.pdf":
        assert "plenty" not in printed(office, name)
    office.run()
    assert "plenty" not in printed(office, "player-2.xml")


@pytest.mark.parametrize(
    ("whom", "text", "cure"),
    [
        ("2 9", ["Hello"], "there is no player 9"),
        ("Fenwick", ["Hello"], "player numbers, allies or gm"),
        ("", ["Hello"], "does not say whom"),
        ("1", ["Hello"], "is yourself"),
        ("allies", ["Hello"], "you have no allies"),
        ("2", [], "has no text"),
        ("2", ["Long words. " * 300], "the limit is 3,000"),
        ("2", ["Hello"] * 61, "limit of 60 lines"),
    ],
)
def test_a_faulty_message_goes_to_no_one(office, whom, text, cure):
    (receipt,) = office.answers(message(whom, *text))
    assert cure in said(receipt)
    assert office.rows("SELECT * FROM club_texts") == []


def test_an_unclosed_block_or_another_games_mail_sends_nothing(office):
    (receipt,) = office.answers(orders_mail(1, "MESSAGE 2", "Hello there"))
    assert "END MESSAGE" in said(receipt)
    (receipt,) = office.answers(orders_mail(1, "GAME Other", "MESSAGE 2", "Hi", "END MESSAGE"))
    assert "Nothing else" in said(receipt)
    assert office.rows("SELECT text FROM club_texts") == []


def test_orders_sent_again_do_not_repeat_their_message(office, got):
    (receipt,) = office.answers(message(2, "Shall we have peace?"))
    assert "passed on before" in said(receipt)


def test_a_plain_reply_goes_back_without_password_address_or_signature(office, got):
    text = f"Gladly.\nWrite to {FEN} soon.\nMy word is {PASSWORDS[2]}\n-- \nF. Fenwick, 12 Elm Row"
    mails = office.answers(reply(got, text))
    (back,) = to(mails, ANN)
    assert "Fenwick (player 2) writes to player 1: Gladly." in said(back)
    for secret in FEN, PASSWORDS[2], "Elm Row", "Shall we":
        assert secret not in str(back) + said(back)
    assert "left out" in said(*to(mails, FEN))
    assert "Agreed" in said(*to(office.answers(reply(back, "Agreed")), FEN))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Gladly.", {"sender": THORNE}),
        ("Gladly.", {"subject": "Fwd: look at this"}),
        ("Gladly.\nMOVE 1002 1 W", {}),
        (f"Gladly.\nPLAYER 2 {PASSWORDS[2]}\nMOVE 1002 1 W", {}),
    ],
)
def test_these_replies_are_never_passed_on(office, got, text, options):
    mails = office.answers(reply(got, text, **options))
    assert to(mails, ANN) == []
    assert "Gladly" in said(*to(mails, GM))


def test_a_reply_needs_the_token_of_a_message_to_the_present_holder(office, got):
    assert not to(office.answers(mail("Gladly.", FEN, f"Re: {got['Subject']}")), ANN)
    (receipt,) = to(office.answers(reply(got, "Gladly.")), FEN)
    assert not to(office.answers(reply(receipt, "GM, I mean to betray her.")), ANN)
    office.do(replace_player, PlayerDetails(2, email=FEN))
    assert not to(office.answers(reply(got, "Once more.")), ANN)


def test_allies_are_the_faction(office):
    office.do(enrol, [PlayerDetails(1, faction="League"), PlayerDetails(3, faction="League")])
    office.sent()
    assert {each["To"] for each in office.answers(message("allies", "Rally!"))} == {ANN, THORNE}


@pytest.mark.parametrize(
    ("rule", "cure", "prints"),
    [
        ("met", "been in your reports", True),
        ("press", "Use PRESS", True),
        ("none", "the gm", False),
    ],
)
def test_the_gm_sets_who_may_write(office, rule, cure, prints):
    office.configure()
    set_club(office, messages=f'"{rule}"')
    (receipt,) = office.answers(message(3, "Hello"))
    assert cure in said(receipt)
    (receipt,) = office.answers(orders_mail(1, "PRESS News", "Hear ye.", "END PRESS"))
    assert ("goes in the newspaper" in said(receipt)) == prints
    assert to(office.answers(message("gm", "Why?")), GM)


def test_those_who_have_met_may_write_long_after(office):
    set_club(office, messages='"met"')
    for step in "E E E", "W W W":
        office.take(orders_mail(1, f"MOVE 1001 1 {step}"))
        office.run()
    office.sent()
    assert 2 not in office.do(lambda game: game.result(1).world.players)
    assert to(office.answers(message(2, "Well met.")), FEN)


def test_a_muted_player_is_not_heard_until_unmuted(office):
    office.answers(orders_mail(2, "MUTE 1"))
    mails = office.answers(message("2 3", "Boo"))
    assert {each["To"] for each in mails} == {ANN, THORNE}
    assert "who has muted you" in said(*to(mails, ANN))
    office.answers(orders_mail(2, "UNMUTE 1"))
    assert to(office.answers(message(2, "Sorry")), FEN)
    office.run()
    assert "Boo" not in printed(office, "player-2.xml")


def test_no_one_can_fill_a_rivals_report(office):
    def write(game, whom, text):
        return messages.write(Outbox(game, office.now), 1, whom, text)

    for number in range(20):
        office.do(write, "2", f"Note {number}")
    with pytest.raises(RequestError, match="20 messages a turn"):
        office.do(write, "2", "One more")
    for _ in range(3):
        office.do(write, "3", "word " * 590)
    with pytest.raises(RequestError, match="10,000 characters"):
        office.do(write, "3", "word " * 590)
    office.run()
    assert "passed on" in office.do(write, "2", "A new week.")


def test_an_undone_turn_sends_no_message_twice_and_loses_none(office, got):
    office.run()
    office.take(message(2, "Still unsent at the undo."))
    office.do(undo)
    office.run()
    passed_on = [said(each) for each in to(office.sent(), FEN) if "message from" in each["Subject"]]
    assert ["Still unsent" in each for each in passed_on] == [True]
    report = printed(office, "player-2.xml")
    assert (report.count("Shall we have peace?"), report.count("Still unsent")) == (1, 1)
    office.run()
    assert "<letter" not in printed(office, "player-2.xml")
    gm(office, "verify")


def test_files_share_it_and_a_dry_run_or_a_faulty_file_sends_nothing(office, tmp_path):
    file = tmp_path / "orders" / "1.txt"
    file.parent.mkdir()
    sound = f"PLAYER 1\nADD\n{EAST}\nMESSAGE 2\nBy hand.\n{PASSWORDS[1]}\nEND MESSAGE\n"
    file.write_text(f"{sound}MESSAGE 3\n{EAST}\n")
    assert "1.txt, line 8" in gm(office, "submit", file, status=2)
    file.write_text(sound)
    scratch = gm(office, "run", "--orders", file.parent, "--dry-run").split()[-1]
    assert "By hand." in (tmp_path / scratch / "player-2.xml").read_text()
    assert (office.sent(), office.orders()) == ([], None)
    assert "mail" not in gm(office, "submit", file)
    gm(office, "run", "--orders", file.parent)
    assert office.orders(turn=1) == [EAST]
    assert printed(office, "player-2.xml").count("By hand.") == 1
    (letter,) = [each for each in office.sent() if "message from" in each["Subject"]]
    assert PASSWORDS[1] not in said(letter)
    assert office.files_holding(PASSWORDS[1]) == []


def test_a_new_address_or_password_in_the_same_mail_is_not_passed_on(office):
    asks = "ADDRESS new@example.org", "PASSWORD gullandgale"
    block = "MESSAGE 2", "Find me at new@example.org", "gullandgale", "END MESSAGE"
    (letter,) = to(office.answers(orders_mail(1, *asks, *block)), FEN)
    assert "Find me at [address withheld] To answer" in said(letter)


def test_a_reply_to_one_who_has_left_is_answered_and_blocks_nothing(office, got):
    (note,) = to(office.answers(message("gm", "Goodbye.")), GM)
    gm(office, "player drop", 1)
    assert "has left the game" in said(*to(office.answers(reply(got, "Gladly.")), FEN))
    assert "has left the game" in said(*to(office.answers(reply(note, "Farewell.")), GM))
