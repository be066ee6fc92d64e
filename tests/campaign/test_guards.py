"""Guards halt marches and close markets, with no player first and no secret told."""

from random import Random

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.engine.facts.marches import ForceHalted, RearguardLost
from legends.engine.forecast import at_moment, forecast
from legends.engine.guards import is_threat, soldiers_of
from legends.engine.view import Views
from legends.formats.result.reader import load_result
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.web.views.force_details import details
from tests.campaign.realm import STILL, Realm, force, town, troops
from tests.engine.play import orders_in, result_xml, schema, take_view

ON_GUARD = 'guarding="true"'
RANGER = '<character id="9" race="human"><skill name="ranger" level="10"/></character>'
CREW = '<population race="human" count="5"/>'
_GUARDS = replace(STILL.campaign.guards, smuggled=3000)
SMUGGLING = replace(STILL, campaign=replace(STILL.campaign, guards=_GUARDS))
WIDE = "dddddddddd</row><row>dddddddddd"


def riders(number, x, count, *inside, owner=1, more="", mount="horse", **items):
    company = troops(count, kit=f'weapon="spear" mount="{mount}"')
    return force(number, "legion", x, company, *inside, owner=owner, more=more, **items)


def guard(x, count=20, *inside, number=2002, more=ON_GUARD):
    return force(number, "legion", x, troops(count), *inside, owner=2, more=more, food=count * 2)


def fleet(number, x, count, owner=1, more=""):
    slot = troops(count).replace("</slot>", '<item kind="galley" count="1"/></slot>')
    return force(number, "fleet", x, slot, owner=owner, more=more)


def foresee(realm, *lines):
    view = take_view(realm.world, realm.rules, 1)
    return forecast(view, orders_in("\n".join(["PLAYER 1", *lines]))[1], realm.rules)


def way(outcome):
    return [step.place for step in outcome.march.steps]


@pytest.mark.parametrize(("count", "halted"), [(99, True), (100, False)])
def test_five_to_one_goes_past_and_fewer_are_halted_and_attacked(count, halted):
    realm = Realm(riders(1001, 1, count), guard(2))
    (move,) = realm.turn("MOVE 1001 normal E E")
    assert (move.reason == "held", len(way(move))) == (halted, 2 - halted)
    assert f"{count} ÷ 5 = {count // 5}" in move.message
    assert len(realm.record.events.battles) == len(realm.record.events.every(ForceHalted)) == halted


@pytest.mark.parametrize(
    ("holder", "lines"),
    [
        (guard(2, 9), []),
        (guard(2), ["GUARD 2002 none"]),
        (guard(3), ["MOVE 2002 normal W"]),
        (guard(2), ["MOVE 2002 normal E W"]),
        (guard(2, more=""), ["WAIT", "GUARD 2002"]),
    ],
)
def test_only_enough_soldiers_who_stand_on_guard_hold(holder, lines):
    (move,) = Realm(riders(1001, 1, 10), holder).turn("MOVE 1001 normal E E", rival=lines)
    assert move.status == "done"


def test_no_one_is_halted_in_the_peace_by_a_partner_or_without_the_rule():
    for change in {"peace_turns": 1}, {"guards": None}:
        rules = replace(STILL, campaign=replace(STILL.campaign, **change))
        realm = Realm(riders(1001, 1, 10), guard(2), rules=rules)
        assert realm.turn("MOVE 1001 normal E E")[0].status == "done"
    realm = Realm(riders(1001, 1, 10), guard(2))
    realm.turn("TREATY 2 peace", rival=["TREATY 1 peace"])
    assert realm.turn("MOVE 1001 normal E E")[0].status == "done"


def test_flight_and_stealth_go_past_but_a_ranger_spots_stealth():
    def reason(mode, *spotter):
        realm = Realm(riders(1001, 1, 10, mount="pegasus"), guard(2, 20, *spotter), row="....")
        return realm.turn(f"MOVE 1001 {mode} E E")[0].reason

    assert [reason("fly", RANGER), reason("stealth"), reason("normal")] == [None, None, "held"]
    assert reason("stealth", RANGER) == "held"


def test_a_force_may_leave_where_it_began():
    realm = Realm(riders(1001, 2, 10), guard(2))
    assert realm.turn("MOVE 1001 normal E E")[0].status == "done"


def test_an_escort_on_the_same_steps_takes_a_trader_past():
    realm = Realm(riders(1001, 1, 1), riders(1002, 1, 99), guard(2))
    assert {o.status for o in realm.turn("MOVE 1001 1 E E", "MOVE 1002 1 E E")} == {"done"}
    realm = Realm(riders(1001, 1, 1), riders(1002, 3, 100), guard(2))
    assert [o.reason for o in realm.turn("MOVE 1001 1 E E", "MOVE 1002 1 W W")] == ["held", None]


@pytest.mark.parametrize(
    ("row", "mover", "holder", "reason"),
    [
        ("~~~~", fleet(1001, 1, 10), fleet(2002, 2, 20, 2, ON_GUARD), "held"),
        ("~.~~", fleet(1001, 1, 10), fleet(2002, 2, 20, 2, ON_GUARD), "held"),
        ("~.~~", fleet(1001, 1, 10), guard(2), None),
        ("....</row><row>~~~~", riders(1001, 1, 10), fleet(2002, 2, 20, 2, ON_GUARD), None),
        ("....", riders(1001, 1, 10), town(2002, 2, troops(20), owner=2, more=ON_GUARD), "held"),
    ],
)
def test_each_holds_against_its_own_kind(row, mover, holder, reason):
    assert Realm(mover, holder, row=row).turn("MOVE 1001 normal E E")[0].reason == reason


@pytest.mark.parametrize(
    "dodge",
    [
        ["GUARD 2002 none"],
        ["DISBAND 2002/1 all"],
        ["CEDE 2002 3"],
        ["CEDE 2002 1"],
        ["SPLIT 2002 SLOT 1 all"],
        ["SPLIT 2002 SLOT 1 all", "DISBAND NEW1/1 all"],
        ["SPLIT 2002 SLOT 1 all", "CEDE NEW1 3"],
    ],
)
@pytest.mark.parametrize("path", ["E", "E E"])
def test_a_guard_cannot_stop_a_force_and_then_decline_the_battle(dodge, path):
    realm = Realm(riders(1001, 1, 50), guard(2), players=3)
    realm.turn(f"MOVE 1001 normal {path}", rival=["WAIT", *dodge])
    (battle,) = realm.record.events.battles
    assert sum(each.heads for each in battle.fighters if each.owner == 2) == 20


@pytest.mark.parametrize("lines", [[], ["MOVE 1001 stealth E"]])
def test_a_guard_that_sees_no_foe_may_disband_and_so_learns_nothing(lines):
    realm = Realm(riders(1001, 1, 10), guard(2), row="....")
    realm.turn(*lines, rival=["WAIT", "DISBAND 2002/1 all"])
    assert realm[2002].people == 20


@pytest.mark.parametrize(
    ("cargo", "seen"),
    [({"wine": 30, "food": 200, "crowns": 9000}, False), ({"wine": 16, "salt": 15}, True)],
)
def test_stealth_hides_only_a_light_cargo(cargo, seen):
    ship = force(1001, "fleet", 1, CREW, merchantman=1, **cargo)
    realm = Realm(ship, fleet(2002, 2, 20, 2, ON_GUARD), row="~~~~", rules=SMUGGLING)
    warnings = " ".join(foresee(realm, "MOVE 1001 stealth E E").outcomes[0].warnings)
    assert ("3,100 (salt 15 × 100 + wine 16 × 100)" in warnings) == seen
    assert (realm.turn("MOVE 1001 stealth E E")[0].reason == "held") == seen


@pytest.mark.parametrize("owner", [1, 3])
def test_a_cargo_cannot_hide_in_a_characters_hands(owner):
    wine = '<item kind="wine" count="99"/>'
    mule = f'<character id="7" race="human" owner="{owner}">{wine}</character>'
    ship = force(1001, "fleet", 1, CREW, mule, merchantman=1, food=50)
    realm = Realm(ship, fleet(2002, 2, 20, 2, ON_GUARD), row="~~~~", players=3, rules=SMUGGLING)
    assert realm.turn("MOVE 1001 stealth E E")[0].reason == "held"


def test_a_hidden_force_that_buys_a_cargo_is_seen_and_is_warned():
    ship = force(1001, "fleet", 1, CREW, merchantman=1, food=50, crowns=900)
    realm = Realm(
        ship, town(3001, 2, owner=0), riders(2002, 3, 5, owner=2), row="~..", rules=SMUGGLING
    )
    _, purchase = realm.turn("MOVE 1001 stealth E", "BUY 1001 wine 31")
    assert "is seen from now on" in purchase.warnings[0]
    assert 1001 in take_view(realm.world, realm.rules, 2).forces


@pytest.mark.parametrize(("mode", "doubted"), [("normal", True), ("fly", False)])
def test_the_lit_reach_doubts_what_lies_past_a_known_guard(mode, doubted):
    realm = Realm(riders(1001, 1, 10, mount="pegasus"), riders(1002, 4, 1), guard(2), row="....")
    realm.turn()
    result = Views(realm.record).result(1)
    (shown,) = details(result, at_moment(result.world, [], realm.rules, "before"), ["1001"], mode)
    assert [2, 1] in shown["reach"]["known"]
    assert [3, 1] in shown["reach"]["unknown" if doubted else "known"]


@pytest.mark.parametrize(("count", "left"), [(10, 0), (25, 15)])
@pytest.mark.parametrize("dodge", [[], ["WAIT", "SPLIT 2002 SLOT 1 7", "TACTICS NEW1 flee"]])
def test_a_guard_that_halts_and_runs_loses_its_rearguard(count, left, dodge):
    walkers = force(1001, "legion", 1, troops(45), food=90)
    realm = Realm(walkers, guard(2, count), row="....")
    realm.turn("MOVE 1001 normal E E", rival=["TACTICS 2002 flee", *dodge])
    assert soldiers_of(each for each in realm.world.forces.values() if each.owner == 2) == left
    assert "10 - 0 dead" in realm.record.events.every(RearguardLost)[0].words()


def test_a_guard_that_lost_enough_in_the_fight_loses_no_more():
    realm = Realm(riders(1001, 1, 140), guard(2, 30), row="....")
    realm.turn("MOVE 1001 normal E E", rival=["TACTICS 2002 charge RETREAT 50"])
    assert realm.record.events.battles and not realm.record.events.every(RearguardLost)


def test_a_cornered_guard_cannot_close_a_market_for_ever():
    realm = Realm(town(1008, 1, troops(30), wine=50, food=500), guard(1, 12), row=".")
    sales = [realm.turn("SELL 1008 wine 5", rival=["TACTICS 2002 flee"])[0] for _ in range(2)]
    assert [each.reason for each in sales] == ["held", None]


def market(soldiers, x):
    return Realm(riders(1001, x, soldiers, wine=5), guard(2), town(3001, 2, owner=0))


@pytest.mark.parametrize(("soldiers", "reason"), [(99, "held"), (100, None)])
def test_the_market_is_closed_until_the_guard_is_outnumbered(soldiers, reason):
    assert market(soldiers, 1).turn("MOVE 1001 1 E", "SELL 1001 wine 5")[1].reason == reason
    assert market(soldiers, 2).turn("SELL 1001 wine 5")[0].reason == reason


def test_a_line_before_the_march_meets_the_guards_of_the_last_report():
    assert market(10, 2).turn("SELL 1001 wine 5", rival=["GUARD 2002 none"])[0].reason == "held"
    assert foresee(market(10, 2), "SELL 1001 wine 5").faults == 1
    waiting = market(10, 2).turn("WAIT", "SELL 1001 wine 5", rival=["GUARD 2002 none"])
    assert waiting[1].status == "done"


def test_the_forecast_doubts_a_step_past_a_guard_that_was_seen_and_no_other():
    (seen,) = foresee(Realm(riders(1001, 1, 10), guard(2)), "MOVE 1001 1 E E").outcomes
    assert seen.uncertain and "2002" in seen.warnings[0]
    realm = Realm(riders(1001, 1, 10), riders(1002, 3, 10), guard(2, more=""))
    assert not foresee(realm, "MOVE 1001 1 E E").outcomes[0].uncertain


def test_the_map_remembers_a_guard_until_it_looks_again(tmp_path):
    realm = Realm(riders(1001, 4, 10), guard(5))
    realm.turn("MOVE 1001 1 W W", rival=[])
    realm.turn(rival=["GUARD 2002 none"])
    result = Views(realm.record).result(1)
    assert [each.id for each in result.world.atlases["player-1"][5, 1].guards] == [2002]
    xml = result_xml(realm.record, 1)
    schema("result").assertValid(etree.fromstring(xml))
    (path := tmp_path / "result.xml").write_bytes(xml)
    assert load_result(path).world.atlases == result.world.atlases
    whole = write_world(realm.world, realm.rules)
    schema("world").assertValid(etree.fromstring(whole))
    assert read_world(whole, "world.xml", realm.rules).atlases == realm.world.atlases
    realm.turn("MOVE 1001 1 E E")
    assert not realm.world.atlases["player-1"][5, 1].guards


def test_a_journey_goes_round_a_known_guard_only_if_that_costs_no_turn():
    def first_step(south):
        walkers = force(1001, "legion", 1, troops(10), food=20)
        realm = Realm(walkers, riders(1002, 4, 1), guard(2), row=f"....</row><row>{south}")
        (foreseen,) = foresee(realm, "MOVE 1001 normal TO 4 1").outcomes
        (move,) = realm.turn("MOVE 1001 normal TO 4 1")
        assert way(foreseen)[0] == way(move)[0]
        return way(move)[0]

    assert [first_step(south) for south in ("....", "~m~~", "~~~~")] == [(2, 2), (2, 1), (2, 1)]


def skirmish(dice, secret):
    """Only the guard's true strength and its spotter are drawn from `secret`."""
    own = [riders(1001 + n, dice.randint(1, 6), dice.randint(1, 120), wine=3) for n in range(3)]
    guards = [
        guard(dice.randint(2, 7), secret.randint(11, 49), *[RANGER] * (n and secret.random() < 0.5),
              number=2001 + n)
        for n in range(2)
    ]  # fmt: skip
    lines = []
    for number in range(1001, 1004):
        path = dice.choice(["E E E", "W W", "E SE NE", f"TO {dice.randint(1, 9)} 1"])
        lines += [f"MOVE {number} {dice.choice(['normal', 'stealth'])} {path}"]
        lines += [f"SELL {number} wine 1"]
    return [*own, *guards, town(3001, 4, owner=0)], lines


@pytest.mark.parametrize("seed", range(15))
def test_a_forecast_tells_nothing_of_a_guards_strength_or_spotters(seed):
    texts = set()
    for secret in range(3):
        forces, lines = skirmish(Random(seed), Random(secret))
        texts.add(Realm(*forces, row=WIDE).forecast(*lines))
    assert len(texts) == 1


@pytest.mark.parametrize("seed", range(25))
def test_no_player_goes_first_and_every_halt_is_by_a_guard_that_fights(seed):
    def play(shift):
        dice = Random(seed)
        forces, lines = skirmish(dice, Random(seed))
        rival = dice.choice(
            [[], ["GUARD 2001 none"], ["MOVE 2002 1 W"], ["WAIT", "GUARD 2001 none"]]
        )
        # The player with the lowest id is run first.
        realm = Realm(*forces, riders(shift, 10, 1, owner=2), row=WIDE)
        outcomes = realm.turn(*lines, rival=rival)
        fought = {battle.place for battle in realm.record.events.battles}
        assert {each.place for each in realm.record.events.every(ForceHalted)} <= fought
        return [(each.status, each.message) for each in outcomes]

    assert play(500) == play(5000)


@pytest.mark.parametrize("mode", ["normal", "stealth"])
def test_a_passer_by_maps_no_guard_that_marched_away(mode):
    realm = Realm(riders(1001, 1, 10), guard(3, more=""), row="..........")
    realm.turn("MOVE 1001 normal E E E E E", rival=["GUARD 2002", f"MOVE 2002 {mode} W"])
    atlas = realm.world.atlases["player-1"]
    mapped = [place for place, province in atlas.items() if province.guards]
    assert mapped == [(2, 1)] * (mode == "normal")


def test_only_a_guard_that_would_attack_is_drawn_as_a_threat():
    def threats():
        view = take_view(realm.world, realm.rules, 1)
        known = (g for province in view.atlases["player-1"].values() for g in province.guards)
        return {each.id: is_threat(view, realm.rules, each) for each in known}

    realm = Realm(riders(1001, 1, 10, more=ON_GUARD), guard(2))
    assert threats() == {1001: False, 2002: True}
    realm.turn("TREATY 2 peace", rival=["TREATY 1 peace"])
    assert not any(threats().values())


@pytest.mark.parametrize(
    ("mover", "line", "warned"),
    [
        (riders(1001, 4, 20, mount="pegasus"), "MOVE 1001 fly E", True),
        (riders(1001, 4, 20, mount="pegasus"), "MOVE 1001 fly E E", False),
        (riders(1001, 1, 20, mount="pegasus"), "MOVE 1001 fly E E E E", True),
        (riders(1001, 1, 20, mount="pegasus"), "MOVE 1001 fly E E E E E", False),
        (riders(1001, 1, 20), "MOVE 1001 normal E E E E E", True),
        (fleet(1001, 4, 20), "MOVE 1001 normal E", True),
        (fleet(1001, 4, 20), "MOVE 1001 normal E E", False),
    ],
)
def test_the_forecast_warns_of_a_guard_where_a_march_ends_or_beyond_the_unknown(
    mover, line, warned
):
    row = "dddddddddd</row><row>~~~~~~~~~~"
    realm = Realm(mover, guard(5), town(9, 6, people=10), row=row)
    (move,) = foresee(realm, line).outcomes
    assert sum("stood guard at 5,1" in each for each in move.warnings) == warned
