"""The site works under any path, and games that share a server share nothing else."""

import re
from contextlib import closing
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import legends.web
from legends.records import GM
from legends.service.accounts.links import new_link
from legends.service.accounts.passwords import set_password
from legends.service.folder.settings import WebSettings
from legends.web.app import game_app
from legends.web.serving import Server
from tests.web.browsers import PASSWORD, Visits, at_rest, served
from tests.web.gm.paths import confirm, press, shows
from tests.web.small import small_game

WEB = Path(legends.web.__file__).parent
FROM_THE_ROOT = {
    "html": r"""=\s*["']/""",
    "css": r"""(url\(|@import)\s*["']?/""",
    "js": r"""["'`]/[\w$]|(href|src|action)\s*[:=]\s*["'`]/|(ask|request|fetch|assign)\(["'`]/""",
    "py": r"""request\.(full_)?path|redirect\(f?["']/""",
}


@pytest.mark.parametrize("kind", FROM_THE_ROOT)
def test_no_url_starts_from_the_root(kind):
    lines = [line for file in WEB.rglob(f"*.{kind}") for line in file.read_text().splitlines()]
    assert lines
    assert [line for line in lines if re.search(FROM_THE_ROOT[kind], line)] == []


@pytest.mark.parametrize(
    ("address", "origin", "path"),
    [
        ("https://Example.org:443/Games/north/", "https://example.org", "/Games/north"),
        ("http://north/north", "http://north", "/north"),
        ("http://[::1]:8000/", "http://[::1]:8000", ""),
    ],
)
def test_an_address_may_have_a_path(address, origin, path):
    web = WebSettings(address)
    assert (web.origin, web.path, web.url, list(web.misfits())) == (origin, path, origin + path, [])


def test_the_server_and_its_links_follow_the_path_of_the_address(browser, tmp_path):
    with small_game(tmp_path / "game") as game:
        (game.folder / "game.toml").write_text('[web]\naddress = "http://localhost/north"\n')
        vars(game).pop("settings", None)
        assert new_link(game, GM, "unused").startswith("http://localhost/north/link#")
        app = game_app(game)
        server = Server(app, "127.0.0.1", 0, path=game.settings.web.path)
        Thread(target=server.run, daemon=True).start()
        with closing(server), Visits(browser, app, server.address) as visit:
            visit(GM).wait_for_url("**/north/gm/")


def test_two_games_are_played_side_by_side_in_one_browser(browser, tmp_path):
    with small_game(tmp_path / "a") as a, small_game(tmp_path / "b") as b:
        set_password(a, 1, PASSWORD)
        both = DispatcherMiddleware(NotFound(), {"/a": game_app(a), "/b": game_app(b)})
        with served(both) as root, Visits(browser, None, f"{root}/a") as visit:
            page, failed = visit(), []
            page.on("response", lambda got: got.status >= 400 and failed.append(got.url))
            page.get_by_label("Player number").fill("1")
            page.get_by_label("Password").fill(PASSWORD)
            press(page, "Sign in")
            shows(page, "#side", "1001")
            page.locator("#text").fill("NAME 1001 Vanguard\n")
            press(page, "Send orders")
            shows(page, "#status", "1 order counts")
            at_rest(page)  # a draft saved after the sign-out would be refused
            press(page, "Sign out")
            page.get_by_label("Player number").wait_for()
            assert page.context.cookies() == []

            for game in a, b:
                page.goto(new_link(game, GM, f"{root}/{game.folder.name}"))
                press(page, "Sign in as the GM")
                expect(page.get_by_label("Your words")).to_have_value("")
                page.get_by_label("Your words").fill(f"For {game.folder.name}")
            assert sorted(each["path"] for each in page.context.cookies()) == ["/a/", "/b/"]
            press(page, "Sign out")
            page.get_by_label("Player number").wait_for()

            page.goto(f"{root}/a")
            expect(page.get_by_label("Your words")).to_have_value("For a")
            page.get_by_label("Run even if").check()
            confirm(page, "Run turn 1")
            shows(page, "#turn", "Ran turn 1: 1 order from 1 player")
            press(page, "Whole map", "link")
            shows(page, "#found", "Vanguard")
            assert (failed, b.present().turn) == ([], 0)
