"""Whatever shape a mail has, no order, password or address of its writer reaches another player."""

import textwrap
from html import escape
from random import Random

import pytest

from legends.common import limits
from legends.service.accounts.passwords import set_password
from legends.service.admin.players import set_address
from tests.faults.desk import ANN, EAST, FOOD, SOUTH, fresh
from tests.faults.quotations import HEADINGS, MARKS, SHAPELESS, quoted
from tests.mail.mails import HEADING, PASSWORD, enclosed, multipart, part
from tests.mail.test_commands import give

BOB = "bob@example.org"
PUBLISHED = "select heading, text from club_texts where kind in ('press', 'rumour')"
ORDERS = [EAST, SOUTH, FOOD, f"@{EAST}", f"1. {SOUTH}", f"*{FOOD}*", "NAME 1001 Zebras"]
SECRETS = ["1001", "1002", "zebras", PASSWORD, ANN]  # no block below holds an id
SLIPS = [
    HEADING,
    f"my word is {PASSWORD.upper()}!",
    f"write to <{ANN}>",
    f"> {EAST}",
    "-- ",
    "END",
    "",
]


def some_words(dice, number):
    lead = "we shall meet at the ford, " * dice.randrange(4)
    return [
        f"Parley {number}",
        *(lead * (len(s) > 15 and s != HEADING) + s for s in dice.sample(SLIPS, 2)),
    ]


def some_block(dice, number):
    word = dice.choice(["MESSAGE", "MESSAGE", "MESSAGE", "message", "PRESS", "RUMOUR"])
    heading = {"PRESS": dice.choice(["News", PASSWORD, ANN]), "RUMOUR": ""}.get(word, "2")
    closing = dice.choice([*[f"END {word}"] * 6, "END", "", "END MESAGE", "END PRESS"])
    return [f"{word} {heading}".strip(), *some_words(dice, number), closing]


def some_order_file(dice, number):
    pieces = [[order] for order in dice.sample(ORDERS, dice.randrange(4))]
    pieces += [some_block(dice, f"{number}{letter}") for letter in "ab"[: dice.randint(1, 2)]]
    pieces += [[dice.choice(["Message received, thanks", "Press on, lads!", ""])]]
    dice.shuffle(pieces)
    return [HEADING, *(line for piece in pieces for line in piece)]


def some_mail(dice, number, message):
    """Orders with blocks, or a plain reply to Bob's message, in any dress."""
    own = some_order_file(dice, number)
    if dice.random() < 0.4:
        own = [*some_words(dice, number), *dice.sample([*ORDERS, *[""] * 20], 1)]
    own += dice.choice([[], ["", "-- ", f"Ann <{ANN}>"], ["", "Cheers,", "Ann", ANN]])
    old = dice.choice([message.get_content(), "\n".join(some_order_file(dice, "old"))])
    heading = dice.choice([*HEADINGS.values(), *SHAPELESS.values(), "--- Forwarded message ---"])
    pieces = ["\n".join(own), f"{heading}\n{quoted(old, dice.choice([*MARKS, '', '']))}"]
    text = "\n\n".join(dice.choice([pieces, pieces, pieces[:1], pieces[::-1]]))
    wrapped = [
        textwrap.wrap(line, dice.choice([66, 76]), drop_whitespace=False)
        for line in text.split("\n")
    ]
    plain = part("\n".join("\n".join(lines) for lines in wrapped))
    flowed = part("\n".join("\n".join(lines) for lines in wrapped), "text/plain; format=flowed")
    markup = part(
        "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n")), "text/html"
    )
    body = dice.choice([plain, flowed, markup, multipart("alternative", plain, markup)])
    extra = dice.choice(
        [None, None, part(f"{HEADING}\n{EAST}", name="a.txt"), enclosed(fresh(old))]
    )
    return fresh(
        multipart("mixed", body, extra) if extra else body,
        subject=dice.choice(["Re: a message", "Re: a message", "Fwd: Orders", HEADING]),
        headers=f"In-Reply-To: {message['Message-ID']}\n",
    )


@pytest.mark.parametrize("seed", range(3))
def test_nothing_private_reaches_another_player(desk, seed, monkeypatch):
    for limit in "MESSAGES", "MESSAGE_TOTAL", "ARTICLES":  # or the later mails would test nothing
        monkeypatch.setattr(limits, limit, 100_000)
    dice = Random(seed)
    desk.do(set_address, 2, BOB)
    desk.do(set_password, 2, "heron-ash-17")
    asking = "PLAYER 2 heron-ash-17\nMESSAGE 1\nShall we share the ford this year?\nEND MESSAGE"
    (message,) = (m for m in desk.answers(fresh(asking, sender=BOB)) if "a message" in m["Subject"])
    for number in range(40):
        taken = give("mail", "take", desk.folder, stdin=some_mail(dice, number, message))
        assert (taken.exit_code, "Reading it failed" in taken.output) == (0, False)
    desk.run()
    to_bob = [each for each in desk.sent() if BOB in each["To"]]
    passed = [each for each in to_bob if "a message" in each["Subject"]]
    assert len(passed) >= 3
    seen = [f"{each['Subject']} {each['From']} {each.get_content()}" for each in passed]
    seen += [f"{heading} {text}" for heading, text in desk.rows(PUBLISHED)]
    for text in seen:
        joined = "".join(text.partition("[Reference")[0].lower().replace("|", "").split())
        assert [secret for secret in SECRETS if secret in joined] == [], text
    paper = (desk.folder / "reports/turn-0001/player-2.xml").read_text("utf-8").lower()
    assert PASSWORD not in paper and ANN not in paper
