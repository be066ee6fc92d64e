"""Spies, and what cheap scouts can map."""

from collections import Counter

import pytest
from msgspec.structs import replace

from legends.engine.facts.spying import Spied, SpyKilled, SpyNoticed
from legends.engine.view import Views
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.present.briefing import Briefing
from tests.campaign.realm import Realm, force, troops
from tests.campaign.test_plunder import UNFED, people, told


def thief(number, skill=10):
    skills = f'<skill name="thief" level="{skill}"/>' if skill else ""
    return f'<character id="{number}" race="human">{skills}</character>'


def watched(*inside, seed=1, x=2, skill=10, kit="spear", wine=7):
    garrison = troops(12, kit=f'weapon="{kit}"')
    target = force(2, "legion", x, garrison, *inside, owner=2, wine=wine)
    realm = Realm(force(1, "legion", 1, thief(5, skill)), target, rules=UNFED)
    realm.world.seed = seed
    return realm


def test_a_spy_learns_by_its_margin_and_runs_a_risk():
    ends = Counter()
    for seed in range(80):
        realm = watched(seed=seed)
        (outcome,) = realm.turn("SPY 5 2")
        spied, noticed = told(realm, 1, Spied), told(realm, 2, SpyNoticed)
        dead = realm[1].characters[5].dead
        assert dead == bool(told(realm, 1, SpyKilled)) == any(each.killed for each in noticed)
        if spied:
            margin, (company,) = int(outcome.message.split("= ")[1][:-1]), spied[0].companies
            assert company.soldiers.count == 12 and not noticed
            assert company.soldiers.weapon == ("spear" if margin >= 15 else None)
            assert spied[0].cargo == ({"wine": 7} if margin >= 30 else None)
        ends["spied" if spied else "killed" if dead else "noticed" if noticed else "failed"] += 1
    assert len(ends) == 4 and ends["spied"] > 40


@pytest.mark.parametrize("seed", range(20))
def test_neither_side_learns_more_than_the_roll_allows(seed):
    def results(*lines, **held):
        realm = watched(seed=seed, **held)
        realm.turn(*lines)
        return realm, Views(realm.record).result(1), Views(realm.record).result(2)

    realm, spy, target = results("SPY 5 2")
    (spied,) = told(realm, 1, Spied) or [None]
    assert (results("SPY 5 2", kit="bow")[1] != spy) == bool(spied and spied.knows_kit)
    assert (results("SPY 5 2", wine=8)[1] != spy) == bool(spied and spied.cargo)
    assert (results()[2] != target) == bool(told(realm, 2, SpyNoticed))


def test_a_good_spotter_foils_every_spy():
    for seed in range(10):
        realm = watched(thief(6, 70), seed=seed)
        realm.turn("SPY 5 2")
        assert not told(realm, 1, Spied)


def test_a_far_a_hidden_and_an_unused_id_are_refused_alike():
    far, hidden, unused = watched(x=3), watched(x=3), watched()
    del unused.world.forces[2]
    ends = [
        far.turn("SPY 5 2"),
        hidden.turn("SPY 5 2", rival=["MOVE 2 stealth W"]),
        unused.turn("SPY 5 2"),
    ]
    assert ends[0] == ends[1] == ends[2] and ends[0][0].reason == "no-target"


def test_it_needs_the_skill_and_all_the_actions():
    assert watched(skill=0).turn("SPY 5 2")[0].reason == "not-learned"
    assert watched().turn("SPY 5 2", "SPY 5 2")[1].reason == "no-actions"


def test_the_forecast_gives_the_odds_and_warns_of_a_target_out_of_reach():
    realm = watched(x=3)
    realm.turn("MOVE 1 normal E")
    words = " ".join(realm.forecast("SPY 5 2", "MOVE 1 normal W").split())
    assert "the chance is 70%" in words and "risk of death 6%" in words and "out of reach" in words


@pytest.mark.parametrize(
    ("inside", "scouting", "known"),
    [(people(1), True, 5), (people(1), False, 10), (thief(5), True, 10)],
)
def test_a_few_with_no_character_map_only_where_they_stop(inside, scouting, known):
    rules = UNFED if scouting else replace(UNFED, scouting=None)
    realm = Realm(force(1, "legion", 1, inside, pegasus=1), rules=rules)
    realm.turn("MOVE 1 fly E E E E E E E E")
    assert realm[1].place == (9, 1)
    assert len(realm.world.atlases["player-1"]) == known


def test_the_map_marks_plunder_and_spying():
    wagons, camp = force(2, "legion", 1, owner=2, wine=1), force(3, "legion", 2, people(1), owner=2)
    realm = Realm(force(1, "legion", 1, thief(5, 60)), wagons, camp, rules=UNFED)
    realm.turn("ATTACK 1", "SPY 5 3")
    scene = Briefing(Views(realm.record).result(1)).scene
    assert scene.raids == {"plunder": {(1, 1)}, "spied on": {(2, 1)}}


def test_a_spys_last_findings_are_kept_for_its_player_alone():
    realm = watched(skill=100, seed=2)
    for _ in range(2):
        realm.turn("SPY 5 2")
    realm[2].items.clear()
    realm.turn()
    (finding,) = Views(realm.record).view(1).players[1].findings
    assert (finding.id, finding.place, finding.turn) == (2, (2, 1), 2)
    assert "12 human soldiers (spear)" in finding.learned and "7 wine" in finding.learned
    assert not any(each.findings for each in Views(realm.record).view(2).players.values())
    assert read_world(write_world(realm.world, UNFED), "world.xml", UNFED) == realm.world


@pytest.mark.parametrize("scouting", [True, False])
@pytest.mark.parametrize("inside", ['<character id="5" race="human" dead="true"/>', ""])
def test_neither_a_dead_scout_nor_goods_left_behind_keep_watch(inside, scouting):
    rules = UNFED if scouting else replace(UNFED, scouting=None)
    passing = force(2, "legion", 4, people(1), owner=2)
    realm = Realm(force(1, "legion", 5, inside, wine=1), passing, rules=rules)
    realm.turn()
    seen = Views(realm.record).result(1).world
    assert set(seen.forces) == ({1} if scouting else {1, 2})
    assert len(seen.atlases["player-1"]) == (1 if scouting else 3)
    assert "no one living" in " ".join(realm.forecast("MOVE 1 normal E").split())
