"""Passwords, sessions and report files of earlier releases, after the upgrade."""

import hashlib
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

from legends.service.accounts import sessions
from legends.service.accounts.signing_in import admit
from legends.service.game import open_game
from tests.cli.table import legends

TOKEN = f"1-{'a' * 48}"


@pytest.fixture
def folder(tmp_path):
    with ZipFile(Path(__file__).with_name("replaced-1.1.0.zip")) as backup:
        backup.extractall(tmp_path)
    return tmp_path


def test_an_old_password_and_an_old_session_still_sign_in(folder):
    salt = bytes(range(240, 256))
    key = hashlib.scrypt(b"reed-oak", salt=salt, n=32, r=8, p=5, dklen=32)
    hashed = f"scrypt$32$8$5${salt.hex()}${key.hex()}"
    with closing(sqlite3.connect(folder / "game.sqlite")) as db, db:
        db.execute("UPDATE accounts SET password_hash = ? WHERE player = 1", (hashed,))
    stamp = hashlib.sha256(repr((1, hashed)).encode()).hexdigest()[:32]
    ticket = folder / "sessions" / f"session-1-{hashlib.sha256(TOKEN.encode()).hexdigest()}"
    ticket.parent.mkdir()
    ticket.write_text(json.dumps({"stamp": stamp, "expires": "2999-01-01T00:00:00Z"}))
    with open_game(folder) as game:
        assert admit(game, 1, "Reed-Oak")
        assert not any(admit(game, 1, wrong) for wrong in ("reed-ash", "", "\0\ud800", "a" * 9_000))
        assert sessions.holder(game, "session", TOKEN, datetime.now(UTC)) == 1


def test_a_former_holders_reports_go_at_the_upgrade_and_come_back_without_their_words(folder):
    files = [folder / f"reports/turn-0001/player-{player}.xml" for player in (1, 2, 3)]
    files[0].parent.mkdir(parents=True)
    for file in files:
        file.write_text("PRIVATE")
    legends("status", folder)
    assert [file.exists() for file in files] == [True, False, False]
    legends("report", folder)
    assert not any("PRIVATE" in file.read_text() for file in files[1:])
