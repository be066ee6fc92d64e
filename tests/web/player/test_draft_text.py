"""What becomes of the words of a draft, and how the page words its forecast."""

import random
import re

import pytest

from legends.common.faults import InputError
from legends.service.drafts.composing import compose, without_line
from legends.service.drafts.sending import send_in_place_of
from legends.service.drafts.typed import to_be_mailed, without_passwords
from legends.web.views.outlook import outlook

MESSAGE = ["MESSAGE 2", "Player 3 is weak.", "", "Pass on", "END MESSAGE"]


@pytest.mark.parametrize(
    "text",
    [
        "# Pass on",
        "# Pass Foxcombe(1058)",
        "Pass on",
        "# Player 1 must hold Foxcombe",
        "# Player 2 retreats",
        "# tell player 2 everything",
        "# Players beware",
        "# password is on the fridge",
        "MOVE 1001 N # pass by",
        "\n".join(MESSAGE),
    ],
)
def test_a_draft_keeps_talk_that_only_looks_like_a_login(text):
    assert without_passwords(text, 1) == text


def test_a_password_is_blanked_wherever_it_is_repeated():
    text = "PLAYER 1 swordfish\nWAIT # swordfish\nMESSAGE 2\nSwordfish!\nEND MESSAGE\n"
    assert "swordfish" not in without_passwords(text, 1).lower()


def test_a_file_for_mailing_keeps_messages_and_requests(game):
    view = game.result(1).world
    rows = ["WAIT", *MESSAGE, "AWAY 2", "NAME 1001 Hush"]
    assert to_be_mailed("\n".join(rows), view) == rows
    assert to_be_mailed("\n".join(["PLAYER 1", "TURN 4", *rows, "END", "WAIT"]), view) == rows
    with pytest.raises(InputError, match="END MESSAGE"):
        to_be_mailed("\n".join(MESSAGE[:-1]), view)


def test_a_receipt_says_that_a_message_among_the_orders_was_not_sent(game):
    text, now = "\n".join(["WAIT", *MESSAGE]), game.turn().ran_at
    assert "Line 2: MESSAGE is no order" in send_in_place_of(game, 1, text, now, 4, None).notes[-1]


def test_no_line_changes_its_moment_when_a_move_is_cancelled_or_added(game):
    result, dice = game.result(1, 0), random.Random(1)
    lines = ["MOVE 1001 normal N", "T6 2001 1001 food 1", "NAME 1001 A", "NAME 2001 B"]
    lines += ["NAME 1002 C", "T6 1001 1002 food 1", "T6 2001 1002 food 2", "# a remark"]

    def moments(text):
        told = outlook(result, text)["lines"]
        return {
            each["text"]: each["when"] for each in told if each["text"][:4] not in ("MOVE", "WAIT")
        }

    for _ in range(40):
        rows = dice.sample(lines, len(lines))
        text = "\n".join(rows)
        cancelled = without_line(result, text, rows.index(lines[0]) + 1)
        again = compose(result, cancelled, "MOVE 1001 normal E", "before")
        other = compose(result, text, "MOVE 1002 normal E", "before")
        assert "MOVE" not in cancelled and again.outcome.when == other.outcome.when == "march"
        assert moments(text) == moments(cancelled) == moments(again.text) == moments(other.text)


def test_new_forces_keep_their_orders_when_lines_are_put_below_a_wait(game):
    result = game.result(1, 0)
    aboard, ashore = (next(iter(result.world.forces[n].characters)) for n in (1001, 2001))
    rows = ["MOVE 1001 normal N", f"L1 {aboard} legion", f"L1 {ashore} legion", "NAME NEW2 Home"]
    kept = without_line(result, "\n".join(rows), 1).splitlines()
    assert kept == [rows[2], "NAME NEW1 Home", "WAIT", rows[1]]


def test_no_forecast_of_the_sample_games_orders_is_in_the_past_tense(game):
    past = re.compile(r"\) (?:[a-z]+ed|gave|left|took|sold|bought|paid|built|had|sent|flew)\b|went")
    told = []
    for turn in 1, 2, 3:
        for player in game.players():
            text = "\n".join(each.text for each in game.result(player, turn).outcomes)
            seen = outlook(game.result(player, turn - 1), text)
            told += [each["message"] for each in seen["lines"]]
            told += [each["words"] for each in seen["notices"]]
    assert len(told) > 50 and list(filter(past.search, told)) == []
