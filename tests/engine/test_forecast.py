import pytest

from legends.engine.forecast import forecast
from legends.present.text.forecast_text import forecast_text
from tests.cli.table import legends
from tests.engine.play import RULES, orders_in, play, result_xml, start, take_view

WORLD = """<world name="Avalon"><map><row>...~..</row></map>
<faction id="1"/><player id="1" faction="1"/><player id="2" faction="1"/>
<force id="1001" kind="legion" owner="1" x="1" y="1">
  <character id="1" race="human"/><character id="2" race="human"/><item kind="food" count="9"/>
</force>
<force id="1002" kind="legion" owner="1" name="Sluggards" x="1" y="1">
  <character id="3" race="elf"/>
</force>
<force id="2001" kind="location" owner="1" x="1" y="1"><item kind="iron" count="99"/></force>
<force id="3001" kind="legion" owner="2" x="6" y="1"><character id="4" race="elf"/></force>
</world>"""


def expect(text):
    return forecast(take_view(start(WORLD), RULES, 1), orders_in("PLAYER 1\n" + text)[1], RULES)


def test_a_march_into_the_unknown_and_what_waits_on_it_are_uncertain_and_no_fault():
    seen = expect("MOVE 1001 1 E E E\nT6 1001 2001 food 1\nT6 2001 1002 iron 1\nT6 9 8 food 1")
    assert [outcome.uncertain for outcome in seen.outcomes] == [True, True, True, False]
    assert [step.place for step in seen.outcomes[0].march.steps] == [(2, 1)]
    assert seen.faults == 1
    assert "Legion 1001: 2,1 or beyond (uncertain)" in forecast_text(seen)


def test_a_gift_to_an_ally_who_may_yet_come_is_uncertain():
    seen = expect("T6 2001 3001 iron 1\nWAIT\nT6 2001 3001 iron 1")
    assert [(o.reason, o.is_fault) for o in seen.outcomes[::2]] == [
        ("apart", True),
        ("apart", False),
    ]


def test_a_new_force_goes_by_its_new_name_and_idle_forces_are_listed():
    text = forecast_text(expect("L1 2 legion\nT6 2001 NEW1 iron 10\nMOVE NEW1 1 E"))
    assert "Legion NEW1: 2,1; load 50 of capacity 100" in text
    assert "Left idle\n  Sluggards (1002)\n" in text
    assert "70000" not in text


def test_a_warning_that_a_later_line_mends_is_not_counted():
    seen = expect("T6 2001 1002 iron 99\nT6 1002 2001 iron 98")
    assert seen.outcomes[0].warnings[0].endswith("This will be mended by line 3.")
    assert "2 lines, no faults.\n" in forecast_text(seen)


@pytest.mark.parametrize(
    ("orders", "status", "words"),
    [
        ("PLAYER 1 hush-hush\nTURN 2\nMOVE 1001 1 E", 0, "plains 1.0 × 5 = 5.0, 15.0 left"),
        ("PLAYER 1\nT6 2001 1001 irn 5", 1, "Did you mean iron?"),
        ("PLAYER 1\nMOVE 1001 1 E E E", 0, "Uncertain"),
        ("MOVE 1001 1 E\nPLAYER 1", 0, "line 1: this reads like an order"),
        ("PLAYER 1\nTURN 1", 2, "orders.txt, line 2: it is for turn 1"),
        ("PLAYER 2", 2, "player 2's orders"),
        ("MOVE 1001 1 E", 2, "no PLAYER line"),
    ],
)
def test_check_tells_a_player_from_the_result_alone(tmp_path, orders, status, words):
    (tmp_path / "player-1.xml").write_bytes(result_xml(play(start(WORLD)), 1))
    (tmp_path / "orders.txt").write_text(orders)
    files = tmp_path / "orders.txt", "--result", tmp_path / "player-1.xml"
    said = legends("check", *files, status=status)
    assert words in said
    assert "hush-hush" not in said


@pytest.mark.parametrize(
    "line", ["T6 1001 1002 galley 1", "T11 1001 1002 55", "T6 1001 1001 food 1", "T6 1001 1 bow 1"]
)
def test_a_line_that_fails_wherever_the_march_ends_is_a_fault(line):
    assert expect(f"MOVE 1001 1 E E E\n{line}").faults == 1


def test_a_shortage_that_an_uncertain_line_could_fill_is_no_fault():
    assert expect("MOVE 1001 1 E E E\nT6 2001 1001 iron 5\nT6 1001 1 iron 5").faults == 0
