"""What the editor writes: the same bytes, the same world, and the comments that were there."""

import contextlib
import os
import random
import re

import pytest

from legends.common.bundled import bundled
from legends.common.faults import RequestError
from legends.formats.rules_text import with_rule
from legends.formats.world.reader import read_world
from legends.formats.xml_file import parse_text
from legends.formats.xml_tree import Tree, plain
from legends.service.design import edits
from legends.service.design.checking import WholeCheck
from legends.service.design.draft import Draft
from legends.service.design.editor import FolderEditor
from legends.service.design.folder import ScenarioFolder, scenario_base
from legends.service.design.parts import MARKS, Parts, form_of
from legends.service.design.starts import Start, first_texts, shipped

ODD = """<?xml version='1.0' encoding='{}'?>
<!-- <map> in a comment -->
<?tool keep?>
<world name = 'Ys é > &amp;'><map><row> ..f </row><!-- first -->
\t<row>~~<!-- within -->.</row></map>
  <description><![CDATA[<b>]]> &#233;</description>
  <player
     id='1' /> <!-- ours -->
  <!-- A town. -->
  <force id="7" kind="location" x='1' y="1" owner="1"/> <force id="8" x="2" y="1"></force >
</world>
<!-- The end. -->"""


def texts_of(name):
    return first_texts(Start(name, players=3, seed=4))


@pytest.mark.parametrize("name", [*shipped(), "generated", "blank"])
def test_a_world_opened_is_written_as_it_was(name):
    texts = texts_of(name)
    draft = Draft(*texts, scenario_base())
    assert (draft.world_text(), draft.rules_text()) == texts


def test_so_are_the_sample_and_odd_typing():
    for text in bundled("templates/sample-world.xml").read_text("utf-8"), ODD.format("utf-8"):
        assert Tree(text, "world.xml").text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_keeps_its_bytes_until_it_is_edited_and_then_its_words(tmp_path, encoding, line_end):
    file, text = tmp_path / "world.xml", ODD.format(encoding.removesuffix("-sig"))
    file.write_bytes(data := text.replace("\n", line_end).encode(encoding))
    editor = FolderEditor(tmp_path)
    editor.save()
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [data]
    (town,) = editor.draft.parts.holders("force", 7)
    editor.do(editor.revision, [edits.Set(town.node, {"x": "3", "name": "Ωm"})])
    editor.save()
    wanted = text.replace("x='1'", "x='3'").replace('"1"/> <f', '"1" name="Ωm"/> <f')
    wanted = wanted.replace("\n", line_end).encode(encoding, "xmlcharrefreplace")
    assert file.read_bytes() == wanted
    assert FolderEditor(tmp_path).draft.parts.holders("force", 7)[0].values["name"] == "Ωm"


@pytest.mark.parametrize(
    "data",
    [
        ODD.format("utf-8").replace("\n", "\r\n", 4).encode(),
        ODD.format("utf-8").replace("\n", "\r").encode(),
        ODD.format("utf-8").replace("ours", "ou\u2028rs").encode() + b"\x1a",
        ODD.format("ISO-8859-1").encode(),
        ODD.format("ISO-8859-1").replace("é", "e").encode(),
        ODD.format("utf-8").replace("ours", "“ours”").encode("cp1252"),
        ODD.format("windows-1251").replace("é", "Ж").encode("cp1251"),
        ("\ufeff" + ODD.format("utf-16")).encode("utf-16-be"),
    ],
    ids=range(8),
)
def test_an_edit_changes_only_its_own_bytes(tmp_path, data):
    (file := tmp_path / "world.xml").write_bytes(data)
    editor = FolderEditor(tmp_path)
    (town,) = editor.draft.parts.holders("force", 7)
    editor.do(editor.revision, [edits.Set(town.node, {"x": "3"})])
    editor.save()
    assert [(a, b) for a, b in zip(data, file.read_bytes(), strict=True) if a != b] == [(49, 51)]


@pytest.mark.parametrize(("name", "encoding"), [("é", "cp1252"), ("Ω", "utf-8"), ("Ã©", "utf-8")])
def test_rules_become_unicode_only_if_they_must(starter, name, encoding):
    old = "[campaign]\r\nlast_turn = 9 # é\r\n".replace("é", "e" if name == "Ã©" else "é")
    (file := starter / "rules.toml").write_bytes(old.encode("cp1252"))
    editor = FolderEditor(starter)
    editor.do(editor.revision, [edits.Rule("campaign.name", name)])
    editor.save()
    assert file.read_bytes() == f'{old}name = "{name}"\r\n'.encode(encoding)


def test_a_rules_comments_stay_with_what_they_describe():
    heavy = "\n# The bell is heavy.\n[items.bell]\nweight = 3\n"
    text = "[campaign]\n# Short.\nlast_turn = 12\n"
    assert with_rule(text + heavy, "r", "campaign.last_turn", None) == f"# Short.\n{heavy}"
    added = with_rule(text + heavy, "r", "campaign.supply", "true")
    assert added == f"{text}supply = true\n{heavy}"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_copies_of_a_private_world_are_as_private(starter):
    (file := starter / "world.xml").chmod(0o600)
    editor = FolderEditor(starter)
    editor.do(editor.revision, [edits.Brush([(1, 1)], "hills")])
    modes = [(starter / ".unsaved").stat().st_mode]
    file.write_bytes(file.read_bytes() + b"\n")
    editor.save(overwrite=True)
    modes += [each.stat().st_mode for each in starter.glob("world.xml*")]
    assert [mode & 0o777 for mode in modes] == [0o600] * 3


def test_comments_outlive_what_they_stand_beside():
    draft = Draft(ODD.format("utf-8"), "", scenario_base())
    gone = [*draft.parts.holders("force", 7), *draft.parts.holders("player", 1)]
    draft.apply([edits.Remove(each.node) for each in gone])
    draft.apply([edits.Brush([(1, 2)], "hills")])
    assert '  <!-- ours -->\n  <!-- A town. -->\n  <force id="8"' in draft.world_text()
    assert "<!-- within -->" in draft.world_text()


def any_edit(dice, draft):
    size = draft.parts.ground.map
    element = dice.choice([each for each in draft.root.walk() if form_of(each)])
    form, paint = form_of(element), dice.choice([*draft.rules.terrain, *MARKS, *MARKS])
    words = ["2", "5", "true", "", "human", "a <b> & 'c' \"d\"", "é\x00\ufffe\u2028]]>", "x\n\n y"]

    def place():
        return dice.randint(1, size.width), dice.randint(1, size.height)

    return dice.choice(
        [
            edits.Brush([place(), place(), place()], paint, dice.random() < 0.3),
            edits.Rectangle((place(), place()), paint, dice.random() < 0.3),
            edits.Fill(place(), paint),
            edits.Resize(*(dice.randint(-1, 2) for _ in range(4))),
            edits.Stamp((place(), place()), (1, 1), dice.choice(["mirror", "left"]), True, {1: 2}),
            edits.Add(element.node, dice.choice([c.tag for c in form.children] or ["row"])),
            edits.Set(
                element.node,
                {each.name: dice.choice(words) for each in form.fields if dice.random() < 0.3},
                dice.choice(words) if form.text else None,
            ),
            edits.Move(element.node, place()),
            edits.Copy(element.node),
            edits.Remove(element.node),
            edits.Shift(element.node, dice.choice([-1, 1])),
            edits.Rule(
                dice.choice(["campaign.last_turn", "campaign.supply", "items.spear.weight"]),
                dice.choice([None, *words]),
            ),
        ]
    )


def comments(text):
    return set(re.findall("<!--.*?-->", text, re.DOTALL))


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_are_read_back_as_they_were_made(tmp_path, seed):
    dice, editor = random.Random(seed), FolderEditor(tmp_path)
    editor.start(first := texts_of("drowned-bell" if seed < 2 else "starter"))
    draft = editor.draft
    for _ in range(60):
        wanted = dice.choice(
            [[any_edit(dice, draft) for _ in range(dice.randint(1, 2))]] * 6 + ["undo", "redo"]
        )
        before = draft.world_text(), draft.rules_text()
        try:
            editor.do(editor.revision, wanted)
        except RequestError:
            assert (draft.world_text(), draft.rules_text()) == before
    made = draft.world_text(), draft.rules_text()
    resumed = FolderEditor(tmp_path).draft
    assert (resumed.world_text(), resumed.rules_text()) == made
    editor.save()
    assert ScenarioFolder(tmp_path).read() == made
    read = [(tag, v, plain(text)) for tag, v, text in parse_text(made[0], "world.xml").contents()]
    assert read == [(each.tag, each.values, plain(each.state.text)) for each in draft.root.walk()]
    afresh = Parts(made[0], draft.rules)
    assert afresh.ground == draft.parts.ground
    assert {k: v.keys() for k, v in afresh.ids.items()} == {
        k: v.keys() for k, v in draft.parts.ids.items()
    }
    WholeCheck(draft).run()
    while draft.done:
        draft.undo()
    assert (draft.world_text(), draft.rules_text()) == first


@pytest.mark.parametrize("seed", range(4))
def test_random_drawing_gives_the_game_the_map_that_was_shown(seed):
    dice, draft = random.Random(seed), Draft(*(first := texts_of("drowned-bell")), scenario_base())
    for _ in range(40):
        if isinstance(edit := any_edit(dice, draft), edits.Drawing):
            with contextlib.suppress(RequestError):
                draft.apply([edit])
    read = read_world(draft.world_text().encode(), "world.xml", draft.rules).map
    shown = draft.parts.ground.map
    for name in "rows", "roads", "rivers", "barriers":
        assert getattr(read, name) == getattr(shown, name)
    assert comments(draft.world_text()) == comments(first.world)


def test_every_field_and_element_that_we_ship_is_in_a_form():
    for name in [*shipped(), "generated"]:
        for element in Tree(texts_of(name).world, name).root.walk():
            if element.tag not in ("row", "province", "world"):
                assert element.values.keys() <= {each.name for each in form_of(element).fields}


def test_long_prose_is_wrapped_in_the_file_and_whole_in_its_form(editor):
    prose = "A well-known ford & its toll. " * 9 + "End.\n\nA second paragraph."
    world = editor.get(f"element/{editor.status['world']}")["element"]
    node = next(each["node"] for each in world["children"] if each["tag"] == "description")
    editor.edit({"do": "set", "node": node, "text": prose})
    lines = [line for line in editor.saved().splitlines() if "toll" in line]
    assert len(lines) > 2 and max(map(len, lines)) <= 100
    world = editor.get(f"element/{editor.status['world']}")["element"]
    assert prose in [each["text"] for each in world["children"]]


def test_a_save_that_fails_says_why_and_keeps_the_work(editor, starter, open_editor):
    editor.edit({"do": "brush", "places": [[1, 1]], "paint": "hills"})
    (starter / "world.xml").rename(starter / "old")
    (starter / "world.xml").symlink_to(starter / "unplugged" / "world.xml")
    answer = editor.ask("save", overwrite=True)
    assert answer.status_code == 400 and "world.xml could not be written" in answer.text
    assert open_editor(starter).status["unsaved"]
