"""What the autoplayer remembers, whom it treats with, and its use of the roads."""

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from legends.autoplay.goals import Goal, goals_of
from legends.autoplay.levels import EASY, HARD
from legends.autoplay.memory import GRUDGE, Memory
from legends.autoplay.plan import Plan
from legends.autoplay.styles import ADVENTURER, CONQUEROR, RAIDER, TRADER
from legends.autoplay.war import targets
from legends.autoplay.war.lanes import calling_places
from legends.autoplay.war.raids import raid
from legends.autoplay.writing import write_orders
from legends.engine.events import Events
from legends.engine.record import Standings, TurnRecord
from legends.engine.view import Views
from legends.world.map import Landmark
from legends.world.story import End, Event, When
from legends.world.world import Faction
from tests.campaign.realm import force, town, troops
from tests.campaign.test_styles import CREW, RULES, SWORDS, realm_of

RICH = {"crowns": 2000, "food": 2000, "lumber": 400, "iron": 100}
DRAKE = 'weapon="spear" mount="wardrake"'
GALLEY = '<slot number="1"><soldiers race="human" count="35" weapon="sword"/>{}</slot>'.format(
    '<item kind="galley" count="1"/>'
)


class Duel:
    """The autoplayer holds position 1, and the test gives the orders of position 2."""

    def __init__(self, style, *forces, **world):
        self.style, self.realm, self.memory = style, realm_of(*forces, **world), Memory()
        self.realm.record = TurnRecord(self.realm.world, RULES, Events())

    def result(self):
        return Views(self.realm.record).result(1)

    def orders(self):
        text = write_orders(self.result(), self.style, self.memory)
        return [line for line in text.splitlines()[3:-1] if line[:1].isalpha()]

    def turn(self, *rival):
        lines = self.orders()
        assert [
            o.message for o in self.realm.turn(*lines, rival=rival) if o.status == "refused"
        ] == []
        return lines

    @property
    def terms(self):
        return self.realm.world.treaty(1, 2)


def neighbours(style):
    thug = force(7, "legion", 4, troops(12), owner=2, food=24)
    return Duel(style, town(9, 1, troops(60), **RICH), town(8, 4, owner=2, **RICH), thug)


def test_a_neighbour_gets_terms_of_trade_and_never_the_pact_that_it_asks():
    duel = neighbours(ADVENTURER._replace(privateers=0))
    duel.turn("TREATY 1 pact")
    duel.turn()
    assert duel.terms == "trade"


def test_a_stranger_gets_nothing():
    duel = Duel(TRADER, town(9, 1, **RICH), force(7, "legion", 16, troops(1), owner=2))
    duel.turn("TREATY 1 pact")
    duel.turn()
    assert duel.terms == "none"


def test_an_attack_is_held_against_a_player_for_many_turns():
    duel = neighbours(ADVENTURER._replace(privateers=0, army=0))
    duel.turn("MOVE 7 normal W W W", "ATTACK 7 9")
    duel.turn("TREATY 1 peace")
    for _ in range(GRUDGE - 1):
        duel.turn()
        assert duel.terms == "none"
    duel.turn()
    assert duel.terms == "peace"
    assert not duel.memory.strengths and len(msgpack.encode(duel.memory)) < 200


@pytest.mark.parametrize(("renown", "terms"), [(100, "peace"), (400, "none")])
def test_it_breaks_with_a_leader_who_is_about_to_win(renown, terms):
    duel = neighbours(ADVENTURER)
    players = duel.realm.world.players
    players[2] = replace(players[2], renown=renown)
    duel.realm.turn("TREATY 2 peace", rival=["TREATY 1 peace"])
    duel.turn()
    assert duel.terms == terms


def storming(style=RAIDER, defenders=10):
    army = force(1, "legion", 1, troops(170, kit=SWORDS), food=600, wagon=15, crowns=999)
    foe = town(8, 2, troops(defenders, kit=SWORDS), owner=2, more='walls="1"', **RICH)
    return Duel(style, army, town(9, 16, people=100), foe)


def test_it_storms_only_if_the_simulator_agrees(monkeypatch):
    assert "ATTACK 1 8" in storming().orders()
    monkeypatch.setattr(targets, "ODDS", 0)  # so that its rough sum lets any army try
    duel = storming()
    duel.realm[1].slots[1].soldiers = replace(duel.realm[1].companies[0], count=45)
    assert "ATTACK 1 8" not in duel.orders()


def test_it_does_not_storm_again_the_walls_that_beat_it():
    duel = storming(defenders=400)
    assert "ATTACK 1 8" in duel.turn()
    duel.realm.world.forces[1] = storming().realm[1]  # a second army, as strong as the first
    assert "ATTACK 1 8" not in duel.orders()
    duel.memory = Memory(duel.realm.world.turn)
    assert "ATTACK 1 8" in duel.orders()


def test_two_armies_storm_together_what_neither_could_alone():
    half = force(1, "legion", 1, troops(85, kit=SWORDS), food=170, crowns=99)
    other = half.replace('id="1"', 'id="2"').replace('x="1"', 'x="3"')
    duel = Duel(RAIDER, half, other, town(9, 16), town(8, 2, owner=2, more='walls="1"'))
    assert {"ATTACK 1 8", "ATTACK 2 8"} <= set(duel.turn())
    assert duel.realm[8].owner == 1


def test_a_spy_is_sent_and_what_it_learns_is_kept():
    skill = '<skill name="thief" level="90"/>'
    thief = f'<character id="5" race="human" mount="pegasus">{skill}</character>'
    duel = Duel(
        CONQUEROR, town(9, 1), force(1, "legion", 1, thief), town(8, 6, troops(77), owner=2, **RICH)
    )
    duel.realm.world.turn = 10
    assert "SPY 5 8" in duel.turn()
    duel.turn()
    assert [each.count for each in duel.memory.strengths[8].companies] == [77]


@pytest.mark.parametrize(("style", "robbed"), [(RAIDER, True), (RAIDER.at(EASY), False)])
def test_a_privateer_waits_on_the_way_to_where_a_traders_cargo_is_sold(style, robbed):
    duel = Duel(
        style._replace(neutrals=0, rivals=0),
        town(9, 1, people=100),
        force(1, "fleet", 2, GALLEY, food=240, crowns=99),
        town(7, 5, owner=0),
        town(8, 9, owner=2, **RICH),
        force(2, "fleet", 9, CREW, owner=2, merchantman=1, wine=400, food=50),
        row="d~~~d~~~d",
    )
    duel.realm.turn(rival=["TREATY 1 trade"])
    duel.turn()
    duel.turn()
    duel.turn("MOVE 2 normal TO 5 1")
    assert (2 not in duel.realm.world.forces) == robbed


def test_it_looks_first_for_a_trader_whose_ships_it_has_not_seen():
    ports = town(9, 15), town(7, 3, owner=3), town(8, 27, owner=2)
    duel = Duel(RAIDER, *ports, row="~~d" + "~" * 11 + "d" + "~" * 11 + "d", players=3)
    duel.memory.traders = {2: 0, 3: 0}
    for escorted, port in (2, (3, 1)), (3, (27, 1)):
        duel.memory.callers = {(10, 1): {escorted: 0}}
        assert calling_places(Plan(duel.result(), RAIDER, duel.memory))[0] == port


@pytest.mark.parametrize(("unescorted", "riders"), [({}, 3), ({2: 0}, 5)])
def test_more_riders_go_out_for_a_trader_who_has_no_escort(unescorted, riders):
    home = town(9, 10, troops(99), troops(20, slot=2, kit=DRAKE), **RICH)
    ports = [town(10 + x, x, owner=0) for x in (2, 4, 7, 13, 16, 19)]
    duel = Duel(RAIDER._replace(privateers=1, neutrals=0), home, *ports, row="ff~" * 7)
    duel.memory.traders, duel.memory.unescorted = {2: 0}, unescorted
    duel.realm.turn()
    plan = Plan(duel.result(), duel.style, duel.memory)
    raid(plan)
    assert sum(each.kind == "legion" for each in plan.forces) == riders


@pytest.mark.parametrize(("faction", "attacks"), [(None, True), (1, False)])
def test_a_rider_spares_a_ship_in_a_port_that_may_be_its_allys(faction, attacks):
    rider = force(1, "legion", 4, troops(1, kit=DRAKE), food=30)
    ship = force(2, "fleet", 5, CREW, owner=2, merchantman=1, food=50)
    port = town(8, 7, troops(99), owner=3)
    duel = Duel(RAIDER, town(9, 1), rider, ship, port, row="ffff~~f", players=3)
    duel.realm.turn()
    result = duel.result()
    if faction:
        view = result.world
        view.players[1], view.factions[1] = replace(view.players[1], faction=1), Faction(1, "Ours")
        view.atlases["faction-1"] = view.atlases.pop("player-1")
    raid(plan := Plan(result, RAIDER, duel.memory))
    assert ("ATTACK 1 2" in plan.text()) == attacks


@pytest.mark.parametrize(("wrongs", "soldiers"), [({}, 0), ({2: 0}, 25)])
def test_a_merchantman_gets_a_crew_and_an_escort_against_an_enemy(wrongs, soldiers):
    home = town(9, 1, troops(90), **RICH)
    duel = Duel(TRADER._replace(neutrals=0), home, town(8, 4, owner=0), row="d~~.")
    duel.memory.wrongs = wrongs
    duel.turn()
    (fleet,) = [each for each in duel.realm.world.forces.values() if each.kind == "fleet"]
    assert (fleet.place, sum(c.count for c in fleet.companies)) == ((4, 1), soldiers)


def test_a_town_too_weak_to_stand_guard_still_seizes_an_unarmed_ship():
    ship = force(2, "fleet", 1, CREW, owner=2, merchantman=1, wine=400, food=50)
    duel = Duel(TRADER, town(9, 1, troops(20), people=400, food=99, crowns=9), ship, row="d~~")
    duel.turn()
    assert duel.realm[9].items["wine"] == 400


def test_it_drives_off_a_blockade():
    blockade = force(2, "fleet", 2, GALLEY.replace("35", "15"), owner=2, food=200, crowns=99)
    duel = Duel(TRADER, town(9, 1, troops(160, kit=SWORDS), **RICH), blockade, row="d~~~d")
    for _ in range(3):
        duel.turn("GUARD 2")
    assert all(each.place != (2, 1) for each in duel.realm.world.forces.values() if each.owner == 2)


def test_the_levels_differ_in_tactics_guards_and_spells():
    mage = '<character id="5" race="human" level="2"><skill name="magic" level="20"/>{}</character>'
    home = town(9, 1, mage.format('<spell number="225" memorised="true"/>'), troops(60), **RICH)
    duels = [Duel(style, home) for style in (RAIDER.at(EASY), RAIDER, RAIDER.at(HARD))]
    for duel in duels:
        duel.realm.world.turn = 1  # in the first turn its mage would go scouting
    easy, normal, hard = (duel.orders() for duel in duels)
    assert not [line for line in easy if line.split()[0] in ("TACTICS", "GUARD", "LEARN")]
    assert {"TACTICS 9/1 hold RETREAT 80", "GUARD 9", "LEARN 5 stone-hail"} <= set(normal)
    assert "TACTICS 9/1 take-cover RETREAT 100" in hard


@pytest.mark.parametrize(
    ("terms", "goal"),
    [
        ("defeats The Troll King", Goal("The Troll King", None, 0, [])),
        ("holds 1,800 crowns, in turn 9 or later", Goal("", "crowns", 1800, [])),
        ("defeats Mog and holds 2 horses at 3,1", Goal("Mog", "horse", 2, [(3, 1)])),
        ("defeats a certain foe", None),
    ],
)
def test_a_goal_is_read_from_the_standings(terms, goal):
    result = Duel(RAIDER, town(9, 1)).result()
    result.standings = Standings(
        0, None, [], story=f"By the story, a side wins as soon as it {terms}."
    )
    assert [each[:4] for each in goals_of(result)] == ([goal[:4]] if goal else [])


@pytest.mark.parametrize("secret", [False, True])
def test_it_fetches_the_prize_of_a_story_whose_ending_it_can_read(secret):
    home = town(9, 1, troops(150, kit=SWORDS), **RICH)
    hoard = force(3, "legion", 6, '<lair renown="1"/>', troops(2), owner=0, starmail=1)
    duel = Duel(TRADER, home, town(8, 16, owner=2), hoard)
    world = duel.realm.world
    world.description = "The starmail lies at 6,1. Bring it to the Shrine."
    world.map.places = (Landmark("Shrine", (2, 1)),)
    ending = End("side", secret=secret)
    world.events = [Event("Won", When(holds="starmail", at="Shrine", turns=2), (ending,))]
    while duel.realm.world.turn < 8 and not duel.realm.world.winners:
        duel.turn()
    assert duel.realm.world.winners == (() if secret else ("player-1",))
