from functools import cache

import pytest

from legends.mail.reading import mime
from legends.service.accounts import passwords
from legends.service.admin.new_game import drawn_world, new_game
from tests.mail.mails import PASSWORD, SAMPLES
from tests.mail.office import PASSWORDS, START, WORLD, Office
from tests.mail.servers import Authority, imap_server, smtp_server


@pytest.fixture(autouse=True)
def quick_fingerprints(monkeypatch):
    monkeypatch.setattr(mime, "_FINGERPRINT_COST", 16)


def _made(folder, world, known):
    new_game(folder, *drawn_world(world, None, None), now=START)
    office = Office(folder)
    for player, password in known.items():
        office.do(passwords.set_password, player, password)
    if known:
        office.sent()
    return office


@pytest.fixture(scope="session")
def mail_games(tmp_path_factory):
    return _mail_games(tmp_path_factory.getbasetemp() / "mail-games")


@cache  # each conftest.py that imports the fixture has one of its own
def _mail_games(root):
    root.mkdir()
    (root / "world.xml").write_text(WORLD)
    return {
        "fresh": _made(root / "fresh", root / "world.xml", {}),
        "going": _made(root / "going", root / "world.xml", PASSWORDS),
        "samples": _made(root / "samples", SAMPLES / "world.xml", {1: PASSWORD}),
    }


@pytest.fixture
def fresh(mail_games, tmp_path):
    """Three players, to whom nothing has been sent."""
    return mail_games["fresh"].copy(tmp_path / "game")


@pytest.fixture
def office(mail_games, tmp_path):
    """Three players who have their passwords and first reports."""
    return mail_games["going"].copy(tmp_path / "game")


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
def postman(authority):
    with smtp_server(authority) as server:
        yield server


@pytest.fixture
def dovecot(authority):
    with imap_server(authority) as server:
        yield server
