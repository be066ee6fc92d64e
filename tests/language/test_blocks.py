"""Messages, articles and the club's requests in an order file."""

import pytest

from legends.language.line_kinds import enrolment
from legends.language.scanner import read_order_file
from legends.language.sections import Line
from legends.language.talk.privacy import ADDRESS, MOST_CHECKS, Screen, blanked

EAST, PASSWORD = "MOVE 1001 E", "tern-oak-42"


def section(text):
    (only,) = read_order_file(f"PLAYER 1 {PASSWORD}\n{text}", "f").sections
    return only


def orders(found):
    return [line.text for line in found.lines]


@pytest.mark.parametrize(
    ("opening", "closing", "word", "heading"),
    [
        ("MESSAGE 2 3", "END MESSAGE", "MESSAGE", "2 3"),
        ("message to allies", "end message.", "MESSAGE", "to allies"),
        ("MESSAGE,2,,", "END,MESSAGE,,", "MESSAGE", "2"),
        ("*MESSAGE 2*", "*END MESSAGE*", "MESSAGE", "2"),
        ("ＭＥＳＳＡＧＥ　２", "ＥＮＤ　ＭＥＳＳＡＧＥ", "MESSAGE", "2"),
        ("PRESS War at the ford!", "End press", "PRESS", "War at the ford!"),
        ("RUMOR", "END RUMOUR", "RUMOUR", ""),
    ],
)
def test_text_in_a_block_is_only_text_and_keeps_its_paragraphs(opening, closing, word, heading):
    text = "CEDE 1001 2\nEND\n\nPlayer 2 agrees\n# one\n; two\nTURN 9\nRESEND\n1. WAIT"
    found = section(f"{opening}\n{text}\n{closing}\n{EAST}")
    (block,) = found.blocks
    assert (block.word, block.heading, block.text, block.flaw) == (word, heading, text, None)
    assert (orders(found), found.requests, found.turn) == ([EAST], [], None)


def test_recipients_are_given_without_the_words_between_them():
    (block,) = section("MESSAGE to players 2, 3 and the GM: # hush\nHi\nEND MESSAGE").blocks
    assert block.recipients == ["2", "3", "gm"]


@pytest.mark.parametrize(
    "talk",
    ["Press on, lads!", "Message received, thanks", "Ready for Friday?", "Ready?", "Away we go",
     "Show me the way", "Add me to the list", "Forgot to say hello", "Rumour has it", "Mute swans"],
)  # fmt: skip
def test_a_sentence_that_starts_with_such_a_word_is_talk(talk):
    found = section(f"{talk}\n{EAST}\nMESSAGE 2\nHi\nEND MESSAGE\nPRESS\nNews\nEND PRESS")
    assert [block.text for block in found.blocks] == ["Hi", "News"]
    assert (orders(found), found.requests, found.doubts) == ([talk, EAST], [], [])


def test_the_clubs_requests_and_standing_orders_are_read():
    found = section(f"add\nSHOW\nREADY!\naway 2 turns\nAWAY x\nFORGOT\nMUTE 2\n@{EAST}\n@ WAIT")
    asked = [f"{request.word} {request.value}".strip() for request in found.requests]
    assert asked == ["ADD", "SHOW", "READY", "AWAY 2", "AWAY x", "FORGOT", "MUTE 2"]
    assert orders(found) == [f"@{EAST}", "@ WAIT"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("ENROL Ann Lee", "Ann Lee"),
        ("enroll Ann", "Ann"),
        ("ENROL", ""),
        ("Enrol me, please", None),
    ],
)
def test_an_enrolment_gives_its_name(line, name):
    assert enrolment(line) == name


@pytest.mark.parametrize(
    "text",
    [
        f"MESSAGE 2\nHi\n{EAST}",
        f"MESSAGE 2\nHi\nEND\n{EAST}",
        f"MESSAGE 2\nHi\nEND PRESS\n{EAST}",
        f"MESSAGE 2\nHi\n{EAST}\nMESSAGE 3\nHo\nEND MESSAGE",
        f"MESSAGE 2\nHi\n{EAST}\nmessage 3\nHo\nEND MESSAGE",
        f"MESSAGE 2\nHi\n{EAST}\nMESSAGE Fenwick\nHo\nEND MESSAGE",
        f"MESSAGE 2\nHi\n{EAST}\nMESAGE 3\nHo\nEND MESSAGE",
        f"MESSAGE 2\nHi\n{EAST}\nPRESS\nHo\nEND MESSAGE",
        f"PRESS\nHi\n{EAST}\nMESSAGE 3\nHo\nEND MESSAGE\nEND PRESS",
        f"PRESS One\nHi\n{EAST}\npress Two\nHo\nEND PRESS",
        f"Press on, lads!\n{EAST}\npress News\nHo\nend press",
        f"Press on, lads!\n{EAST}\nHo\nEND PRESS",
        f"MESAGE 2\n{EAST}\nEND MESSAGE",
        f"ADD {EAST}",
    ],
)
def test_where_text_cannot_be_told_from_orders_nothing_is_stored_or_sent(text):
    found = section(text)
    assert found.doubts
    assert not any(EAST in block.text for block in found.blocks if not block.flaw)
    assert read_order_file(f"PLAYER 1\n{text}", "f").mismatches("Avalon", 1, [1])


def test_an_unclosed_block_with_no_order_in_it_costs_only_itself():
    found = section(f"{EAST}\nRUMOUR\nThe ford is held.")
    assert (orders(found), found.doubts) == ([EAST], [])
    assert "END RUMOUR" in found.blocks[0].flaw


def test_an_unclosed_block_ends_at_the_next_players_section():
    file = read_order_file(f"PLAYER 1\nPRESS\nHi\nPLAYER 2\n{EAST}\nEND PRESS", "f")
    assert [orders(each) for each in file.sections] == [[], [EAST]]
    assert not file.sections[0].blocks[0].closed


@pytest.mark.parametrize(
    "secret",
    [
        f"PLAYER 1 {PASSWORD}",
        f"mine is {PASSWORD.upper()}.",
        "tern-\noak-42",
        "ｔｅｒｎ-oak-42",
        "> old",
    ],
)
def test_a_password_or_a_quotation_is_withheld(secret):
    (block,) = section(f"MESSAGE 2\nHi\n{secret}\nHo\nEND MESSAGE").blocks
    assert (block.text, block.withheld[0]) == ("Hi\nHo", 4)


def test_with_no_password_at_hand_likely_words_are_checked_within_a_limit():
    asked = []
    screen = Screen(addresses=["a@b.org"], is_password=lambda w: asked.append(w) or w == PASSWORD)
    texts = ["Write to A@B.org", f"({PASSWORD})", *(f"regiment{'s' * n} march" for n in range(40))]
    kept, withheld = screen.lines([Line(*each) for each in enumerate(texts, 1)])
    assert (kept[0].text, withheld) == (f"Write to {ADDRESS}", [2])
    assert len(asked) <= MOST_CHECKS


def test_a_password_that_was_wrapped_at_its_hyphen_is_checked_whole():
    lines = [Line(1, "mine is tern-"), Line(2, "oak-42!"), Line(3, "Farewell")]
    assert Screen(is_password=PASSWORD.__eq__).lines(lines) == (lines[2:], [1, 2])


def test_a_block_in_small_letters_opens_if_its_closing_line_follows():
    (block,) = section("Press War at the ford!\nIt is held.\nend press").blocks
    assert (block.heading, block.text, block.flaw) == ("War at the ford!", "It is held.", None)


def test_talk_for_the_gm_has_no_word_like_a_password():
    text = f"I tried {PASSWORD} and qmwzhkxrtbvn. My password is swordfish. Turn 12 was wonderful."
    assert (
        blanked(text)
        == "I tried ******** and ******** My password is ******** Turn 12 was wonderful."
    )
