"""What is passed on from a mail: its blocks, a plain reply, and talk for the GM."""

import textwrap

import pytest

from legends.language.talk.privacy import Screen
from legends.mail.inbox.talking import passable
from legends.mail.reading.claims import gather
from legends.mail.reading.letter import read_letter
from legends.mail.reading.mime import parse
from tests.faults.desk import ANN, EAST, NEW, OLD, fresh, reply
from tests.faults.quotations import HEADINGS, quoted
from tests.mail.mails import HEADING, PASSWORD, multipart, part

WORDS = "Agreed. Thanks for the horses!\n\nMeet me at the ford on turn 4."
ASKED = "Fenwick (player 2) writes to you in the game of Avalon:\n\nShall we share the ford?"


def passed(body):
    screen = Screen(addresses=[ANN], is_password=lambda word: word == PASSWORD)
    return passable(read_letter(parse(reply(body)), "cp1252"), screen, ASKED)


def letter_and_claims(raw):
    letter = read_letter(parse(raw), "cp1252")
    return letter, gather(letter)


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nAnn Example",
        "--\nAnn Example",
        "Cheers,\nAnn Example\nHead of Sales",
        "Sent from my phone",
        f"Ann Example\nTel: 0123 456 789\n{ANN}",
        "This email is confidential, and intended for its recipient.",
        f"Ujumbe:\n{textwrap.fill(ASKED, 40)}",
        *(f"{heading}\n{OLD}" for heading in HEADINGS.values()),
        quoted(OLD, "> "),
    ],
    ids=lambda ending: ascii(ending[:30]),
)
def test_a_plain_reply_is_passed_on_without_signature_or_quotation(ending):
    assert passed(f"{WORDS}\n\n{ending}").text == WORDS


@pytest.mark.parametrize(
    "more",
    [HEADING, EAST, f"1. {EAST}", f"# {EAST}", f"*{EAST}*", "PS: move\n1001 east", f"-- \n{EAST}",
     "PASSWORD new-secret", "MESSAGE 3", "WAIT",
     "ＭＯＶＥ　１００１　Ｅ", "move Scouts south", "MOVE Grey Gull E"],
)  # fmt: skip
def test_a_reply_that_holds_a_player_line_or_an_order_is_not_passed_on(more):
    found = passed(f"{WORDS}\n{more}")
    assert (found.text, bool(found.why_not)) == ("", True)


def test_an_attachment_is_never_passed_on():
    assert passed(multipart("mixed", part(WORDS), part("Plans", name="a.txt"))).text == WORDS
    assert passed(multipart("mixed", part(WORDS), part(NEW, name="a.txt"))).text == ""


def test_a_reply_loses_its_password_and_address():
    found = passed(f"{WORDS}\nuse {PASSWORD}, or\nwrite to {ANN} soon")
    assert (found.text, found.withheld) == (f"{WORDS}\nwrite to [address withheld] soon", (4,))


@pytest.mark.parametrize("kind", ["text/plain", "text/plain; format=flowed", "text/html"])
def test_a_block_in_a_mail_holds_what_would_elsewhere_be_a_signature_or_heading(kind):
    text = "Thanks\n\nBob wrote:\nmeet on 17 December 2026 at 18:00\n-----\n\nSent from my tower"
    sent = f"{HEADING}\nMESSAGE 2\n{text}\nEND MESSAGE\n{EAST}\n\nAnn"
    body = part(sent.replace("\n", "<br>") if "html" in kind else sent, kind)
    (claim,) = letter_and_claims(reply(body))[1]
    assert (claim.blocks[0].text, claim.section.lines[0].text) == (text, EAST)


def test_a_flowed_paragraph_is_one_paragraph():
    body = part(f"{HEADING}\nPRESS\nOne \ntwo\nthree \nEND PRESS", "text/plain; format=flowed")
    assert letter_and_claims(fresh(body))[1][0].blocks[0].text == "One two\nthree"


@pytest.mark.parametrize(
    ("text", "talk"),
    [
        (f"Hi Bob,\n\nhere are my orders.\n\n{NEW}\nThanks,\nAnn\n-- \nAnn of Acme and sons", ""),
        (f"Can I swim?\n{NEW}", "Can I swim?"),
        (f"{NEW}Ready for Friday?", "Ready for Friday?"),
        (f"{NEW}END\nGive my love to Bob", "Give my love to Bob"),
        (f"{NEW}\nThanks\nPS Is {PASSWORD} safe?", "Thanks\nPS Is ******** safe?"),
        (f"When is the deadline?\n\n{quoted(OLD, '> ')}", "When is the deadline?"),
        ("Thanks for the game, it is great fun", "Thanks for the game, it is great fun"),
        ("締め切りはいつですか", "締め切りはいつですか"),
        ("Help", "Help"),
    ],
)
def test_talk_is_kept_for_the_gm_but_not_mere_greetings(text, talk):
    assert letter_and_claims(reply(text))[0].talk == talk
