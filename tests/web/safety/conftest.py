import shutil

import pytest

from legends.service.accounts.passwords import set_password
from legends.service.game import open_game
from tests.web.browsers import PASSWORD
from tests.web.small import small_game


@pytest.fixture(scope="session")
def small_once(tmp_path_factory):
    with small_game(tmp_path_factory.mktemp("safety") / "game") as game:
        set_password(game, 1, PASSWORD)
    return game.folder


@pytest.fixture
def game(small_once, tmp_path):
    """Three players who cannot see each other. Player 1 has a password."""
    with open_game(shutil.copytree(small_once, tmp_path / "game")) as game:
        yield game
