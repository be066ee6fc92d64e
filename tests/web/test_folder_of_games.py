"""One server for a folder of games."""

import shutil
from base64 import b64encode
from datetime import timedelta
from time import sleep

import psutil
import pytest

from legends.records import GM
from legends.service.accounts.links import new_token
from legends.service.delivery.sending import note_outage
from legends.service.folder.games_folder import GamesFolder
from legends.service.turns import running
from legends.web import sites
from legends.web.app import game_app
from legends.web.folder_app import folder_app
from tests.cli.table import legends
from tests.mail.conftest import mail_games  # noqa: F401
from tests.mail.office import FRIDAYS, PASSWORDS, START
from tests.web.small import client

ME = {"Authorization": f"Basic {b64encode(f'1:{PASSWORDS[1]}'.encode()).decode()}"}


@pytest.fixture
def games(mail_games, tmp_path):  # noqa: F811
    return {name: mail_games["going"].copy(tmp_path / name) for name in ("north", "south")}


@pytest.fixture
def app(games, tmp_path):
    return folder_app(GamesFolder(tmp_path))


def orders(app, name, text=None):
    method = "PUT" if text else "GET"
    return app.test_client().open(f"/{name}/api/orders", method=method, data=text, headers=ME)


def test_each_game_is_served_under_its_name_and_holds_no_file_open(app, games, tmp_path):
    assert orders(app, "north", "NAME 1001 Reds").status_code == 200
    assert (games["north"].orders(), games["south"].orders()) == (["NAME 1001 Reds"], None)
    assert client(app).get("/north").headers["Location"].endswith("/north/")
    assert 'href="/north/static/' in client(app).get("/north/").text
    assert not [each for each in psutil.Process().open_files() if str(tmp_path) in each.path]


@pytest.mark.parametrize("name", ["west", "..", "%2e%2e", "north%00", "x" * 5000, "archive/north"])
def test_no_other_name_reaches_a_game(app, games, tmp_path, name):
    games["north"].copy(tmp_path / "archive" / "north")
    assert orders(app, name).status_code == 404


def test_games_come_go_and_change_places_while_it_runs(app, games, tmp_path):
    orders(app, "north", "NAME 1001 Reds")
    assert orders(app, "south").text == ""
    (tmp_path / "south").rename(tmp_path / "east")
    assert (orders(app, "south").status_code, orders(app, "east").status_code) == (404, 200)
    (tmp_path / "north").rename(tmp_path / "south")
    assert orders(app, "south").text == "NAME 1001 Reds\n"


def test_an_idle_game_is_let_go(app, monkeypatch):
    def site(name):
        with app.extensions["sites"].opened(name) as found:
            return found

    first = site("north")
    assert site("north") is first
    later = sites.monotonic() + sites.IDLE_SECONDS
    monkeypatch.setattr(sites, "monotonic", lambda: later)
    site("south")
    assert site("north") is not first


def test_those_who_wait_for_one_game_leave_room_for_another(app, monkeypatch):
    monkeypatch.setattr(sites, "AT_ONCE", 1)
    with app.extensions["sites"].opened("north"):
        assert (orders(app, "north").status_code, orders(app, "south").status_code) == (503, 200)


@pytest.mark.parametrize("file", ["game.toml", "game.sqlite"])
def test_a_faulty_game_stops_no_other_and_is_served_once_mended(app, tmp_path, file):
    (tmp_path / "north" / file).write_text("not what it should be " * 50)
    refused = orders(app, "north", "WAIT")
    assert refused.status_code == 503 and str(tmp_path) not in refused.text
    assert orders(app, "south").status_code == 200
    assert client(app).get("/health").status_code == 503
    said = legends("status", tmp_path, status=3)
    assert "== south ==\nAvalon, after turn 0" in said and "north could not be read" in said
    shutil.copy(tmp_path / "south" / file, tmp_path / "north")
    assert orders(app, "north").status_code == client(app).get("/health").status_code == 200


def test_the_folders_settings_are_read_again_and_stay_behind(app, games, tmp_path):
    def address():
        with app.extensions["sites"].opened("north") as site:
            return site.game.settings.web.url

    assert address() is None
    (tmp_path / "club.toml").write_text('[web]\naddress = "https://example.org/games/"')
    assert address() == "https://example.org/games/north"
    assert "https://example.org/games/north/link#" in legends("link", tmp_path / "north", 1)
    alone = games["north"].copy(tmp_path / "elsewhere" / "north")
    assert alone.do(lambda game: game.settings.web.url) is None


def test_the_gms_turn_is_run_in_another_process(app, games, monkeypatch):
    monkeypatch.setattr(running, "resolve", None)
    gm = client(app)
    gm.post("/north/link/use", data={"token": games["north"].do(new_token, GM)})
    assert gm.post("/north/gm/run", data={"turn": 1, "force": "on"}).status_code == 200
    with app.extensions["sites"].opened("north") as site:
        job = site.jobs.current()
    while job.running:
        assert orders(app, "south").status_code in (200, 429)
        sleep(0.2)
    assert job.words[0].startswith("Ran turn 1") and job.doing != "Starting"
    assert (games["north"].turn, games["south"].turn) == (1, 0)


def test_health_and_status_tell_of_a_backup_that_tick_could_not_copy(app, tmp_path):
    assert legends("tick", tmp_path) == ""
    (tmp_path / "club.toml").write_text('[backup]\nfolder = "../no-such-disk"')
    legends("tick", tmp_path, status=3)
    answer = client(app).get("/health")
    assert (answer.status_code, answer.text) == (503, "Backups are failing.\n")
    assert "no-such-disk" in legends("status", tmp_path)


def test_health_tells_of_trouble_and_of_nothing_else(app, games):
    def health(path="/health"):
        answer = client(app).get(path)
        return answer.status_code, answer.text

    assert health() == (200, "All is well.\n")
    games["north"].do(note_outage, "fetch", START, "imap.example.org refused the password")
    assert health() == health("/north/health") == (503, "Mail is failing.\n")
    assert health("/south/health")[0] == 200
    games["south"].configure(FRIDAYS)
    games["south"].now = START + timedelta(hours=1)
    games["south"].tick()
    assert health() == (503, "A turn is overdue.\nMail is failing.\n")
    alone = games["south"].do(lambda game: client(game_app(game)).get("/health"))
    assert (alone.status_code, alone.text) == (503, "A turn is overdue.\n")
