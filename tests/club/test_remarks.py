"""Remarks among orders: they stop no orders, and pleas reach the GM."""

import re

import pytest

import legends
from legends.common.faults import InputError
from legends.language.scanner import read_order_file
from tests.club.reading import gm, said, to
from tests.mail.office import ADDRESSES, GM, PASSWORDS, orders_mail
from tests.mail.test_commands import give

EAST, NAME = "MOVE 1001 1 E", "NAME 1001 Terns"


def written(tmp_path, *lines):
    file = tmp_path / "orders" / "1.txt"
    file.parent.mkdir(exist_ok=True)
    file.write_text("\n".join(lines))
    return file


@pytest.mark.parametrize(
    "text",
    [
        "PLAYER 1|PRESS ON|{}",
        "PLAYER 1|RUMOUR HAS IT|the ford is held|{}",
        "PLAYER 1|PRESS ON, LADS!||Army first:|{}",
        "PLAYER 1|Message for the GM:|Thanks for the map.|{}",
        "PLAYER 1|{}|Message to GM|Thanks for the map.",
        "PLAYER 1|MESSAGE BEGINS|{}|END OF MESSAGE",
        "PLAYER 1|Message follows:|{}|End of message",
        "PLAYER 1 Royal Guard|{}",
        "PLAYER 1 Black Sail|{}",
        "PLAYER ORDERS|March 3, 2025|PLAYER 1|{}",
        "PLAYER 1|{}|Players rock|Found a bug",
        "PLAYER 1|{}|END|Player 2 rocks|Guard the ford",
        "PLAYER 1|{}|END|Player 2 rocks|READY",
        "PLAYER 1|- Player 2 agreed|{}",
        "PLAYER 1|{}|END|My allies:|1. Player 2|2. Player 3",
    ],
)
def test_a_remark_that_cannot_be_taken_for_the_clubs_stops_no_orders(text):
    file = read_order_file(text.format(f"{EAST}|{NAME}").replace("|", "\n"), "f")
    assert file.mismatches("Avalon", 1, [1, 2, 3]) == []
    (section,) = file.sections
    assert (section.player, section.blocks) == (1, [])
    assert [line.text for line in section.lines if line.text in (EAST, NAME)] == [EAST, NAME]


def test_a_remark_hides_no_turn_line_or_request():
    text = "PLAYER 1\nPRESS ON\nRESEND\nEND\nRUMOUR HAS IT\nTURN 3\nPLAYER 2\nWAIT"
    first, second = read_order_file(text, "f").sections
    assert ([each.word for each in first.requests], second.turn) == (["RESEND"], 3)


def test_an_unclosed_message_hides_no_lines_that_end_its_section():
    text = f"PLAYER 1|{EAST}|MESSAGE 2|Hello||ADD|AWAY 2|END||GAME Avalon|TURN 3|PLAYER 2|WAIT"
    first, second = read_order_file(text.replace("|", "\n"), "f").sections
    assert [each.word for each in first.requests] == ["ADD", "AWAY"]
    assert (first.blocks[0].text, first.doubts) == ("Hello", [])
    assert (second.game, second.turn) == ("Avalon", 3)


@pytest.mark.parametrize(
    "text",
    [
        f"{EAST}|MESSAGE 2|Hello|ADD|Yours, Ann",
        f"{EAST}|RUMOUR He is broke|they say|TURN 3|Yours, Ann",
        f"Message for Bob: hello|{EAST}|End of message",
        f"MESAGE 2|{EAST}|End of message",
        f"PRESS News|Hello|END PRES|{EAST}",
        f"MESSAGE 2|Hello|END PRESS|{EAST}",
        f"MESSAGE 2|Hello|{EAST}|MESSAGE 3|Hi|END MESSAGE",
        f"MESAGE 2|{EAST}|END MESSAGE",
    ],
)
def test_a_botched_block_whose_text_cannot_be_told_from_orders_still_stops_the_file(text):
    file = read_order_file(f"PLAYER 1|{text}".replace("|", "\n"), "f")
    assert file.mismatches("Avalon", 1, [1])


def test_a_batch_runs_with_a_remark_in_capitals_and_nothing_is_published(office, tmp_path):
    file = written(tmp_path, "PLAYER 1", "PRESS ON", EAST)
    words = gm(office, "run", "--orders", file.parent, "--force")
    assert re.search(r"line 2:[^.]+ a remark", words) and "END PRESS" in words
    assert office.orders(turn=1) == ["PRESS ON", EAST]
    assert office.rows("SELECT text FROM club_texts WHERE kind != 'talk'") == []


@pytest.mark.parametrize(
    "text",
    [
        "AWAY UNTIL 5 MAY",
        "MUTE SWANS",
        "MESSAGE TO THORNE|Hello|END MESSAGE",
        "MESSAGE 99|Do this:|MOVE 2001 1 W|END MESSAGE",
    ],
)
def test_what_the_club_cannot_do_stops_no_batch_and_is_pointed_out(office, tmp_path, text):
    file = written(tmp_path, "PLAYER 1", *text.split("|"), EAST)
    assert "line 2" in gm(office, "submit", file)
    for more in ["--dry-run"], []:
        words = gm(office, "run", "--orders", file.parent, "--force", *more)
        assert words.count("1.txt, line 2") == 1
    assert office.orders(turn=1)[-1] == EAST
    assert office.rows("SELECT text FROM club_texts WHERE kind != 'talk'") == []


def test_a_mail_with_a_remark_in_capitals_is_stored(office):
    (receipt,) = office.answers(orders_mail(1, "PRESS ON", EAST))
    assert office.orders() == ["PRESS ON", EAST] and "END PRESS" in said(receipt)


@pytest.mark.parametrize(
    ("lines", "words"),
    [(["PRESS ON", EAST], "taken as a remark"), (["PRESS", "Hi", "END PRES"], "not closed")],
)
def test_check_points_out_what_will_not_be_sent(office, tmp_path, lines, words):
    result = office.folder / "reports/turn-0000/player-1.xml"
    checked = give("check", written(tmp_path, "PLAYER 1", *lines), "--result", result)
    assert (checked.exit_code, words in checked.output) == (1, True)


def test_the_api_says_what_it_cannot_do(tmp_path):
    file = written(tmp_path, "PLAYER 1", "SHOW", "PRESS", "Hi", "END PRESS", "PRESS ON", EAST)
    remark, *unheard = legends.read_orders(file).warnings
    assert "line 6:" in remark and "a remark" in remark
    assert [each.split(": ")[1].split()[0] for each in unheard] == ["SHOW", "PRESS"]


@pytest.mark.parametrize("password", [PASSWORDS[1], "not-this-one"])
@pytest.mark.parametrize(
    "words",
    [
        "Password does not work on the web page",
        "Password not working",
        "PASSWORD DOESN'T WORK",
        "Password forgotten",
        "Password rejected!",
        "Address on my report is wrong",
        "Help",
        "Please Help",
        "HELP ME",
        "Report missing",
    ],
)
def test_a_plea_reaches_the_gm_and_changes_nothing(office, words, password):
    office.configure()
    office.answers(orders_mail(1, EAST))
    assert words in said(*to(office.answers(orders_mail(1, words, password=password)), GM))
    assert office.orders() == [EAST]
    office.take(orders_mail(1, NAME))
    assert office.orders() == [NAME]


@pytest.mark.parametrize(
    "words",
    [
        "Password is gullandgale",
        "Password does not work, so please make it gullandgale.",
        "Password gullandgale is that right?",
        "Password gullandgale please",
        "Password forgotten, was it gullandgale",
    ],
)
def test_no_password_goes_with_a_plea(office, words):
    office.configure()
    mails = office.answers(orders_mail(1, words, f"Help {PASSWORDS[1]}", EAST))
    assert "password is not changed" in said(*to(mails, ADDRESSES[1]))
    for secret in "gullandgale", PASSWORDS[1]:
        assert secret not in "".join(map(said, mails)) and office.files_holding(secret) == []


@pytest.mark.parametrize("new", ["forgotten", "gull-and-gale"])
def test_a_remark_does_not_undo_a_change_of_password(office, new):
    office.take(orders_mail(1, f"PASSWORD {new}", "Password was too long"))
    office.take(orders_mail(1, EAST, password=new))
    assert office.orders() == [EAST]


@pytest.mark.parametrize(
    "slip", ["TRUDGE 1001 W", "TRUDGE 1001 W W.", "MOVE1001 1 E", "mvoe on", "iron all", "WIAT"]
)
def test_a_mistyped_order_is_no_letter_to_the_gm(office, slip):
    office.configure()
    assert to(office.answers(orders_mail(1, slip, EAST)), GM) == []
    assert office.orders() == [slip, EAST]


def test_what_still_waits_from_an_earlier_turn_is_read(office):
    office.take(orders_mail(1, "May I have a map?", EAST))
    office.run()
    assert "May I have a map?" in gm(office, "club read")


def test_a_listed_player_line_never_hands_orders_to_the_player_above_in_silence():
    def read(line):
        return read_order_file(f"PLAYER 1\n{EAST}\n{line}\nMOVE 2001 1 E", "f")

    with pytest.raises(InputError, match="line 3: this looks like a PLAYER line"):
        read("- PLAYER 2 pw")
    [warning] = read("1. Player 2 longsecret").warnings
    assert "line 3" in str(warning) and "the player above" in str(warning)
