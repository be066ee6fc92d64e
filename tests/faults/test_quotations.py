"""Old orders in a quotation are never stored as new."""

import textwrap
from html import escape
from itertools import product
from random import Random

import pytest

from legends.mail.reading.claims import gather
from legends.mail.reading.letter import read_letter
from legends.mail.reading.mime import parse
from tests.faults.desk import EAST, FOOD, KEPT, NEW, OLD, SOUTH, fresh, reply
from tests.faults.quotations import HEADINGS, MARKS, SHAPELESS, quoted
from tests.mail.mails import HEADING, multipart, part


def read(raw):
    """The lines that would be stored, by shape alone."""
    claims = gather(read_letter(parse(raw), "cp1252"))
    sure = (claim for claim in claims if not claim.conflict)
    return [line.text for claim in sure for line in claim.section.lines]


@pytest.mark.parametrize("name", HEADINGS)
def test_a_heading_is_known_by_its_shape_and_never_refused(name):
    for mark in MARKS:
        old = f"{HEADINGS[name]}\n\n{quoted(OLD, mark)}"
        assert read(reply(f"Got it.\n\n{old}")) == [], mark
        assert read(reply(f"{NEW}\n{old}")) == [EAST], mark
        assert read(reply(f"{EAST}\n\n{old}")) == [], mark
    assert read(reply(f"{NEW}\n{HEADINGS[name]}\n\n{FOOD}")) in ([], [EAST])


@pytest.mark.parametrize("name", [name for name in HEADINGS if "\n" not in HEADINGS[name]])
def test_new_orders_below_a_marked_quotation_are_read(name):
    assert read(reply(f"{HEADINGS[name]}\n{quoted(OLD, '> ')}\n{NEW}")) == [EAST]


@pytest.mark.parametrize(
    "line",
    [
        "# 17/12/2026 18:00, second thoughts",
        "NAME 1001 Raised 17 December 2026 18:00",
        "------ The army ------",
        "Name: Ann\nGame: Avalon\nMood: grim",
    ],
)
def test_a_players_own_line_is_no_heading(line):
    assert read(reply(f"{HEADING}\n{line}\n{EAST}"))[-1] == EAST


def test_a_bare_date_is_a_heading_only_in_a_reply(desk):
    assert read(fresh(f"17 December 2026, 18:00\n{NEW}")) == [EAST]
    said = desk.post(reply(f"{NEW}17 December 2026, 18:00\n{FOOD}"))
    assert (desk.orders(), "may be old or new" in said) == (KEPT, True)


@pytest.mark.parametrize("name", SHAPELESS)
@pytest.mark.parametrize(
    "text", ["Thanks.\n{}\n{old}", "{}\n{old}\n{new}", "Oh\n{east}\n{}\n{old}"]
)
def test_a_quotation_with_no_shape_is_known_by_what_was_sent_before(desk, name, text):
    desk.post(fresh(OLD))
    desk.post(fresh(f"{HEADING}\nWAIT"))
    said = desk.post(reply(text.format(SHAPELESS[name], old=OLD, new=NEW, east=EAST)))
    assert (desk.orders(), "NOT stored" in said) == (["WAIT"], True)


def test_part_of_the_old_orders_below_unknown_words_is_doubted(desk):
    desk.post(fresh(OLD))
    said = desk.post(reply(f"{NEW}Ann aliandika:\n{FOOD}"))
    assert (desk.orders(), "heading of an older mail" in said) == ([SOUTH, FOOD], True)


UNKNOWN = [
    "Ann aliandika:",
    "*=== Ujumbe asili ===*",
    "Am 17. Dezember,\nabends,\n\nvon Ann\n(Büro):",
    "ON 17 DEC, ANN:",
    "le 17 déc., Ann a dit :",
    "March of the old mail",
    "I changed my mind, use these.",
]


@pytest.mark.parametrize("words", UNKNOWN)
def test_orders_are_neither_merged_nor_chosen_across_words_that_are_not_understood(desk, words):
    for above, below in product(["", FORWARD], [FOOD, OLD, f"-- \nAnn\n\n{OLD}"]):
        said = desk.post(reply(f"{above}{NEW}\n{words}\n\n{below}"))
        assert (desk.orders(), "NOT stored" in said) == (KEPT, True), (above, below)


@pytest.mark.parametrize("line", ["# Now the town", "-----", "MOVE Grey Gull E", "goto 1001 E"])
def test_a_comment_a_rule_or_a_botched_order_holds_up_no_reply(line):
    assert {EAST, FOOD} <= set(read(reply(f"{NEW}\n{line}\n\n{FOOD}")))


def test_a_banner_in_bold_type_is_a_heading_in_any_mail():
    assert read(fresh(f"{NEW}\n*--- Original Message ---*\n\n{FOOD}")) == [EAST]


def test_the_same_orders_again_are_stored_from_a_new_mail_or_an_answer_to_the_game(desk):
    desk.post(fresh(OLD))
    ours = desk.rows("select message_id from outbox order by id")[-1][0].strip("<>")
    text = f"The first plan was better.\n{OLD}"
    for again in fresh(text), reply(text, ours):
        desk.post(fresh(NEW))
        desk.post(again)
        assert desk.orders() == [SOUTH, FOOD]


def test_last_turns_orders_are_stored_again_with_this_turns_number_but_doubted_without(desk):
    desk.post(fresh(OLD))
    desk.run()
    desk.post(reply(f"Ann aliandika:\n{OLD}"))
    assert desk.orders() is None
    desk.post(reply(f"The same again.\nTURN 2\n{OLD}"))
    assert desk.orders() == [SOUTH, FOOD]


def test_an_unmarked_receipt_is_known_by_its_words(desk):
    receipt = textwrap.fill(desk.post(fresh(OLD)).partition("Forecast")[2], 50)
    assert "from a mail of the game's" in desk.post(reply(f"{HEADING}\n{receipt}\n{FOOD}"))
    assert desk.orders() == [SOUTH, FOOD]


def some_reply(dice, number):
    """A reply above or below its quotation, wrapped and rendered at random, and its new orders."""
    new = dice.choice([[], [f"T6 2001 1001 food {number}"], [EAST, f"NAME 1001 Guard {number}"]])
    remark = "# " + "ford " * dice.randrange(8, 16) + "so do not move 1002 1 S yet"
    old = dice.choice([OLD, OLD.replace(SOUTH, f"{remark}\n{SOUTH}")])
    own = "\n".join([dice.choice(["", "Hello,\n", "Merci !\n"]), *[HEADING] * bool(new), *new])
    own += dice.choice(["", "\n\nThanks\nAnn", "\n\nSent from my phone"])
    mark, heading = dice.choice(MARKS), dice.choice([*HEADINGS.values(), *SHAPELESS.values()])
    pieces = [own, f"{heading}\n{dice.choice(['', chr(10)])}{quoted(old, mark)}"]
    on_top = dice.random() < 0.8
    text = "\n\n".join(pieces if on_top else pieces[::-1])
    markup = part(escape(text).replace("\n", "<br>"), "text/html")
    width = dice.choice([66, 72, 76, 998])
    plain = part("\n".join(textwrap.fill(line, width) for line in text.split("\n")))
    body = dice.choice([plain, plain, markup, multipart("alternative", plain, markup)])
    return reply(body), new, on_top


@pytest.mark.parametrize("seed", range(2))
def test_whatever_the_reply_the_new_orders_are_stored_or_none(desk, seed):
    dice = Random(seed)
    desk.post(fresh(OLD))
    for number in range(25):
        desk.post(fresh(f"{HEADING}\nNAME 2001 Kept {number}"))
        raw, new, on_top = some_reply(dice, number)
        said = desk.post(raw)
        if new and on_top:
            assert desk.orders() == new, (raw, said)
        else:
            assert desk.orders() in (new or None, [f"NAME 2001 Kept {number}"]), said
        assert said


FORWARD = "----- Forwarded message -----\nFrom: Ann\nDate: Monday\n\n"


@pytest.mark.parametrize(
    "words",
    ["March 3, Ann aliandika:", "am 17 Dez schrieb Ann", "FOUND IN THE OLD MAIL:"],
)
def test_a_heading_that_starts_like_an_order_is_not_understood(words):
    assert read(reply(f"{NEW}\n{words}\n\n{FOOD}")) == []


@pytest.mark.parametrize("divider", ["_" * 32, "March 3", "Password reminder from Ann"])
def test_a_whole_older_set_is_not_merged_across_a_divider(desk, divider):
    desk.post(fresh(OLD))
    for text in f"{NEW}{divider}\n{SOUTH}\n{FOOD}", f"{FORWARD}{OLD}{divider}\n{EAST}":
        said = desk.post(reply(text))
        assert (desk.orders(), "may be quoted" in said) == ([SOUTH, FOOD], True), text


def test_a_reply_may_add_to_an_older_set_below_a_row_of_dashes(desk):
    desk.post(fresh(OLD))
    desk.post(reply(f"{OLD}-----\n{EAST}"))
    assert desk.orders() == [SOUTH, FOOD, EAST]


@pytest.mark.parametrize("ending", ["-- \nAnn", "END"])
def test_forwarded_orders_are_not_chosen_over_others_below_their_end(desk, ending):
    said = desk.post(fresh(f"{FORWARD}{OLD}{ending}\n\n{EAST}"))
    assert (desk.orders(), "two different sets" in said) == (KEPT, True)


def test_a_heading_that_starts_with_the_month_of_march_is_no_order():
    old = f'March 3, 2026 6:00 PM, "Ann" <ann@example.org> wrote:\n{quoted(OLD, "> ")}'
    assert read(reply(f"{NEW}\n{old}")) == read(reply(f"{old}\n{NEW}")) == [EAST]
