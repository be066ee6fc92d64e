import pytest

from legends.service.accounts import passwords
from legends.service.admin.new_game import drawn_world, new_game
from tests.faults.desk import INPUTS, Desk
from tests.mail.conftest import quick_fingerprints
from tests.mail.mails import PASSWORD
from tests.mail.office import START

__all__ = ["quick_fingerprints"]


@pytest.fixture(scope="session")
def avalon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults") / "game"
    new_game(folder, *drawn_world(INPUTS / "world.xml", None, None), now=START)
    desk = Desk(folder)
    desk.do(passwords.set_password, 1, PASSWORD)
    desk.submit("PLAYER 1\nNAME 2001 Kept\n")
    return desk


@pytest.fixture
def desk(avalon, tmp_path):
    """Player 1 has a password, and the order `NAME 2001 Kept` stored."""
    return Desk(avalon.copy(tmp_path / "game").folder)
