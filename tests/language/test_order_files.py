import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legends.common.faults import InputError
from legends.common.files import decode
from legends.engine.lines.reading import read_order
from legends.language.scanner import read_order_file
from tests.engine.play import RULES

CLEAN = """GAME Avalon
PLAYER 1 tern-oak-42
TURN 3
# to the ships, all of you
NAME 1001 "Rød Garde"
T6 2001 1001 "Sky Chariot" 1 food all
T11, 2001, 1001, 5, 6
MOVE 1001 forced E E SE
"""


def meaning(data):
    (section,) = read_order_file(decode(data, "orders.txt"), "orders.txt").sections
    orders = [(line.number, read_order(line.text, RULES).order) for line in section.lines]
    return section.game, section.player, section.password, section.turn, orders


def spreadsheet(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(row + [""] * (8 - len(row)) for row in rows)
    return out.getvalue().encode("utf-8-sig")


LINES = CLEAN.splitlines()
CELLS = [
    [line] if line[0] == "#" else next(csv.reader([line.replace(",", "")], delimiter=" "))
    for line in LINES
]
SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "windows line ends": CLEAN.replace("\n", "\r\n").encode() + b"\x1a",
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "curly quotes": CLEAN.replace(' "', " “").replace('"', "”").encode("cp1252"),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "pasted": CLEAN.replace("MOVE", "\u200bMOVE").replace("\nT6", "\n\x0cT6").encode(),
    "a word a cell": spreadsheet(CELLS),
    "semicolons, all quoted": spreadsheet(CELLS, delimiter=";", quoting=csv.QUOTE_ALL),
    "tabs": spreadsheet(CELLS, delimiter="\t"),
    "a line a cell": spreadsheet([[line] for line in LINES]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert meaning(CLEAN.encode())[4][0][1].name == "Rød Garde"
    assert meaning(SAVED[how]) == meaning(CLEAN.encode())


@pytest.mark.parametrize(
    "line",
    ["PLAYR 1 {}", "PLAYER1 {}", "player: 1, {}", "PLAYER {}", "PLAYER{}", "# PLAYER 1 {}",
     "> PLAYER 1 {}", "PASSWORD {}", "Pasword: {}", '"PLAYER 1 {}"', "PLYAER 1 {}"],
)  # fmt: skip
def test_no_password_is_kept_however_its_line_is_typed(line):
    file = read_order_file(f"PLAYER 1 first\nWAIT\n{line.format('hunter2')}\n", "orders.txt")
    assert "hunter" not in f"{file.text} {file.sections} {file.warnings}"
    assert "first" not in file.text


def test_a_password_is_blanked_in_remarks_but_never_rewrites_an_order():
    file = read_order_file("Mine is food\nPLAYER 1 food\nT6 1 2 food 5 # food", "orders.txt")
    assert file.text == "Mine is ********\nPLAYER 1 ********\nT6 1 2 food 5 # ********"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("PLAYER 1\nWAIT\nPLAYR 2 hunter2\nMOVE 7 1 E", 3, "looks like a PLAYER line"),
        ("PLAYER one hunter2\nMOVE 7 1 E", 1, "looks like a PLAYER line"),
        ("PLAYER 1\nTURN three", 2, "the turn's number"),
        ("TURN 2\nPLAYER 1\nTURN 3", 3, "differs from line 1"),
        ("PLAYER 1\n" + "WAIT\n" * 5001, 5002, "5,000 orders"),
        ("PLAYER 1\n#" + "x" * 2**20, None, "1 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_could_be_misread_is_refused_by_line(text, line, words):
    with pytest.raises(InputError) as caught:
        read_order_file(text, "orders.txt")
    (fault,) = caught.value.faults
    assert (fault.file, fault.line) == ("orders.txt", line)
    assert words in fault.message and "hunter2" not in fault.message


def test_sections_take_their_own_headers_and_stray_orders_are_warned_of():
    text = "Game on!\nHello\nTURN 3\nPLAYER 1\nWAIT\nEND\nMOVE 7 1 E\nTURN 4\nPLAYER 2\nRESEND"
    file = read_order_file(text, "orders.txt")
    assert [(s.player, s.game, s.turn, len(s.lines)) for s in file.sections] == [
        (1, None, 3, 1),
        (2, None, 4, 0),
    ]
    assert [warning.line for warning in file.warnings] == [1, 7]
    assert [fault.line for fault in file.mismatches("Avalon", 3, [1])] == [9, 8]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04...", "Word, Excel or zip"),
        (b"{\\rtf1 PLAYER 1}", "RTF"),
        ("NAME 1 Rød\n".encode() + "NAME 2 Rød".encode("cp1252"), "line 2: the file mixes"),
    ],
)
def test_what_is_not_plain_text_is_named(data, words):
    with pytest.raises(InputError, match=words):
        decode(data, "orders.txt")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.binary(max_size=200), st.integers(0, len(CLEAN)))
def test_any_bytes_are_read_or_refused_by_name(noise, where):
    data = CLEAN.encode()
    try:
        file = read_order_file(decode(data[:where] + noise + data[where:], "f"), "f")
    except InputError as error:
        assert all(fault.file == "f" and fault.message for fault in error.faults)
    else:
        assert all(line.text for section in file.sections for line in section.lines)


@pytest.mark.parametrize(
    "remark",
    ["END\nPlayer 2 owes me a beer", "END\nPlayer 2 stinks", "Player 2 will meet us there\nWAIT",
     "Play safe this turn\nWAIT", "turn north at the ford\nWAIT"],
)  # fmt: skip
def test_a_remark_neither_opens_a_section_nor_stops_the_file(remark):
    file = read_order_file(f"PLAYER 1\nWAIT\n{remark}", "orders.txt")
    assert [section.player for section in file.sections] == [1]


@pytest.mark.parametrize(
    "line", ["PLAYER 2; MOVE 7 1 E", "PLAYER 2 TURN 7", "PLR 2 hunter2", "P 2 hunter2"]
)
def test_a_player_line_that_has_run_on_or_shrunk_stops_the_file(line):
    with pytest.raises(InputError, match="line 2: this looks like a PLAYER line"):
        read_order_file(f"PLAYER 1\n{line}\nMOVE 8 1 E", "orders.txt")


@pytest.mark.parametrize(
    "text",
    ["Hi, PLAYER 1 hunter2", "GAME Avalon PLAYER 1 hunter2", "PLAYER 2x hunter2\n# hunter2"],
)
def test_a_password_in_a_garbled_line_is_not_kept(text):
    file = read_order_file(f"{text}\nPLAYER 1\nWAIT", "orders.txt")
    assert "hunter" not in f"{file.text} {file.mismatches('Avalon', 1, [1])}"


def test_blanking_never_feeds_on_itself():
    text = "PLAYER 1\n" + "PASSWORD ****\nPASSWORD a***\n" * 20
    assert len(read_order_file(text, "orders.txt").text) < 2 * len(text)


def test_a_turn_line_above_a_greeting_still_counts():
    assert read_order_file("Turn 7\nHello\nPLAYER 1", "orders.txt").sections[0].turn == 7


@pytest.mark.parametrize("text", ["PLAYER 1\nhunter2\nWAIT", "PLAYER 1 HUNTER2\n# it is hunter2"])
def test_a_password_on_another_line_or_in_another_case_is_not_kept(text):
    assert "hunter" not in read_order_file(text, "orders.txt").text.lower()


@pytest.mark.parametrize("line", ["End of the sea moves", "RESEND 1 2 food 5", "Play safe"])
def test_a_line_that_only_starts_like_a_keyword_is_kept_to_be_refused(line):
    (section,) = read_order_file(f"PLAYER 1\n{line}\nWAIT", "orders.txt").sections
    assert [each.text for each in section.lines] == [line, "WAIT"]
