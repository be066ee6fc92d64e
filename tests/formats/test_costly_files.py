"""Small input that would cost much is refused by name."""

import pytest

from legends.common.faults import InputError
from legends.engine.lines.reading import read_order
from legends.formats.battle_file import load_trial
from legends.formats.csv_file import read_table
from legends.formats.rules_file import read_rules, standard_rules
from legends.formats.toml_file import TomlFile
from legends.formats.world.reader import read_world
from legends.language.scanner import read_order_file
from legends.language.words import Refusal

STEP = '<award renown="1" why="x" player="1"/>'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n" * 1_000_000, "line 100001: .* 100,000 lines"),
        ("SHOW\n" * 201, "line 202: .* 200 lines"),
        ("READY\nPLAYER 1\n" * 201, "200 lines"),
        ("WAIT\n" * 3_000 + "PLAYER 1\n" + "WAIT\n" * 3_000, "5,000 orders"),
        ("PLAYER 2\n" * 2_000, "2,000 PLAYER lines"),
    ],
    ids=["blank", "requests", "requests in sections", "orders in sections", "sections"],
)
def test_every_kind_of_line_counts(text, words):
    with pytest.raises(InputError, match=words):
        read_order_file(f"PLAYER 1\n{text}", "f")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("T6 1001 1002" + " food 1" * 200, None),
        ("T6 1001 1002" + " food 1" * 201, "limit of 200"),
        ("T6 1001 1002" + " food 1" * 140_000, "limit of 200"),
        ("NAME 1001 Grey" + " " * 5_000 + "Gull", "limit of 4,000"),
        ("MOVE 1001 1 E" + "," * 5_000 + "W", ""),
        ("MOVE 1001 1 E" + "," * 16_000, None),
        ("MOVE 1001 1 E # " + "x" * 9_000, None),
    ],
    ids=["longest", "list", "vast list", "name", "steps", "empty cells", "comment"],
)
def test_a_long_line_is_kept_short_and_never_run_in_part(text, words):
    [line] = read_order_file(f"PLAYER 1\n{text}", "f").sections[0].lines
    order = read_order(line.text, standard_rules()).order
    assert len(line.text) < 4_010 and isinstance(order, Refusal) == (words is not None)
    assert words is None or words in order.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# a\na" + ".a" * 20_000 + " = 1", "line 2: .* 20 parts"),
        ("[a" + ' . "\\""' * 20_000 + "]", "20 parts"),
        ('a = { b = """x""", c' + ".'c'" * 20_000 + " = 1 }", "20 parts"),
        ("[sight]\nspotters = [" + '"a",' * 2_001 + "]", "line 2: .* 2,000 entries"),
        ("[sight]\nrange = 0x" + "f" * 9_000, "line 2: .* from 1 to 10"),
    ],
    ids=["key", "table", "inline", "list", "number"],
)
def test_costly_toml_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_rules(text)


@pytest.mark.parametrize("form", ['a = "{}"', "a = '{}'", 'a = """\n{}\n"""', "a = 1 # {}"])
def test_dots_in_a_text_are_no_key(form):
    assert list(TomlFile(form.format("T." * 40), "f").tree) == ["a"]


def test_only_the_first_faults_are_sought(tmp_path):
    names = ", ".join(f'"x{n}"' for n in range(2_000))
    (file := tmp_path / "b.toml").write_text(
        f'[[side]]\n[[side.character]]\nrace = "elf"\nspells = [{names}]'
    )
    for read in (
        lambda: read_rules(f"[leave_out]\nitems = [{names}]"),
        lambda: load_trial(file, standard_rules()),
        lambda: read_table("name\n" + "a,b\n" * 2_000, "f", {"name": "name"}),
    ):
        with pytest.raises(InputError) as refused:
            read()
        assert 40 <= len(refused.value.faults) <= 100


@pytest.mark.parametrize(
    ("regions", "rest", "words"),
    [
        (0, "<force " + " ".join(f'a{n}=""' for n in range(101)) + "/>", "100 attributes"),
        (0, f'<event name="e"><when turn="1"/>{STEP}</event>' * 1_001, "1,000 events"),
        (501, "", "5,000,000 provinces"),
        (50, f'<event name="e"><when at="R"/>{STEP}</event>' * 10, "5,000,000 provinces"),
    ],
    ids=["attributes", "events", "regions", "named regions"],
)
def test_a_costly_world_is_refused(regions, rest, words):
    drawn = f"<row>{'.' * 100}</row>" * 100
    drawn += '<region name="R" x="1" y="1" to-x="100" to-y="100"/>' * regions
    xml = f'<world><map>{drawn}</map><player id="1"/>{rest}</world>'
    with pytest.raises(InputError, match=words):
        read_world(xml.encode(), "f", standard_rules())
