"""An older export, an undo or a revert discards nothing that the GM did not ask it to."""

import tomllib

import pytest

from tests.cli.table import WORLD, Table, legends, pdf_text

FOOD = 'kind="food" count="10"'


def changed(table, text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return table.file("changed", text)


def movement(table):
    return tomllib.loads(table("export", "--rules"))["movement"]


def names(table):
    return table.find("//force[@id < 1004]/@name")


@pytest.mark.parametrize("changed_before", [False, True])
def test_an_older_export_changes_only_what_the_gm_changed_in_it(played, changed_before):
    if changed_before:
        played.edit("Farby", "Nearby")
    older = played("export")
    played("player add", "Gus", "--email", "gus@example.org")
    played("player drop", 2, "--heir", 1)
    played.edit(FOOD, 'kind="food" count="12"')
    played.edit("<row>.f.......f..", "<row>.f.......ff.")
    file = changed(played, older, ("Grey Band", "Ash Band"), ("<row>.f.", "<row>ff."))
    said = played("edit", "--world", file)
    assert "Recorded 2 changes" in said
    assert "Gus" in said.partition("which stand")[2]
    assert played.find("//player/@name") == ["Saltmarch", "Mistwood", "Gus"]
    assert played.find("//force[@id=1001]/@name | //force[@id=1001]/item/@count") == [
        "Ash Band",
        "12",
    ]
    assert played.find("//force[@id=1002]/@owner") == ["1"]
    assert played.find("/world/map/row/text()")[1] == "ff.......ff."


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (FOOD, 'kind="food" count="14"', "items food was 12, and is now 14"),
        ('name="Ironhold"', 'name="Steelhold"', "Player 2"),
        ('owner="3" name="Far Band"', 'owner="2" name="Far Band"', "owner"),
        ("<force ", '<player id="4" name="Hal"/><force ', "Hal"),
    ],
)
def test_a_clash_is_named_and_nothing_is_stored(played, old, new, named):
    older = played("export")
    played.edit(FOOD, 'kind="food" count="12"')
    played("player add", "Gus")
    played("player drop", 2)
    before = played.dump()
    said = played("edit", "--world", changed(played, older, (old, new)), status=2)
    assert "clashes" in said
    assert named in said
    assert played.dump() == before


def test_a_fresh_export_can_remove_a_newcomer(played):
    played("player add", "Gus")
    played.edit('<player id="4" name="Gus"/>', "")
    assert played.find("//player/@id") == ["1", "2", "3"]


def test_an_export_from_before_a_rerun_does_not_bring_its_outcome_back(played):
    older = played("export")
    played("undo")
    played.play({1: "MOVE 1001 1 S"})
    played("edit", "--world", changed(played, older, ("Grey Band", "Ash Band")))
    assert (played.place(1001), names(played)[0]) == ((1, 2), "Ash Band")


def test_an_older_export_of_the_rules_changes_only_what_the_gm_changed_in_it(table):
    older = table("export", "--rules")
    table("edit", "--rules", table.file("a.toml", "[movement]\nstraight = 4"))
    table.play()
    assert "unchanged" in table("edit", "--rules", changed(table, older), status=2)
    clash = changed(table, older, ("straight = 5", "straight = 3"))
    assert "straight was 4, and is now 3" in table("edit", "--rules", clash, status=2)
    table("edit", "--rules", changed(table, older, ("diagonal = 7", "diagonal = 6")))
    assert (movement(table)["straight"], movement(table)["diagonal"]) == (4, 6)
    table("edit", "--rules", table.file("whole.toml", older.partition("\n")[2]))
    assert table("export", "--rules") == older


def test_a_dry_run_shows_the_changes_and_stores_nothing(played):
    before, file = played.dump(), changed(played, played("export"), (FOOD, 'kind="food" count="3"'))
    said = played("edit", "--world", file, "--dry-run")
    assert played.dump() == before
    assert "nothing was stored" in said
    assert said.splitlines()[:-1] == played("edit", "--world", file).splitlines()[:-1]


def test_revert_takes_back_edits_and_keeps_the_players(played):
    older = played("export")
    played.edit(FOOD, 'kind="food" count="3"')
    played("player add", "Gus")
    played("edit", "--rules", played.file("a.toml", "[movement]\nstraight = 4"))
    assert "--revert" in played("edit", "--world", changed(played, older), status=2)
    played("edit", "--revert")
    assert played.find("//force[@id=1001]/item/@count") == ["10"]
    assert played.find("//player[@id=4]/@name") == ["Gus"]
    assert movement(played)["straight"] == 5
    assert not played.find("//tiding")
    assert "Nothing differs" in played("edit", "--revert")


def test_undo_keeps_the_edits_that_fit_and_names_the_others(table):
    table.edit("Grey Band", "Early Band")
    table.play()
    table.edit("Red Band", "Late Band")
    table.edit('name="Early Band" x="2"', 'name="Early Band" x="7"')
    table.edit("<row>.f.", "<row>ff.")
    table.edit("</world>", '<force id="5000" kind="location" owner="1" x="4" y="1"/></world>')
    table("edit", "--rules", table.file("rules.toml", "[movement]\nstraight = 4"))
    kept, lost = table("undo").split("went with the turn")
    assert "Late Band" in kept
    assert "place was 2,1, and is now 7,1" in lost
    assert "Late Band" not in lost
    assert (names(table)[:2], table.place(1001)) == (["Early Band", "Late Band"], (1, 1))
    assert table.find("/world/map/row/text()")[1].startswith("ff.")
    assert (table.place(5000), movement(table)["straight"]) == ((4, 1), 4)
    table("run")
    assert "was moved" not in pdf_text(table.report(1, "player-1.pdf"))
    table("verify")


@pytest.mark.parametrize("joined", [False, True])
def test_undo_makes_no_edit_again_that_was_taken_back(played, joined):
    played("edit", "--move", 1001, "7,1", "--take", 1001, "food", 4)
    if joined:
        played("player add", "Gus")
    played("edit", "--revert")
    played.edit("Farby", "Nearby")
    said = played("undo")
    assert "Nearby" in said and "went with the turn" not in said
    assert not played.find("//tiding")
    assert played.find("//force[@id=1001]/item/@count") == ["10"]


def test_undo_keeps_only_the_words_of_an_edit_that_was_taken_back(played):
    played("edit", "--move", 1001, "7,1", "--take", 1001, "food", 4)
    played("edit", "--revert", "--tell", "My mistake")
    assert "went with the turn" not in played("undo")
    assert played.find("//force[@id=1001]/item/@count") == ["10"]
    played("run")
    told = played.report(1, "player-1.xml").read_text("utf-8")
    assert "My mistake" in told and "4 food" not in told


def test_undo_lists_the_edits_that_went_and_not_what_players_were_to_hear_of_them(played):
    played("edit", "--move", 1001, "7,1", "--take", 1001, "food", 4)
    played("edit", "--move", 1001, "8,1")
    lost = played("undo").partition("went with the turn")[2]
    assert "8,1" in lost and "notices" not in lost


def test_an_edit_outlives_two_undos_and_tells_its_loss_once(played):
    played.play()
    played.edit(FOOD, 'kind="food" count="3"')
    played("undo")
    played("undo")
    assert played.find("//force[@id=1001]/item/@count") == ["3"]
    assert len(played.find("//tiding")) == 1


def test_an_edit_that_is_kept_brings_along_no_sight_of_the_undone_turn(table):
    known = table.find("//atlas/known/@seen")
    table.play()
    table.edit("Farby", "Nearby")
    table("undo")
    assert table.find("//atlas/known/@seen") == known


def test_an_undo_that_names_its_turn_can_be_repeated(played):
    played.play()
    played("undo", "--turn", 2)
    assert "The last turn is 1" in played("undo", "--turn", 2, status=2)
    assert played.turn == 1


def test_the_last_turn_s_exports_take_back_the_edits_and_keep_the_players(played):
    played.edit(FOOD, 'kind="food" count="3"')
    played("edit", "--rules", played.file("a.toml", "[movement]\nstraight = 4"))
    played("player add", "Gus")
    played("edit", "--world", played.file("w.xml", played("export", "--turn", 1)))
    assert played.find("//force[@id=1001]/item/@count | //player[@id=4]/@name") == ["Gus", "10"]
    assert movement(played)["straight"] == 4
    played("edit", "--rules", played.file("r.toml", played("export", "--turn", 1, "--rules")))
    assert movement(played)["straight"] == 5


def test_an_export_of_a_copy_removes_no_one_who_joined_the_game_itself(played):
    copy = played.copy(played.root / "copy")
    copy.edit("Grey Band", "Ash Band")
    played("player add", "Gus")
    played("edit", "--world", played.file("tried.xml", copy("export")))
    assert (played.find("//player[@id=4]/@name"), names(played)[0]) == (["Gus"], "Ash Band")


@pytest.mark.parametrize("seed", ["1066", "424242"])
def test_an_edit_takes_a_seed_from_an_export_but_not_from_a_written_world(tmp_path, seed):
    world = WORLD.replace("987654321", seed)
    table = Table.new(tmp_path, world=world)
    secret = table.find("/world/@seed")
    said = table("edit", "--world", changed(table, world, ("Grey Band", "Ash Band")))
    assert "seed is not used" in said
    assert (table.find("/world/@seed"), names(table)[0]) == (secret, "Ash Band")
    table.edit(f'seed="{secret[0]}"', 'seed="7"')
    assert table.find("/world/@seed") == ["7"]
    assert "seed is not used" in table.edit('seed="7"', 'seed="1066"')
    assert table.find("/world/@seed") == ["7"]


def test_a_row_added_in_an_older_export_is_kept_unless_the_terrain_has_changed(played):
    older = played("export")
    last = older.rindex("</row>")
    larger = changed(played, f"{older[:last]}</row><row>{'.' * 12}{older[last:]}")
    played.edit("<row>.f.", "<row>ff.")
    assert "clashes" in played("edit", "--world", larger, status=2)
    played("edit", "--revert")
    played("player add", "Gus")
    played("edit", "--world", larger)
    assert len(played.find("/world/map/row | //player[@name='Gus']")) == 5


def test_two_rows_added_in_one_place_clash(played):
    older = played("export")
    last = older.rindex("</row>")
    one, other = (f"{older[:last]}</row><row>{each * 12}{older[last:]}" for each in "fm")
    played("edit", "--world", changed(played, one))
    assert "clashes" in played("edit", "--world", changed(played, other), status=2)


def test_a_restore_brings_back_no_password_that_the_gm_has_ended(played):
    fresh = played("player password", 1).strip()
    legends("restore", played.game / "backups/auto-latest.zip", played.root / "again/game")
    assert Table(played.root / "again").opens(1, fresh)
