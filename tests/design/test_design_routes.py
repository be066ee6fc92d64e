"""The editor, through the routes that its screens call."""

import base64
import io
import time

import pypdfium2
import pytest
from PIL import Image

FOREST = {"do": "brush", "places": [[2, 5], [3, 5]], "paint": "forest"}


def pdf_text(data):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))


def test_the_starter_is_sound_and_fair(editor):
    check = editor.get("check")
    assert check["problems"] == []
    assert "100%" in check["fairness"]["verdict"]
    things = {each["name"]: each for each in editor.get("map")["things"]}
    assert (things["Westhold"]["kind"], things["Westhold"]["player"]) == ("town", 1)
    assert things["The Troll's Bank"]["kind"] == "lair"
    assert editor.get("map/0/0")["cells"][0] == 0


def test_a_stroke_is_answered_with_its_provinces_and_changes_one_line(editor):
    before = editor.saved()
    answer = editor.edit(FOREST)
    cells = {tuple(each["place"]): each["kind"] for each in answer["cells"]}
    assert cells[2, 5]["terrain"] == "f" and len(cells) == 12 and not answer["reload"]
    assert (editor.status["undo"], editor.status["unsaved"]) == ("paint forest", True)
    assert editor.saved() == before.replace("~.............~", "~ff...........~")
    editor.post("undo", revision=editor.status["revision"])
    assert editor.status["unsaved"] and editor.saved() == before


def test_a_force_shows_its_figures_and_a_fault_stands_on_its_field(editor):
    watch = editor.get(f"element/{editor.node('West Watch')}")
    assert watch["figures"]["gauges"][0][0] == "Load"
    assert watch["figures"]["food"]["turns"] == 90 // watch["figures"]["food"]["eats"]
    soldiers = watch["element"]["children"][1]["children"][0]["node"]
    (part,) = editor.edit({"do": "set", "node": soldiers, "values": {"count": "many"}})["parts"]
    (problem,) = part["problems"]
    assert (problem["node"], problem["field"], problem["place"]) == (soldiers, "count", [3, 5])
    assert part["figures"] is None
    assert editor.get("check")["problems"] == [problem]
    assert editor.ask("try/play").status_code == 400


@pytest.mark.parametrize(
    ("label", "values", "field"),
    [
        ("West Watch", {"id": "1001"}, "id"),
        ("West Watch", {"owner": "9"}, "owner"),
        ("West Watch", {"kind": None}, "kind"),
        ("Westmark", {"email": "no one"}, "email"),
        ("Westmark", {"faction": "4"}, "faction"),
        ("The Ford", {"x": "99"}, "x"),
        ("The troll falls", {"repeat": "often"}, "repeat"),
        ("The troll falls", {"name": "x" * 61}, "name"),
    ],
)
def test_any_part_is_checked_as_it_is_changed(editor, label, values, field):
    node = editor.node(label)
    (part,) = editor.edit({"do": "set", "node": node, "values": values})["parts"]
    assert [(each["node"], each["field"]) for each in part["problems"]] == [(node, field)]
    assert (node, field) in [(e["node"], e["field"]) for e in editor.get("check")["problems"]]


def test_a_warning_stands_on_its_province(editor):
    editor.edit({"do": "brush", "places": [[13, 5]], "paint": "sea"})
    problems = editor.get("check")["problems"]
    assert {(each["level"], tuple(each["place"])) for each in problems} == {("warning", (13, 5))}


def test_a_new_force_gets_ids_and_is_written_as_a_person_would(editor):
    slot = {
        "tag": "slot",
        "children": [{"tag": "soldiers", "values": {"count": "5", "race": "elf"}}],
    }
    words = {"tag": "description", "text": "Bows & <arrows>."}
    values = {"y": "2", "x": "6", "kind": "legion", "name": 'The "Few"', "owner": "1"}
    add = {"do": "add", "parent": 0, "tag": "force", "values": values, "children": [slot, words]}
    (node,) = editor.edit(add)["made"]
    editor.edit({"do": "copy", "node": node, "to": [10, 2], "owner": 2})
    one = """
  <force id="{}" kind="legion" owner="{}" name="The &quot;Few&quot;" x="{}" y="2">
    <description>Bows &amp; &lt;arrows&gt;.</description>
    <slot number="1">
      <soldiers race="elf" count="5"/>
    </slot>
  </force>"""
    assert (
        f"</force>{one.format(1009, 1, 6)}{one.format(1010, 2, 10)}\n\n  <event" in editor.saved()
    )


def test_a_mirrored_half_makes_fair_starts(editor):
    editor.edit(*({"do": "remove", "node": editor.node(each)} for each in ("Easthold", "East W")))
    editor.edit(FOREST, {"do": "brush", "places": [[4, 5]], "paint": "road"})
    assert not editor.get("check")["fairness"]["fair"]
    half = {"corners": [[1, 1], [8, 10]], "to": [8, 1], "how": "mirror"}
    editor.edit({"do": "stamp", **half, "forces": True, "owners": {"1": 2}})
    check, text = editor.get("check"), editor.saved()
    assert check["problems"] == [] and "100%" in check["fairness"]["verdict"]
    assert "~ff.........ff~" in text and '<province x="12" y="5" road="true"/>' in text
    assert text.count("<lair") == 1


@pytest.mark.parametrize(
    ("how", "rows"),
    [
        ("copy", ["mhh", "hff"]),
        ("flip", ["hff", "mhh"]),
        ("half", ["ffh", "hhm"]),
        ("right", ["hm", "fh", "fh"]),
        ("left", ["hf", "hf", "mh"]),
    ],
)
def test_a_part_is_turned(editor, how, rows):
    editor.edit({"do": "stamp", "corners": [[2, 2], [4, 3]], "to": [1, 8], "how": how})
    drawn = [line.strip()[5:] for line in editor.saved().splitlines() if "<row>" in line]
    assert [row[: len(rows[0])] for row in drawn[7 : 7 + len(rows)]] == rows


def test_resizing_carries_everything_and_cuts_off_no_force(editor):
    when = editor.get(f"element/{editor.node('The Ford is')}")["element"]["children"][0]["node"]
    editor.edit({"do": "set", "node": when, "values": {"at": "8,5"}})
    assert editor.edit({"do": "resize", "north": 2, "west": -1, "east": 3, "south": -1})["reload"]
    assert (editor.status["width"], editor.status["height"]) == (17, 11)
    text = editor.saved()
    assert 'name="Westhold" x="2" y="7"' in text and 'at="7,7"' in text
    assert editor.get("check")["problems"] == []
    assert "Westhold at 2,7" in editor.refused(FOREST, {"do": "resize", "west": -2})
    assert editor.saved() == text


def test_fill_stops_at_other_ground(editor):
    editor.edit({"do": "fill", "place": [4, 3], "paint": "swamp"})
    assert "~hsss.....fffh~" in editor.saved()


def test_rules_show_their_defaults_and_keep_comments(editor):
    editor.edit({"do": "rule", "key": "campaign.last_turn", "value": "soon"})
    assert [each["rule"] for each in editor.get("rules")["problems"]] == ["campaign.last_turn"]
    bell = {"number": "90", "kind": "goods", "weight": "20"}
    editor.edit(
        {"do": "rule", "key": "campaign.last_turn", "value": "14"},
        {"do": "rule", "key": "victory.first_turn", "value": None},
        *({"do": "rule", "key": f"items.bell.{k}", "value": v} for k, v in bell.items()),
    )
    row = next(each for each in editor.get("rules")["rules"] if each["key"] == "campaign.last_turn")
    assert (row["value"], row["changed"]) == ("14", True) and row["default"] != "14"
    assert ["bell", "bell"] in editor.get("forms")["lists"]["item"]
    assert editor.saved("rules.toml") == (
        "# What differs from the campaign's rules.\n\n[campaign]\nlast_turn = 14\n\n"
        '[items.bell]\nnumber = 90\nkind = "goods"\nweight = 20\n'
    )


def test_every_list_that_a_form_names_is_given(editor):
    forms, lists = editor.get("forms").values()
    named = {field["list"] for form in forms.values() for field in form["fields"]}
    assert named - {None} <= lists.keys()
    walls = next(field for field in forms["force"]["fields"] if field["name"] == "walls")
    assert (walls["type"], walls["default"]) == ("number", "0")


def test_the_story_is_drawn_and_reordered(editor):
    first, second = editor.node("The troll falls"), editor.node("The Ford is held")
    story = editor.get("story")
    assert story["links"] == [{"from": first, "to": second, "kind": "after"}]
    assert [(each["depth"], each["ends"]) for each in story["events"]] == [(0, False), (1, True)]
    editor.edit({"do": "shift", "node": second, "by": -1})
    assert editor.get("story")["events"][0]["name"] == "The Ford is held"


def test_turn_0_is_seen_as_one_player(editor):
    names = {each["name"] for each in editor.get("try/view/1/map")["things"]}
    assert "West Watch" in names and "East Watch" not in names
    assert -1 in editor.get("try/view/1/map/0/0")["cells"][:15]
    assert "Aldith" in pdf_text(editor.get("try/report/1"))
    assert "Easthold" in pdf_text(editor.get("map.pdf"))


def test_an_event_is_set_off(editor):
    tried = editor.post("try/event", node=editor.node("The Ford is held"), player=2)
    assert tried["finder"] == "East Watch (1005)"
    assert all("Eastmark now takes the toll" in each["lines"][0] for each in tried["told"])
    assert not editor.status["unsaved"]


def test_autoplayers_play_it_out(editor):
    tell = {"tag": "tell", "values": {"to": "everyone"}, "text": "Rain."}
    children = [{"tag": "when", "values": {"turn": "2"}}, tell]
    editor.edit(
        {
            "do": "add",
            "parent": 0,
            "tag": "event",
            "values": {"name": "Rain"},
            "children": children,
        },
        {"do": "rule", "key": "campaign.last_turn", "value": "2"},
    )
    editor.post("try/play")
    while (played := editor.get("try/play"))["running"]:
        time.sleep(0.05)
    assert (played["turn"], played["error"]) == (2, None) and played["winners"]
    assert {"name": "Rain", "turns": [2]} in played["happened"]
    assert "The Ford is held" in played["never"]


@pytest.mark.parametrize("source", ["blank", "generated", "starter"])
def test_a_new_folder_is_started(tmp_path, open_editor, source):
    editor = open_editor(tmp_path / "new")
    assert not editor.status["started"]
    editor.post("start", **{"from": source, "name": "Ys", "players": 2, "seed": 5})
    assert not [each for each in editor.get("check")["problems"] if each["level"] == "fault"]
    assert "seed=" not in editor.saved()
    assert editor.ask("start", **{"from": "blank"}).status_code == 409


def test_a_picture_is_traced(tmp_path, open_editor):
    picture, file = Image.new("RGBA", (60, 20)), io.BytesIO()
    for x, colour in enumerate(["royalblue", "lightgreen", "darkgreen", "grey", "khaki"]):
        picture.paste(colour, (10 * x, 0, 10 * x + 10, 20))
    picture.save(file, "PNG")
    editor, start = open_editor(tmp_path), {"from": "picture", "width": 6}
    assert "no picture" in editor.ask("start", **start, picture="AAAA").text
    editor.post("start", **start, picture=base64.b64encode(file.getvalue()).decode())
    assert editor.saved().count("<row>~.fmd~</row>") == 2


def test_work_survives_a_killed_server(editor, open_editor):
    editor.edit(FOREST)
    editor.post("save")
    (node,) = editor.edit({"do": "copy", "node": editor.node("West Watch")})["made"]
    editor.refused({"do": "copy", "node": node}, {"do": "remove", "node": 0})
    (node,) = editor.edit({"do": "copy", "node": node})["made"]
    editor.edit({"do": "set", "node": node, "values": {"name": "Third"}})
    with (editor.folder / ".unsaved").open("ab") as journal:
        journal.write(b'{"type":"did","wh')
    again = open_editor(editor.folder)
    assert again.status == editor.status and again.node("Third") == node
    again.post("undo", revision=again.status["revision"])
    assert editor.ask("edit", revision=editor.status["revision"], edits=[FOREST]).status_code == 409
    assert again.saved().count("West Watch") == 3
    assert sorted(each.name for each in editor.folder.iterdir()) == ["rules.toml", "world.xml"]


def test_a_file_changed_on_disk_is_never_overwritten_unasked(editor, open_editor):
    file = editor.folder / "world.xml"
    file.write_text(file.read_text().replace("Westhold", "Ash"))
    editor.status = editor.get("status")
    assert editor.node("Ash")
    editor.edit(FOREST)
    file.write_text(theirs := file.read_text().replace("Easthold", "Elm"))
    for each in editor, open_editor(editor.folder):
        assert each.get("status")["changed_on_disk"] == ["world.xml"]
        assert each.ask("save").status_code == 409
    assert file.read_text() == theirs
    editor.post("save", overwrite=True)
    assert "~ff....." in file.read_text()
    assert (editor.folder / "world.xml.bak").read_text() == theirs
