from legends.service.edits.edit_notices import add_edit_notices
from tests.cli.table import pdf_text
from tests.story.tales import tale

CALM = {1: "MOVE 1001 1 E", 2: "MOVE 1002 1 E", 3: "MOVE 1003 1 N"}
FOOD = '<item kind="food" count="10"/>'


def reports(table, turn=1):
    table.play(CALM)
    return [pdf_text(table.report(turn, f"player-{player}.pdf")) for player in (1, 2, 3)]


def test_a_loss_is_told_once_though_the_gm_says_nothing(table):
    stale = table("export").replace(FOOD, FOOD.replace("10", "4"))
    assert "tells Saltmarch (player 1)" in table.edit(FOOD, FOOD.replace("10", "4"))
    table("edit", "--world", table.file("stale.xml", stale.replace("Farby", "Nearby")))
    first, second, _ = reports(table)
    assert "Grey Band (1001) lost 6 food." in first
    assert "All went as ordered" not in first
    assert "All went as ordered" in second
    assert "All went as ordered" in reports(table, 2)[0]
    table("verify")


def test_the_gms_words_reach_only_those_whom_the_edit_touches(table):
    edited = table.file("edited.xml", table("export").replace(FOOD, FOOD.replace("10", "40")))
    table("edit", "--world", edited, "--tell", "A <good> harvest & more.")
    said = "The GM says: A <good> harvest & more."
    assert [said in text for text in reports(table)] == [True, False, False]


def test_a_change_of_rules_touches_everyone(table):
    rules = table.file("rules.toml", "[movement]\ncharm_bonus = 6")
    table("edit", "--rules", rules, "--tell", "Charms are stronger.")
    assert all("Charms are stronger." in text for text in reports(table))


def test_a_character_taken_or_a_force_moved_is_told(table):
    table.edit('name="Far Band" x="12"', 'name="Far Band" x="11"')
    table.edit('name="Isolde" race="human" owner="1"', 'name="Isolde" race="human" owner="2"')
    first, _, third = reports(table)
    assert "Isolde (5) is no longer yours." in first
    assert "Far Band (1003) was moved from 12,3 to 11,3." in third


def test_a_character_put_in_another_force_is_told():
    old = tale()
    new = old.copy()
    new.forces[20].characters[11] = new.forces[10].characters.pop(11)
    assert add_edit_notices(old, new, None, everyone=False) == ([1], [1])
    assert new.players[1].edit_notices[0].text.endswith("Hero (11) was moved to another force.")
