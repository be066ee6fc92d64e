"""Comments, lists, cells and character sets, in a file as in a mail."""

import pytest

from legends.common.files import decode
from legends.language.scanner import read_order_file
from tests.faults.desk import EAST, FOOD, SOUTH


def read(text, heading="PLAYER 1"):
    file = read_order_file(f"{heading}\n{text}", "f")
    (section,) = file.sections
    return [line.text for line in section.lines], " ".join(map(str, file.warnings))


@pytest.mark.parametrize("start", ["; ", ";", ";;", ";;; ", "  ;\t", "；", "; @", '"; '])
@pytest.mark.parametrize("heading", ["PLAYER 1", "PLAYER;1;;"])
def test_a_line_that_starts_with_a_semicolon_is_a_comment(start, heading):
    line = f"{start}CEDE 1001 2" + '"' * start.startswith('"')
    assert read(f"{line}\n{EAST}", heading)[0] == [EAST]


@pytest.mark.parametrize(
    "line", ["; END", ";PLAYER 2", "; PLAYER 2 rocks", "; TURN 9", ";MESSAGE 2"]
)
def test_no_keyword_counts_in_a_semicolon_comment(line):
    assert read(f"{line}\n{EAST}") == ([EAST], "")


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        (";PLAYER;1;;", ";MOVE;1001;1;E"),
        (";;PLAYER;1", ';;"MOVE";"1001";1;E'),
        (";PLAYER 1", ";MOVE 1001 1 E"),
        (";PLAYER;1", ";WAIT"),
        ("PLAYER;1;;", ";MOVE 1001 1 E;;"),
        ("PLAYER;1;;", "MOVE;1001;1;E"),
    ],
)
def test_semicolons_still_separate_cells(heading, row):
    assert read(row, heading) == ([row], "")


@pytest.mark.parametrize(
    "mark",
    [
        "1. ",
        "12) ",
        "(3) ",
        "a) ",
        "iv. ",
        "- ",
        "* ",
        "•\t",
        "\uf0b7\t",
        "o\t",
        "– ",
        "①",
        "１．",
        "[ ] ",
    ],
)
def test_a_list_mark_is_no_part_of_an_order(mark):
    assert read(f"{mark}{EAST}\n{mark}@{SOUTH}", f"{mark}PLAYER 1") == ([EAST, f"@{SOUTH}"], "")


def test_full_width_letters_are_read_but_a_name_keeps_its_own():
    text = "ＭＯＶＥ　１００１　１　Ｅ\nＴ６ 2001 1002 food ７７\n"
    text += "＃ＷＡＩＴ\nＮＡＭＥ １００１ 第１軍！\nＥＮＤ\nx"
    assert read(text, "ＰＬＡＹＥＲ　１") == ([EAST, FOOD, "NAME 1001 第１軍！"], "")


@pytest.mark.parametrize(
    ("row", "kept"),
    [
        ("NAME,1001,Grey Gull,,a note", "NAME,1001,Grey Gull # a note"),
        ("NAME;1001;Grey Gull;a note;;", "NAME;1001;Grey Gull # a note"),
        ("NAME\t1001\tGrey Gull\ta note", "NAME\t1001\tGrey Gull # a note"),
        ('NAME,1001,"Gull, the Grey",note', 'NAME,1001,"Gull, the Grey" # note'),
        ("L1,2,legion,Scouts,,note", "L1,2,legion,Scouts # note"),
    ],
)
def test_a_name_ends_with_its_cell_and_the_player_is_told(row, kept):
    lines, said = read(row)
    assert (lines, "ends with its cell" in said) == ([kept], True)


@pytest.mark.parametrize("line", ["NAME 1001 Ann, Queen of Hills", "NAME,1001,Grey Gull,,,"])
def test_a_name_typed_with_a_comma_is_whole(line):
    assert read(line) == ([line], "")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"#{SOUTH}", "an order for 1002"),
        ("# move 1002 south", "an order for 1002"),
        (f"{EAST} # then {SOUTH}", "an order for 1002"),
        (f"# the scouts {SOUTH}", "an order for 1002"),
        (f"{EAST}\n;MOVE 1001 1 W", "starts with ; is a comment"),
        (f"{FOOD} ; iron 10", "starts no comment"),
        ("NAME 1001 Pickets;at the ford", "starts no comment"),
        ("NAME 1001 RÃ¸d Garde", "garbled"),
        ("NAME, 1001, Grey Gull, a note", "part of the name"),
        ("NAME 1001 ?????", "garbled"),
    ],
)
def test_what_may_be_meant_otherwise_is_pointed_out(text, warning):
    assert warning in read(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        f"# MOVE 1001 1 W\n{EAST}",
        "# give 20 horses to Bob if he asks nicely",
        'NAME 1001 "Pickets; at the ford"',
        f"{EAST}\nEND\n# {SOUTH}",
    ],
)
def test_an_ordinary_comment_gets_no_warning(text):
    assert read(text)[1] == ""


@pytest.mark.parametrize(
    ("name", "charset"), [("Чайка", "cp1251"), ("Γλάρος", "cp1253"), ("Łódź", "iso-8859-2")]
)
def test_a_guessed_character_set_is_owned_up_to(name, charset):
    text = f"PLAYER 1\nNAME 1001 {name}"
    (warning,) = read_order_file(decode(text.encode(charset), "f"), "f").warnings
    assert (warning.line, "UTF-8" in warning.message) == (2, True)
    assert read_order_file(decode(text.encode(), "f"), "f").warnings == []
