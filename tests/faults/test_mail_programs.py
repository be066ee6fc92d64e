"""What mail programs do to text, and the talk that people write round their orders."""

import pytest

from tests.faults.desk import EAST, FOOD, KEPT, NEW, SOUTH, fresh, reply
from tests.mail.mails import HEADING, multipart, part

LONG = "Bob says the ford is guarded this week, so whatever happens do not"
GIFT = f"{HEADING}\nT6 2001 1001 food 1500\n"


@pytest.mark.parametrize(
    "chat",
    [
        "Give 2 of them my regards",
        "Attack 3 was a mistake, sorry",
        "WAIT for me before you run it",
        "Name 1002 is the one that I meant",
        "Cast 1 failed, why?",
        "Ready for Friday?",
        "Message received, thanks",
        "Press on, lads!",
        "MOVE 1001 sideways",
    ],
)
def test_a_mail_in_which_no_line_reads_as_an_order_replaces_nothing(desk, chat):
    said = desk.post(reply(f"{HEADING}\n{chat}"))
    assert desk.orders() == KEPT
    assert "still stand" in said or "as they were" in said


def test_the_receipt_says_what_is_wrong_with_the_only_order(desk):
    assert '"sideways"' in desk.post(fresh(f"{HEADING}\nMOVE 1001 sideways"))


@pytest.mark.parametrize(
    ("wrapped", "stored"),
    [
        (f"# {LONG}\nmove 1002 1 S", [EAST]),
        (f"; {LONG}\nmove 1002 1 S", [EAST]),
        (f"> {LONG}\nmove 1002 1 S\n> and more", [EAST]),
        (f"# {LONG}\n{LONG.lower()}\nwait", [EAST]),
        (f"# {LONG}\nend", [EAST]),
        (f"# {LONG}\ngive up", [EAST]),
        (f"{FOOD} # {LONG[-48:]}\nmove 1002 1 S", [f"{FOOD} # {LONG[-48:]}", EAST]),
        (f"# {LONG}\n{SOUTH}", KEPT),
        (f"> {LONG}\n{SOUTH}\n> and more", KEPT),
    ],
)
def test_the_end_of_a_wrapped_comment_or_quotation_never_runs(desk, wrapped, stored):
    said = desk.post(reply(f"{HEADING}\n{wrapped}\n{EAST}"))
    assert (desk.orders(), "wrapped" in said) == (stored, True)


@pytest.mark.parametrize(
    "above",
    [
        f"# {LONG}.",
        f"# {LONG}\n",
        f"# {LONG} go that way, whatever you hear",
        "#   possessions: food 500, iron 500, lumber 120, sword 20, horse 12",
        "> #   possessions: food 500, iron 500, lumber 120, sword 20, horse 12",
        "#" + "-" * 70,
    ],
)
def test_an_order_below_a_long_line_that_is_plainly_whole_is_stored(desk, above):
    desk.post(reply(f"{HEADING}\n{above}\n{SOUTH}"))
    assert desk.orders() == [SOUTH]


@pytest.mark.parametrize(
    "text",
    [
        f"*{HEADING}*\n*{FOOD}*",
        f"*PLAYER* {HEADING[7:]}\n**T6** 2001 1002 _food_ *77*",
        f"{HEADING}\nT6 2001 1002 <tel:2001%201002> /food/ 77",
        f"{HEADING}\nT6 [2001 1002](tel:20011002) food 77",
        f"{HEADING}\nT6 2001 1002 <(200)%201-1002> food 77",
        f"{HEADING}\n   1. *T6* 2001 1002 food[https://example.org/food] 77",
    ],
)
def test_bold_and_links_are_undone_in_plain_text(desk, text):
    desk.post(fresh(text))
    assert desk.orders() == [FOOD]


def test_stars_that_the_player_typed_stay_in_a_name(desk):
    line = "NAME 1001 *Red* Guard"
    plain, markup = part(f"{HEADING}\n{line}"), part(f"{HEADING}<br>{line}", "text/html")
    desk.post(fresh(multipart("alternative", plain, markup)))
    assert desk.orders() == [line]


@pytest.mark.parametrize(
    "body",
    [
        multipart("mixed", b"\n" + GIFT.encode()).partition(b"0\n")[0],
        multipart("alternative", part(GIFT), part(GIFT, "text/html"))[:-30],
        part(GIFT).rstrip()[:-3],
        b"Content-Transfer-Encoding: quoted-printable\n\n" + GIFT.encode()[:-2] + b"=",
        part(f"<html><body>{HEADING}<br>T6 2001 1001 food 150", "text/html"),
        part(f"<p>{HEADING}</p><p>T6 2001 1001 food 150<sp", "text/html"),
        part(f"{GIFT[:-2]}\n\n[Message clipped]"),
    ],
    ids=["part", "second part", "base64", "printable", "html", "tag", "clipped"],
)
def test_a_mail_that_was_cut_off_stores_nothing(desk, body):
    assert "cut off" in desk.post(fresh(body))
    assert desk.orders() == KEPT


@pytest.mark.parametrize("parting", ["Thanks", "Cheers,\nAnn", "-- \nAnn", "Sent from my phone"])
@pytest.mark.parametrize("line", ["move Scouts south", "Attack the ford"])
def test_an_order_below_a_farewell_is_pointed_out(desk, parting, line):
    assert f'not read ("{line}")' in desk.post(fresh(f"{NEW}\n{parting}\n{line}"))
    assert desk.orders() == [EAST]


@pytest.mark.parametrize("kind", ["text/plain", "text/html"])
def test_a_mail_that_names_no_character_set_is_told_of_the_guess(desk, kind):
    text = f"<pre>\n{HEADING}\nNAME 1001 Чайка"
    assert "guessed" in desk.post(fresh(part(text, kind, "cp1251", label="")))


@pytest.mark.parametrize("below", ["", "On Thursday, Bob wrote:\n"])
def test_endless_talk_is_refused_unless_it_is_quoted(desk, below):
    said = desk.post(reply(NEW + below + "and so on\n" * 3_001))
    assert (desk.orders(), "3,000 lines" in said) == (([EAST], False) if below else (KEPT, True))


def test_a_long_mail_of_deeply_nested_parts_is_refused_but_a_short_one_is_read(desk):
    for lines, stored in (50_000, KEPT), (50, [EAST]):
        body = b"\n" + NEW.encode() + b"\n" * lines
        for _ in range(100):
            body = multipart("mixed", body)
        desk.post(fresh(body))
        assert desk.orders() == stored
