import shutil

import pytest

from legends.service.accounts.passwords import set_password
from legends.service.admin.new_game import new_demo
from legends.service.game import open_game
from legends.web.app import game_app
from tests.web.browsers import PASSWORD, Visits, chromium, served


@pytest.fixture(scope="session")
def demo_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "demo"
    new_demo(folder)
    with open_game(folder) as game:
        set_password(game, 1, PASSWORD)
    return folder


@pytest.fixture
def game(demo_once, tmp_path):
    """The sample game after its three turns. Player 1 has a password."""
    with open_game(shutil.copytree(demo_once, tmp_path / "demo")) as game:
        yield game


@pytest.fixture
def app(game):
    return game_app(game)


@pytest.fixture
def address(app):
    """A real server on loopback."""
    with served(app) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other event loop can."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, app, address):
    """`visit(who)` gives a page that is signed in. Any error in a script fails the test."""
    with Visits(browser, app, address) as visits:
        yield visits
