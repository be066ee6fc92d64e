from benchmarks.trial import GameTally, play
from legends.autoplay.styles import CONQUEROR
from legends.autoplay.writing import write_orders
from legends.common.bundled import bundled
from legends.engine.events import Events, Ledger
from legends.engine.record import TurnRecord
from legends.engine.view import Views
from legends.formats.rules_file import read_rules, standard_rules
from legends.formats.world.reader import load_world
from legends.world.world import Faction, Player
from legends.worldgen.generate import campaign_rules, generate_world
from tests.engine.play import start

RULES = standard_rules()
COAST = ("....~~~....",) * 3


def scene(forces, rows=COAST, rules=RULES):
    """A world of two players, in which player 1 knows the whole map."""
    drawn = "".join(f"<row>{row}</row>" for row in rows)
    lookouts = "".join(
        f'<force id="{9000 + x}" kind="legion" owner="1" x="{x}" y="2"/>'
        for x in range(1, len(rows[0]) + 1)
    )
    players = '<player id="1"/><player id="2"/>'
    world = start(f'<world seed="1"><map>{drawn}</map>{players}{forces}{lookouts}</world>', rules)
    world.forces = {number: force for number, force in world.forces.items() if number < 9000}
    return world


def force(number, kind, owner, x, inside=""):
    return f'<force id="{number}" kind="{kind}" owner="{owner}" x="{x}" y="2">{inside}</force>'


def soldiers(count):
    return f'<slot number="1"><soldiers race="human" count="{count}" weapon="sword"/></slot>'


def stores(**counts):
    return "".join(f'<item kind="{kind}" count="{count}"/>' for kind, count in counts.items())


STEWARD = '<character id="5" race="human"/>'


def orders(world, rules=RULES):
    return write_orders(Views(TurnRecord(world, rules, Events())).result(1), CONQUEROR)


def after(world, turns, rules=RULES):
    records = list(play(world, rules, turns))
    assert not [o for r in records for o in r.events.outcomes[1] if o.status == "refused"]
    return records[-1].world


def test_an_army_marches_on_a_town_and_takes_it():
    world = scene(force(1, "legion", 1, 1, soldiers(90)) + force(2, "location", 0, 4, soldiers(9)))
    assert "MOVE 1 normal TO 4 2\nATTACK 1 2\n" in orders(world)
    assert after(world, 1).forces[2].owner == 1


def test_it_keeps_the_peace():
    rules = read_rules("[campaign]\npeace_turns = 1")
    world = scene(force(1, "legion", 1, 1, soldiers(90)) + force(2, "location", 0, 4), rules=rules)
    assert "ATTACK" not in orders(world, rules)
    assert after(world, 2, rules).forces[2].owner == 1


def test_it_leaves_an_allys_town_alone():
    world = scene(force(1, "legion", 1, 1, soldiers(150)) + force(2, "location", 2, 4))
    assert "ATTACK" in orders(world)
    world.players = {n: Player(n, "Ally", faction=1) for n in world.players}
    world.factions = {1: Faction(1, "League")}
    world.atlases["faction-1"] = world.atlases["player-1"]
    assert "ATTACK" not in orders(world)


def test_a_weak_army_goes_home_instead():
    towns = force(2, "location", 2, 4) + force(3, "location", 1, 1)
    assert after(scene(force(1, "legion", 1, 3, soldiers(9)) + towns), 1).forces[1].place == (1, 2)


def test_a_port_builds_a_ship_to_take_a_town_across_the_sea():
    port = STEWARD + soldiers(100) + stores(lumber=120, iron=10, crowns=60)
    world = after(scene(force(1, "location", 1, 4, port) + force(2, "location", 2, 8)), 2)
    assert world.forces[2].owner == 1
    assert 5 in world.forces[1].characters  # who stays, to form the next fleet


def test_a_rich_town_with_no_coast_raises_riders_who_carry_its_foot():
    people = '<population race="human" count="1000"/>'
    town = STEWARD + people + soldiers(140) + stores(crowns=2000, food=1000, iron=50)
    world = scene(force(1, "location", 1, 2, town) + force(2, "location", 0, 10))
    world.turn = 5
    world = after(world, 2)
    mounts = {c.mount for f in world.forces.values() if f.place == (10, 2) for c in f.companies}
    assert (world.forces[2].owner, mounts) == (1, {"wardrake", None})


def test_a_town_recruits_what_it_can_pay_for_and_no_more():
    town = '<population race="elf" count="1000"/>' + stores(crowns=40, food=400, iron=100)
    (company,) = after(scene(force(1, "location", 1, 1, town)), 1).forces[1].companies
    assert (company.race, company.count, company.kit) == ("elf", 10, ["sword", "leather"])


def test_a_player_with_nothing_sends_a_file_with_no_orders():
    assert (
        orders(scene(""))
        == "PLAYER 1\nTURN 1\n# Written by autoplay, in the conqueror style.\nEND\n"
    )


def test_what_a_player_cannot_see_changes_nothing():
    army = force(1, "legion", 1, 1, soldiers(90))
    thin, thick = (scene(army + force(2, "location", 2, 4, soldiers(n))) for n in (1001, 9000))
    assert orders(thin) == orders(thick)


def test_the_sample_game_plays_on_under_the_standard_rules():
    tally = GameTally()
    for record in play(load_world(bundled("templates/sample-world.xml"), RULES), RULES, 8):
        tally.add(record)
    assert tally.counts["battles"] and tally.counts["marches"] and not tally.unbalanced
    assert tally.counts["refused"] * 50 <= tally.counts["lines"]


def test_five_styles_play_a_short_campaign_with_all_its_systems():
    rules, tally = campaign_rules(5, None), GameTally()
    for record in play(generate_world("Trial", 5, None, 1, rules), rules, 12):
        tally.add(record)
    assert not tally.unbalanced
    deeds = ("flights", "voyages", "wagon trains", "laden merchantmen", "HoardWon")
    assert [deed for deed in deeds if not tally.counts[deed]] == []
    assert tally.counts["refused"] * 100 <= tally.counts["lines"]


def test_the_tally_notices_a_ledger_that_does_not_add_up():
    tally, ledger = GameTally(), Ledger(before={"food": 5}, used={"food": 2}, after={"food": 4})
    tally.add(TurnRecord(scene(""), RULES, Events(ledger=ledger)))
    assert tally.unbalanced == [0]


def test_a_port_that_cannot_build_a_ship_forms_no_fleet():
    world = scene(force(1, "location", 1, 4, STEWARD + soldiers(90)) + force(2, "location", 2, 8))
    assert "FORM" not in orders(world)
