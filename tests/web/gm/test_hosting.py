"""The GM runs a folder of games from the browser."""

import re
from io import BytesIO

import pytest

from legends.service.admin.changing_settings import with_settings
from legends.service.club.automation import automated
from legends.service.folder.settings import new_settings_text
from legends.service.orders.submitting import stored_orders
from legends.service.turns.running import run_turn
from tests.web.club import UNHELD, Club, plays

FRIDAYS = {"deadline.weekday": "Friday", "deadline.time": "18:00", "deadline.zone": "Asia/Tokyo"}


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def upload(club, title, world=UNHELD, **more):
    form = {"title": title, "from": "upload", "world": (BytesIO(world.encode()), "../mine.xml")}
    return club.gm.post("/club/gm/new", data=form | more)


def test_a_game_is_started_with_its_deadline(club):
    assert upload(club, "Île d'Or", **FRIDAYS).json["go"] == "/ile-dor/gm/setup"
    with club.game("ile-dor") as game:
        assert game.present().name == "Île d'Or" and game.settings.deadline.zone == "Asia/Tokyo"
    form = {"title": "Ελλάς", "from": "scenario", "scenario": "drowned-bell"}
    assert club.gm.get(club.gm.post("/club/gm/new", data=form).json["go"]).status_code == 200


def test_a_faulty_start_makes_nothing(club):
    before = sorted(club.path.iterdir())
    assert upload(club, "Bad", "<world>\n<oops").text.startswith("world.xml, line 2")
    assert "already a game" in upload(club, "../North").text
    assert "server's own" in upload(club, "Club").text
    assert "time zone" in upload(club, "Bad", **FRIDAYS | {"deadline.zone": "Mars"}).text
    for form in {"from": "scenario", "scenario": "/"}, {"from": "generated", "players": "0"}:
        assert club.gm.post("/club/gm/new", data=form | {"title": "Bad"}).status_code == 400
    assert sorted(club.path.iterdir()) == before


def test_settings_keep_their_comments_and_take_no_command_or_file(club):
    file = club.path / "north" / "game.toml"
    comments = re.findall("#.*", file.read_text())
    barred = {"fallback_font": "x", "backup.command": "x", "mail.maildir": "x", "web.address": "x"}
    wanted = {"paper": "Letter", "club.ready": "true", "keep_backups": "0"}
    answer = club.gm.post("/north/gm/setup/settings", data=FRIDAYS | wanted | barred)
    assert "18:00 JST" in answer.text
    saved = file.read_text()
    assert re.findall("#.*", saved) == comments and '"x"' not in saved
    for bad in {"paper": 'A4"\nfallback_font = "x'}, {"keep_backups": "many"}:
        assert "Nothing is saved" in club.gm.post("/north/gm/setup/settings", data=bad).text
    assert file.read_text() == saved
    with club.game() as game:
        assert (game.settings.paper, game.settings.club.ready) == ("Letter", True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        'deadline = {weekday = "Monday", time = "9:00", zone = "UTC"} # mine\n',
        'deadline.weekday = "Monday"\ndeadline.time = "9:00"\ndeadline.zone = "UTC" # mine\n',
        '[deadline]\nweekday = "Monday" # mine\ntime = "9:00"\nzone = "UTC"\n',
        '[mail.smtp]\nhost = "h" # mine\n',
        new_settings_text(),
    ],
)
def test_a_deadline_is_set_and_ended_however_the_file_is_written(text):
    changed = with_settings(text, FRIDAYS | {"mail.gm": "gm@example.org", "paper": "Letter"})
    ended = with_settings(changed, FRIDAYS | {"deadline.weekday": ""})
    assert "Tokyo" in changed and "Tokyo" not in ended and "gm@example.org" in ended
    assert ended.count("mine") == text.count("mine")


def test_autoplayers_take_only_seats_that_are_still_empty(club):
    ann = club.newcomer("Ann")
    club.gm.post(
        "/north/gm/setup/fill", data={"seats": "1 2 3", "style": "trader", "level": "hard"}
    )
    with club.game() as game:
        assert {n: str(s) for n, s in automated(game).items()} == dict.fromkeys(
            (2, 3), "hard trader"
        )
    assert plays(ann) == 1


def test_orders_are_handed_in_for_one_player_and_once(club):
    route, adding = "/north/gm/player/2/orders", {"text": "ADD\nNAME 1002 Two", "key": "k"}
    assert "1 line stored" in club.gm.post(route, data={"text": "NAME 1002 One"}).text
    for _ in range(2):
        club.gm.post(route, data=adding)
    for text in "PLAYER 1\nNAME 1001 No", "TURN 9\nNAME 1002 No":
        assert "line 1" in club.gm.post(route, data={"text": text}).text
    with club.game() as game:
        assert [each.text[-3:] for each in stored_orders(game, 2).lines] == ["One", "Two"]
        assert stored_orders(game, 1) is None


def test_only_a_game_that_has_ended_is_archived(club):
    rules = (BytesIO(b"[campaign]\nlast_turn = 1\n"), "rules.toml")
    form = {"title": "Short", "from": "generated", "players": "2", "rules": rules}
    club.gm.post("/club/gm/new", data=form)
    ann = club.newcomer("Ann", "short")
    assert "has not ended" in club.gm.post("/club/gm/archive", data={"game": "short"}).text
    with club.game("short") as game:
        run_turn(game, force=True)
    assert "won" in ann.get("/").text
    assert club.gm.post("/club/gm/archive", data={"game": "short"}).status_code == 200
    assert "archived" in ann.get("/").text and ann.get("/short/").status_code == 404
    (club.path / "archive" / "short").rename(club.path / "short")
    assert plays(ann, "short") == 1
