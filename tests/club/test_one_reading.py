"""Every door reads an order text alike, and no words of a message run as orders."""

import pytest

import legends
from legends.service.game import open_game
from legends.web.app import game_app
from tests.club.reading import said
from tests.mail.office import PASSWORDS, WORLD, orders_mail
from tests.mail.test_commands import give

EAST, NAME = "MOVE 1001 1 E", "NAME 1001 Terns"


def put(office, text):
    with open_game(office.folder) as game:
        return game_app(game).test_client().put("/api/orders", data=text, auth=("1", PASSWORDS[1]))


def played(tmp_path, *texts):
    (tmp_path / "world.xml").write_text(WORLD)
    orders = []
    for text in texts:
        (tmp_path / "1.txt").write_text(f"PLAYER 1\n{text}")
        orders.append(legends.read_orders(tmp_path / "1.txt"))
    world = legends.resolve(legends.read_world(tmp_path / "world.xml"), *orders)
    return legends.take_view(world, 1).decode()


@pytest.mark.parametrize(
    "opening",
    [
        "MESSAGE 2",
        "Message to 2:\nI would do this:",
        "MESSAGE TO THORNE",
        "PRESS The Fall of Dun\nThe order that lost it was",
        "RUMOUR They say that he wrote",
        "ADD MEN, THEN MOVE 1001 ON",
    ],
)
def test_what_may_be_a_messages_words_is_refused_by_every_door(office, tmp_path, opening):
    text = f"{opening}\nthis:\n{EAST}"
    with pytest.raises(legends.LegendsError, match="line 2"):
        played(tmp_path, text)
    file, result = tmp_path / "1.txt", office.folder / "reports/turn-0000/player-1.xml"
    checked, submitted = (
        give("check", file, "--result", result),
        give("submit", office.folder, file),
    )
    assert (checked.exit_code, submitted.exit_code) == (2, 2)
    assert checked.output == submitted.output
    assert put(office, text).status_code == 400
    assert "NOT stored" in said(*office.answers(orders_mail(1, text)))
    assert office.orders() is None


def test_a_closed_message_runs_nothing(office, tmp_path):
    text = f"MESSAGE 2\n{EAST}\nEND MESSAGE\n{NAME}"
    result = played(tmp_path, text)
    assert NAME in result and EAST not in result
    assert (put(office, text).status_code, office.orders()) == (200, [NAME])


def test_a_request_alone_replaces_no_orders_and_add_adds(office, tmp_path):
    texts = EAST, "MUTE 2", f"ADD\n{NAME}"
    result = played(tmp_path, *texts)
    assert EAST in result and NAME in result
    for text in texts:
        assert put(office, text).status_code == 200
    assert office.orders() == [EAST, NAME]


def test_only_the_last_word_on_a_player_is_done(office):
    words = put(office, "MUTE 2 3\nUNMUTE 2\n" * 100).text
    assert words.count("player 2") == words.count("player 3") == 1
    assert "Messages from player 2 will" in words and "No message from player 3" in words


def test_too_many_requests_are_refused_though_the_game_is_held(office, tmp_path):
    text = "MUTE 2\nUNMUTE 2\n" * 101
    (file := tmp_path / "1.txt").write_text(f"PLAYER 1\n{text}")
    with open_game(office.folder) as game, game.lock("test"):
        said = give("submit", game.folder, file).output
        assert "line 202:" in said and "limit of 200" in said


def test_a_long_text_on_the_web_is_refused_before_it_is_read(office):
    answer = put(office, f"{EAST}\nEND\n" + "Hello there\n" * 20_000)
    assert (answer.status_code, office.orders()) == (400, None)
    assert "line 20001:" in answer.text and "limit of 20,000 lines" in answer.text
