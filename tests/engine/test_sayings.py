"""Lines as people say them: read if they have one meaning, and refused if they have two."""

import pytest

from legends.engine.lines.reading import read_order
from legends.engine.orders import offered_orders
from legends.engine.turn import resolve
from legends.language.words import Refusal
from tests.campaign.realm import CAMPAIGN
from tests.engine.chance import some_game
from tests.engine.play import RULES, orders_in, start

WORLD = start("""<world><map><row>....</row><row>....</row><row>~~~~</row></map>
<faction id="1"/><player id="1" faction="1"/><player id="2" faction="1"/>
<force id="1001" kind="legion" owner="1" x="1" y="1">
  <character id="1" race="human"/><character id="2" race="human"/></force>
<force id="1003" kind="fleet" owner="1" x="1" y="3"><character id="4" race="human"/>
  <slot number="1"><item kind="galley" count="2"/></slot></force>
<force id="1004" kind="fleet" owner="1" x="1" y="3"><item kind="skiff" count="1"/></force>
<force id="3001" kind="legion" owner="2" x="1" y="1"><character id="6" race="human"/></force>
</world>""")


def outcomes(*lines):
    orders = orders_in("\n".join(["PLAYER 1", *lines]))
    return resolve(WORLD, orders, RULES)[1].outcomes[1]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("MOVE 1 1 east", "MOVE 1 normal E"),
        ("move 1 North-East southwest w", "MOVE 1 normal NE SW W"),
        ("MOVE 1 north, east", "MOVE 1 normal N E"),
        ("MOVE 1 north then east", "MOVE 1 normal N E"),
        ('MOVE 1 "north east"', "MOVE 1 normal NE"),
        ("MOVE NEW1 TO 2 2", "MOVE NEW1 normal TO 2 2"),
        ("MOVE 1 to (12,107)", "MOVE 1 normal TO 12 107"),
        ("MOVE 1 E E stealthily", "MOVE 1 stealth E E"),
        ("MOVE 1 forced march east # hurry", "MOVE 1 forced E"),
        ("MARCH 1 east", "MOVE 1 normal E"),
        ("MARCH 1 forced E", "MOVE 1 forced E"),
        ("MARCH,1,3,E,E,,", "MOVE 1 forced E E"),
        ("FLY 1 to 3 4", "MOVE 1 fly TO 3 4"),
        ("@fly 1 E", "MOVE 1 fly E"),
        ("T6 1 2 5 food", "T6 1 2 food 5"),
        ("T6,1001,1002,5,Swords,all,iron", "T6 1001 1002 sword 5 iron all"),
        ("give from 1 to 2 1 crown and 3 pegasi", "GIVE 1 2 crowns 1 pegasus 3"),
        ("T6 1 2 food 5 10 iron", "T6 1 2 food 5 iron 10"),
        ("T6 1 2 2 sky chariots", "T6 1 2 sky-chariot 2"),
        ("T6 1/1 2 2 galleys", "T6 1/1 2 galley 2"),
        ("T9 1 2 40 elves", "T9 1 2 elf 40"),
        ("T1 1/1 50 dwarves with spears and leather", "T1 1/1 dwarf 50 spear leather"),
        ("E1 1 2 wagons", "E1 1 wagon 2"),
        ("BUY 1 20 horses", "BUY 1 horse 20"),
        ("ASSIGN 1/1 to 2/1 all", "ASSIGN 1/1 2/1 all"),
        ("T11 1 to 2 5 and 6", "T11 1 2 5 6"),
        ("TRAIN 5 bows", "TRAIN 5 bow"),
        ("CAST 5 ease the way 1 2", "CAST 5 ease-the-way 1 2"),
    ],
)
def test_one_meaning_is_read_and_shown(said, meant):
    reading = read_order(said, RULES)
    assert (reading.order, reading.read_as) == (read_order(meant, RULES).order, meant)


@pytest.mark.parametrize(
    "said",
    [
        "MOVE 1 north east",
        "MOVE 1 3 4",
        "MOVE 1 12 7",
        "MARCH 1 3 east",
        "MARCH 1 fly E",
        "FLY 1 forced E",
        "MOVE 1 stealth E forced",
        "MOVE 1 east 3",
        'MOVE 1 E "#" W',
        "MARCH",
        "T6 1 5 food",
        "T6 1 2 1,500 swords 2",
        "T6 1 2 2 swords 3 4",
        "T6 1 2 5 food 10",
        "T6 to 1 from 2 food 5",
        'T6 1 2 5 food "# 3" iron',
        "ATTACK 1 with 2",
        "ATTACK with 1 2",
        "T11 1 and 2 5",
    ],
)
def test_two_meanings_or_none_are_refused(said):
    assert isinstance(read_order(said, RULES).order, Refusal)


@pytest.mark.parametrize("seed", range(10))
def test_a_standing_order_is_read_like_any_other(seed):
    lines = [line.text for lines in some_game(seed)[2].values() for line in lines]
    for line in [*lines, *(order.example for order in offered_orders(RULES))]:
        if not isinstance((plain := read_order(line, RULES)).order, Refusal):
            assert read_order(f"@ {line}", RULES) == plain


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("RAISE 1 50 humans spears", "RAISE 1 human 50 spear"),
        ("SELL 1 all iron", "SELL 1 iron all"),
        ("T6 1 2 all food", "T6 1 2 food all"),
        ("MERGE 2 to 1", "MERGE 2 1"),
    ],
)
def test_a_campaigns_orders_are_read_so_too(said, meant):
    assert read_order(said, CAMPAIGN).read_as == meant


def test_the_outcome_shows_how_it_was_read():
    marched, sailed = outcomes("MARCH 1001 east", "SAIL 1003 E")
    assert marched.message.startswith('Read as "MOVE 1001 normal E". Legion 1001 marched')
    assert (sailed.status, sailed.march.steps[0].place) == ("done", (2, 3))
    assert outcomes("SAIL 1001 E")[0].reason == "not-a-fleet"


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        ('"Blue Guard" MOVE 1001 1 E', True),
        ("The Grand Company move 1002 1 S", True),
        ("Leeches HEAL 5", True),
        ("They Give 3 Cheers", False),
        ("The March 1815 Men", False),
    ],
)
def test_an_order_after_a_name_is_pointed_out(name, warned):
    assert bool(read_order(f"L1 1 legion {name}", RULES).warning) == warned


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("T6 1003 1004 food 0 galley 1", "T6 1003/1 1004 food 0 galley 1"),
        ("T6 1003 1004 galley all", "T6 1003/1 1004 food 0 galley all"),
        ("T6 1003/2 1004 food 0 galley 2", "T6 1003/1 1004 food 0 galley 2"),
        ("T6 1003 2 galley 1", "T6 1003/1 2 galley 1"),
        ("T6 1003 0 galley 1", "T6 1003/1 0 galley 1"),
        ("T6 1004/1 1003 food 0 skiff 1", "T6 1004 1003 food 0 skiff 1"),
    ],
)
def test_a_refusal_over_a_ship_gives_a_line_that_works(line, meant):
    assert outcomes(line)[0].message.endswith(f": {meant}")
    assert outcomes(meant)[0].status == "done"


def test_a_line_about_a_guest_waits_below_another():
    lines = "T11 1001 3001 2", "MOVE 1001 1 E W", "T6 1001 2 food 0", "L1 2 legion"
    assert outcomes(*lines)[-1].when == "after"


def lines_out_of_order(seed):
    _, world, orders = some_game(seed, without=["CEDE", "WAIT", "ATTACK"])
    for who, force in list(world.characters())[::2]:
        who.owner = force.owner % 2 + 1  # many guests
    for player, told in resolve(world, orders, RULES)[1].outcomes.items():
        own, waiting = {who.id for who, _ in world.characters() if who.owner == player}, set()
        for outcome in told:
            if not isinstance(order := read_order(outcome.text, RULES).order, Refusal):
                named = own.intersection(order.named(RULES)[1])
                if outcome.when == "after":
                    waiting |= named
                elif named & waiting:
                    yield outcome.text


def test_lines_about_one_character_run_as_they_read():
    assert [line for seed in range(80) for line in lines_out_of_order(seed)] == []
