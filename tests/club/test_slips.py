"""Slips that would send words to the wrong reader, lose them, or replace a week's orders."""

import pytest

from tests.club.reading import gm, reply, said, to
from tests.mail.mails import HEADING, mail, part
from tests.mail.office import ADDRESSES, GM, orders_mail
from tests.mail.test_commands import give

EAST, NAME = "MOVE 1001 1 E", "NAME 1001 Terns"


def offer(office):
    mails = office.answers(orders_mail(2, "MESSAGE 1", "Shall we?", "END MESSAGE"))
    return to(mails, ADDRESSES[1])[0]


@pytest.mark.parametrize(
    "text",
    [
        "MESSAGE 2|Hello|END MESAGE|MOVE 1001 1 W|A note|secret|END MESSAGE",
        "MESSAGE 2|Hello|END MSG|To Thorne|secret|END MESSAGE",
        "MESSAGE 2|Hello|MSG 3|secret|END MESSAGE",
        "MESSAGE 2|Hello|END|Message Thorne|secret|END MESSAGE",
        "MESSAGE 2|Hello|Message for Thorne:|secret|END MESSAGE",
        "MESSAGE 2|Hello|END PRESS|secret|END MESSAGE",
        "PRESS News|Hello|RUMOUR|secret|END PRESS",
        "PRESS News|Hello|MESSAGE 3|secret|END PRESS",
    ],
)
def test_two_blocks_that_have_run_together_go_to_no_one(office, text):
    (receipt,) = office.answers(orders_mail(1, *text.split("|")))
    assert "is not sent" in said(receipt)
    assert office.rows("SELECT text FROM club_texts") == []


@pytest.mark.parametrize(
    "line", ["END", "End of story.", "Message received, thanks", "Rumour has it", "Endless"]
)
def test_a_sentence_inside_a_block_is_text(office, line):
    mails = office.answers(orders_mail(1, "MESSAGE 2", "Hello", line, "Farewell", "END MESSAGE"))
    assert f"Hello {line} Farewell" in said(*to(mails, ADDRESSES[2]))


@pytest.mark.parametrize("word", ["Add:", "ADD ORDERS", "Add to my orders:", "add these"])
def test_add_as_people_write_it_adds(office, word):
    office.take(orders_mail(1, EAST))
    office.take(orders_mail(1, word, NAME))
    assert office.orders() == [EAST, NAME]


@pytest.mark.parametrize(
    "text",
    [
        f"ADD\n{HEADING}\n{NAME}",
        f"{HEADING}\n{NAME}\nEND\nADD",
        f"{HEADING}\nadd: MOVE 1001 1 W\n{NAME}",
    ],
)
def test_a_misplaced_add_replaces_nothing(office, text):
    office.answers(orders_mail(1, EAST))
    (answer,) = office.answers(mail(text))
    assert ("ADD goes" in said(answer) or "ADD needs" in said(answer)) and office.orders() == [EAST]


@pytest.mark.parametrize(
    "words",
    [
        "Is 1002 really an ally of mine?",
        "Give me one more day please.",
        "Player 2 owes me a beer, I think.",
        "Players are slow to answer this week.",
        "I think that player 2 is a cheat.",
        "Game is fun, but may I have a map?",
    ],
)
def test_talk_among_orders_reaches_the_gm_whole(office, words):
    office.configure()
    assert words in said(*to(office.answers(orders_mail(1, words, EAST)), GM))


def test_talk_that_opens_like_a_player_line_loses_its_password(office):
    office.configure()
    office.answers(mail("Player 1 sunshiny does not work for me", "work@example.org"))
    assert "Player 1 ******** does not work for me" in office.status()


@pytest.mark.parametrize(
    "raw",
    [
        mail("Can I skip next week?"),
        mail("", subject="Can I skip next week?"),
    ],
)
def test_a_question_is_answered_as_one(office, raw):
    office.configure()
    mails = office.answers(raw)
    assert to(mails, ADDRESSES[1])[0]["Subject"].endswith("gone to the GM")
    assert "Can I skip next week?" in said(*to(mails, GM))


def test_one_who_cannot_sign_in_still_reaches_the_gm_but_no_player(office):
    office.configure()
    lines = "MESSAGE gm 2", "I cannot get in.", "END MESSAGE"
    mails = office.answers(orders_mail(1, *lines, password="not-this-one"))
    assert "I cannot get in." in said(*to(mails, GM)) and not to(mails, ADDRESSES[2])


def test_a_new_address_in_a_reply_is_not_passed_on(office):
    (answer,) = office.answers(reply(offer(office), "Address me@new.example.org"))
    assert (answer["To"], answer["Subject"].endswith("not passed on")) == (ADDRESSES[1], True)


@pytest.mark.parametrize("password", ["zucchini", "zucchini!"])
@pytest.mark.parametrize(("words", "is_sent"), [(20, True), (60, False)])
def test_a_password_of_plain_letters_never_passes_in_a_long_reply(office, password, words, is_sent):
    office.answers(orders_mail(1, f"PASSWORD {password}"))
    filler = " ".join(f"regiment{'abcdefgh'[n // 8]}{'abcdefgh'[n % 8]}" for n in range(words))
    mails = office.answers(reply(offer(office), f"{filler}\nuse {password} to get in"))
    passed = "".join(map(said, to(mails, ADDRESSES[2])))
    assert "zucchini" not in passed and ("regimentaa" in passed) == is_sent
    assert ("too long to be searched" in said(*to(mails, ADDRESSES[1]))) != is_sent


def test_an_indented_quotation_in_flowed_text_is_not_joined_to_a_message(office):
    text = f"{HEADING}\nMESSAGE 2\nAs you said, \n  > my old plans\nEND MESSAGE"
    mails = office.answers(mail(part(text, "text/plain; format=flowed")))
    passed = said(*to(mails, ADDRESSES[2]))
    assert "As you said," in passed and "old plans" not in passed


@pytest.mark.parametrize(("force", "is_warned"), [(1001, True), (1002, False)])
def test_only_ones_own_order_in_a_comment_is_pointed_out(office, tmp_path, force, is_warned):
    lines = [f"# I expect MOVE {force} 1 W", "WAIT"]
    (file := tmp_path / "orders.txt").write_text("\n".join(["PLAYER 1", *lines]))
    result = office.folder / "reports/turn-0000/player-1.xml"
    answers = [
        said(*office.answers(orders_mail(1, *lines))),
        gm(office, "submit", file),
        give("check", file, "--result", result).output,
    ]
    assert ["holds an order" in each for each in answers] == [is_warned] * 3


def test_an_add_that_is_sent_twice_is_pointed_out(office):
    receipts = [said(*office.answers(orders_mail(1, "ADD", EAST))) for _ in range(2)]
    assert ["you had already stored" in each for each in receipts] == [False, True]


def test_away_for_two_turns_has_one_meaning(office):
    assert "turns 1 to 2" in said(*office.answers(orders_mail(1, "Away for 2 turns")))


def test_a_heading_in_capitals_does_not_hide_the_turn_line(office, tmp_path):
    (file := tmp_path / "orders.txt").write_text(f"PRESS ON, LADS\nTURN 3\nPLAYER 1\n{EAST}")
    assert "is for turn 3" in gm(office, "submit", file, status=2)


@pytest.mark.parametrize("heading", ["PLAYER 1;", "PLAYER;1"])
def test_a_sheet_of_two_columns_may_hold_an_order_in_its_second(office, tmp_path, heading):
    (file := tmp_path / "orders.csv").write_text(f"{heading}\n;{EAST}\n")
    gm(office, "submit", file)
    assert office.orders() == [f";{EAST}"]
