"""A restored game reads its mailbox again, and takes each mail for its own turn."""

import shutil

import pytest

from legends.service.admin.backups import backup, restore
from tests.mail.office import FRIDAYS, Office, orders_mail


def write(office, name, player=1):
    office.wait(hours=1)
    office.drop(orders_mail(player, f"NAME 100{player} {name}"))
    office.tick()
    office.wait(hours=1)


@pytest.fixture
def gone_on(office):
    """Two turns were run early, after a backup that holds player 1's first orders."""
    office.configure(FRIDAYS, maildir=str(office.maildir))
    write(office, "Draft")
    office.do(backup, office.folder.with_name("mine.zip"))
    write(office, "First")
    office.run()
    write(office, "Second")
    write(office, "Silent", player=2)
    office.run()
    write(office, "Slip")
    write(office, "Third")
    return office


def restored(office, file):
    twin = Office(office.folder.with_name("twin"))
    twin.now, twin.maildir = office.now, office.maildir
    restore(office.folder / file, twin.folder)
    twin.tick()
    return twin


def stored(office, player=1):
    return [(office.orders(player, turn) or ["-"])[0].split()[-1] for turn in (1, 2, 3)]


@pytest.mark.parametrize("database_is_lost", [False, True])
@pytest.mark.parametrize(
    "file", ["backups/auto-latest.zip", "backups/auto-before-turn-0001.zip", "../mine.zip"]
)
def test_each_mail_is_taken_for_its_own_turn(gone_on, file, database_is_lost):
    if database_is_lost:
        (gone_on.folder / "game.sqlite").write_bytes(b"junk" * 999)
    twin = restored(gone_on, file)
    assert stored(twin) == ["First", "Second", "Third"]
    assert stored(twin, 2) == ["-", "Silent", "-"]
    while twin.turn < 3:
        twin.run()
    assert twin.rows("SELECT name FROM forces WHERE id = 1001 ORDER BY since")[-1] == ("Third",)


def test_with_the_game_gone_no_mail_of_unknown_turn_replaces_orders(gone_on):
    shutil.rmtree(gone_on.folder)
    twin = restored(gone_on, gone_on.folder.with_name("mine.zip"))
    assert stored(twin) == ["Draft", "-", "-"]
    told = twin.rows("SELECT body FROM outbox WHERE body LIKE '%NOT stored%restored%'")
    assert len(told) == 4


def test_a_backup_from_before_a_turn_closes_that_turn_though_the_game_is_gone(gone_on):
    file = gone_on.folder.with_name("auto-before-turn-0002.zip")
    (gone_on.folder / "backups" / file.name).rename(file)
    shutil.rmtree(gone_on.folder)
    assert stored(restored(gone_on, file))[:2] == ["First", "Second"]
