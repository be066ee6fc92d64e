import tomllib
from zipfile import ZipFile

import pytest

from legends.service.game import open_game
from tests.cli.table import ORDERS, WORLD, pdf_text


def test_undo_brings_back_the_world_and_keeps_both_turns_orders(played):
    start, end = played("export", "--turn", 0), played("export")
    played("submit", played.orders({1: "TURN 2\nMOVE 1001 1 S"}))
    assert "Orders from 3 players are kept" in played("undo")
    assert played("export") == start
    assert not played.report(1, "").exists()
    assert (played.game / "reports/undone/turn-0001-revision-0/gm.pdf").exists()
    assert "closed to mail" in played("status")
    assert "revision 1" in played("run", "--turn", 1)
    assert played("export") == end
    played("run", "--force")
    assert played.place(1001) == (2, 2)


def test_an_undone_turn_is_closed_to_mail_and_pauses_the_clock_until_it_is_run(played):
    def state():
        with open_game(played.game) as game:
            return game.is_paused(), game.is_closed_to_mail(game.present().turn + 1)

    assert state() == (False, False)
    played("undo")
    played("player set", 1, "--name", "Salt")
    assert state() == (True, True)
    played("run")
    assert state() == (False, False)


def test_a_mended_turn_is_marked_and_shows_the_gm_what_was_changed(played):
    played("undo")
    said = played.edit('kind="food" count="10"', 'kind="food" count="12"')
    assert "Grey Band (1001) gains 2 food, and has 12." in said
    played("submit", played.orders({3: "MOVE 1003 1 W"}))
    played("run", "--note", "Two rations were missing.")
    assert (played.place(1001), played.place(1003)) == ((2, 1), (11, 3))
    gm, rival = (pdf_text(played.report(1, name)) for name in ("gm.pdf", "player-3.pdf"))
    assert "gains 2 food, and has 12" in gm
    assert "revision 1" in rival
    assert "Two rations were missing." in rival
    assert "items food" not in rival
    played.play()
    assert "items food" not in pdf_text(played.report(2, "gm.pdf"))
    played("verify")


def test_turns_are_taken_back_one_by_one_to_the_start(played):
    played.play()
    end = played("export")
    played("undo")
    played("undo")
    assert "no turn to take back" in played("undo", status=2)
    played("run")
    played("run")
    assert played("export") == end


def test_rules_change_from_now_on_and_old_turns_keep_theirs(played):
    def straight(*options):
        return tomllib.loads(played("export", "--rules", *options))["movement"]["straight"]

    played("edit", "--rules", played.file("a.toml", "[movement]\nstraight = 4"))
    played("edit", "--rules", played.file("b.toml", "[movement]\ndiagonal = 6"))
    played.play(ORDERS)
    assert (straight(), straight("--turn", 1)) == (4, 5)
    assert b'cost="4.0"' in played.report(2, "player-1.xml").read_bytes()
    assert "movement straight was 5, and is now 4" in pdf_text(played.report(2, "gm.pdf"))
    played("verify")


def test_an_edit_that_is_faulty_stale_or_empty_changes_nothing(played):
    before, exported = played.dump(), played("export")
    letter = played.file("rules.toml", '[terrain.forest]\nletter = "F"')
    assert "would not fit" in played("edit", "--rules", letter, status=2)
    assert "at turn 0" in played("edit", "--world", played.file("a", WORLD), status=2)
    broken = played.file("b", exported.replace('"dwarf"', '"dwraf"'))
    assert "b, line" in played("edit", "--world", broken, status=2)
    assert "Nothing differs" in played("edit", "--world", played.file("c", exported))
    rules = played.file("d", played("export", "--rules"))
    assert "Nothing differs" in played("edit", "--rules", rules)
    assert played.dump() == before


def test_an_edit_neither_tells_the_seed_nor_frees_an_id(table):
    (next_id,) = table.sql("SELECT next_id FROM snapshots")
    said = table.edit("987654321", "5551212")
    assert "the seed was changed" in said
    assert "5551212" not in said
    lower = WORLD.replace('id="2001"', 'id="1500"').replace(' seed="987654321"', "")
    assert "is removed from" in table("edit", "--world", table.file("b", lower))
    assert table.sql("SELECT next_id, seed FROM snapshots")[-1] == (*next_id, "5551212")


def test_status_counts_faults_on_the_world_as_edited(table):
    table("submit", table.orders({1: "MOVE 1500 1 E"}))
    assert "1 line, 1 fault" in table("status")
    table.edit('id="1001"', 'id="1500"')
    assert "1 line, 0 faults" in table("status")


def test_verify_names_the_first_difference(played):
    assert "Replayed 1 turn, and found no fault" in played("verify")
    played.sql("UPDATE forces SET x = 7 WHERE id = 1002 AND x = 2")
    said = played("verify", status=1)
    assert "Turn 1 differs" in said
    assert "Force 1002 (Red Band): place was 7,3, and is now 2,3" in said


def test_verify_notices_goods_slipped_into_every_turn_alike(played):
    played.sql("UPDATE items SET count = 11")
    assert "Turn 1 differs" in played("verify", status=1)


def test_damage_is_told_in_words(played):
    played.sql("UPDATE turn_events SET packed = x'00'")
    assert "Turn 1 cannot be read" in played("verify", status=1)
    file = played.game / "game.sqlite"
    for data in file.read_bytes()[:9000], b"junk" * 999, b"":
        file.write_bytes(data)
        assert "legends restore" in played("run", "--force", status=2)
        assert file.read_bytes() == data


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        ("DROP TABLE forces", "damaged"),
        ("ALTER TABLE forces DROP COLUMN x", "no such column"),
        ("DELETE FROM turn_events", "a row is gone"),
        ("DELETE FROM map_rows", "Turn 1 cannot be replayed"),
        ("UPDATE turns SET undone = 1", "a turn is gone"),
        ("UPDATE turns SET undone = 1 WHERE turn = 1", "the last turn is gone"),
        ("UPDATE turns SET imprint = '[]'", "Turn 1 cannot be replayed"),
        ("UPDATE rule_sets SET toml = 'x'", "its rules cannot be read"),
        ("UPDATE forces SET kind = 'raft'", "Turn 1 cannot be replayed"),
        ("UPDATE characters SET race = 'newt'", "Turn 1 cannot be replayed"),
        ("UPDATE order_lines SET text = 'WAIT' WHERE player = 2", "player 2's line 2"),
        ("DELETE FROM order_lines WHERE player = 3", "player 3's line 2"),
    ],
)
def test_verify_finds_altered_rows_and_says_so_in_words(played, harm, words):
    played.sql(harm)
    assert words in played("verify", status=1)


def test_a_lost_file_of_the_game_is_named_with_its_cure(played):
    (played.game / "game.toml").unlink()
    assert "Unzip it from a backup" in played("status", status=2)
    with ZipFile(played.game / "backups" / "auto-before-turn-0001.zip") as backup:
        backup.extract("game.toml", played.game)
    played("status")
    played.file("game/game.toml", "")
    played("run", "--force")
    (played.game / "game.sqlite").unlink()
    assert "`legends restore`" in played("status", status=2)
