import os
from datetime import UTC, datetime, timedelta

import pytest

from legends.language.sections import Line
from legends.service.game import open_game
from legends.service.orders.submitting import Origin, submit


def test_a_receipt_forecasts_the_orders_and_status_counts_their_faults(table):
    receipt = table("submit", table.orders() / "2.txt")
    assert table.sql("SELECT player, turn FROM submissions") == [(2, 1)]
    assert "(player 2): 2 lines stored" in receipt and "turn 1 of Avalon" in receipt
    assert 'no order "FROB"' in receipt
    status = table("status")
    assert "1 of 3 players" in status and "for turn 1" in status
    assert "2 lines, 1 fault" in status


def test_later_orders_replace_earlier_ones_and_every_version_is_kept(table):
    table("submit", table.file("a.txt", "PLAYER 1\nMOVE 1001 1 E\nNAME 5 Iseult"))
    receipt = table("submit", table.file("b.txt", "PLAYER 1\nMOVE 1001 1 S"))
    assert "2 lines with 1" in receipt
    table("run")
    assert table.place(1001) == (1, 2)
    assert ["Iseult" in text for (text,) in table.sql("SELECT text FROM order_files")] == [1, 0]


def test_arrival_decides_which_version_stands_but_the_gm_has_the_last_word(table):
    def mail(direction, days):
        lines, when = [Line(2, f"MOVE 1001 1 {direction}")], datetime.now(UTC) + timedelta(days)
        with open_game(table.game) as game:
            return submit(game, Origin("m", "mail", ""), {1: lines}, arrived=when)[1]

    assert mail("E", 2).stands
    older = mail("S", 1)
    assert not older.stands
    assert older.rival.lines == [Line(2, "MOVE 1001 1 E")]
    table("run")
    assert table.place(1001) == (2, 1)
    mail("E", 2)
    table.play({1: "MOVE 1001 1 W"})
    assert table.place(1001) == (1, 1)
    table("verify")


@pytest.mark.parametrize("line", ["PLAYER 1 hunter2", "PLAYER 1\nPLAYR 1 hunter2"])
def test_no_password_is_kept_or_printed(table, line):
    said = table("submit", table.file("a.txt", f"{line}\nMOVE 1001 1 E\n")) + table("run")
    assert "hunter2" not in said
    assert not [p for p in table.game.rglob("*") if p.is_file() and b"hunter2" in p.read_bytes()]
    assert table.place(1001) == (2, 1)


@pytest.mark.parametrize("command", ["submit", "run"])
def test_every_faulty_file_is_listed_and_nothing_is_stored(table, command):
    folder, before = table.orders(), table.dump()
    faulty = {
        "stranger.txt": "PLAYER 9\nWAIT",
        "nameless.txt": "MOVE 1001 1 E",
        "late/turn.txt": "PLAYER 1\nTURN 7",
        "game.txt": "GAME Lyonesse\nPLAYER 2",
        "again.txt": "PLAYER 3\nWAIT",
        "word.docx": b"PK\x03\x04",
        "huge.txt": "PLAYER 1\n" + "#" * 2**20,
    }
    paths = [table.file(f"orders/{name}", content) for name, content in faulty.items()]
    (folder / "gone.txt").symlink_to("nowhere")
    os.mkfifo(folder / "pipe")
    said = table(command, *(["--orders"] if command == "run" else []), folder, status=2)
    assert not [p for p in [*paths, folder / "gone.txt", folder / "pipe"] if str(p) not in said]
    assert table.dump() == before


def test_hidden_files_and_editors_backups_are_skipped(table):
    folder = table.orders()
    for name in ".1.txt.swp", "1.txt~", "#1.txt#", "1.bak", "~$1.txt", ".git/x", "Thumbs.db":
        table.file(f"orders/{name}", "PLAYER 1\nMOVE 1001 1 S")
    (folder / "loop").symlink_to(folder)
    assert "Skipped" in table("submit", folder / "1.txt~", status=2)
    table("run", "--orders", folder)
    assert table.place(1001) == (2, 1)


def test_one_file_may_hold_several_players(table):
    table("submit", table.file("all.txt", "PLAYER 1\nMOVE 1001 1 E\nPLAYER 2\nMOVE 1002 1 N"))
    table("run")
    assert (table.place(1001), table.place(1002)) == ((2, 1), (1, 2))


def test_a_request_is_no_order_and_replaces_none(table):
    table("submit", table.orders())
    said = table("submit", table.file("a", "PLAYER 1\nRESEND"), status=2)
    assert "line 2: RESEND" in said and "only by mail" in said
    table("run")
    assert table.place(1001) == (2, 1)


def test_players_text_stays_text(table):
    name = "'); DROP TABLE forces <&> Ωж"
    table("submit", table.file("o\udcff.txt", f'PLAYER 1\nNAME 1001 "{name}"'))
    table("run")
    assert table.find("//force[@id=1001]/@name") == [name]
