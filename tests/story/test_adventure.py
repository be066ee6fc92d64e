import re
from collections import Counter
from hashlib import sha256

import pytest
from msgspec.structs import replace

from legends.common.faults import InputError
from legends.engine.facts.adventure import ExperienceGained, LairCleared, PrizeSeized
from legends.engine.forecast import forecast
from legends.formats.rules_file import read_rules, standard_rules
from legends.formats.world.writer import write_world
from legends.present.sections.sightings import known_lairs
from legends.world.character import Tactics
from legends.world.places import distance
from legends.world.survey import Survey
from legends.worldgen.generate import campaign_rules, generate_world
from tests.engine.play import orders_in, result_xml, take_view
from tests.story.tales import RULES, briefing, facts, lair, tale, told, turn

RAID = "MOVE 10 1 E\nATTACK 10 90"


def kind_of(lair):
    return lair.name.partition(" of ")[0]


def test_a_hero_clears_a_lair_during_the_peace_and_has_all_that_it_held():
    record = turn(tale(lair(3, 'renown="5" augment="blessed" leads-to="deep"')), p1=RAID)
    world = record.world
    hero = world.forces[10].characters[11]
    assert 90 not in world.forces
    assert world.forces[10].items == {"crowns": 30, "iron": 7}
    assert (hero.augment, hero.experience, hero.level) == ("blessed", 44, 10)
    (gain,) = facts(record, 1, ExperienceGained)
    assert (gain.character.id, gain.gained, gain.total, gain.level) == (11, 44, 44, 10)
    assert "(44 hit points slain ÷ 1 head)" in gain.words() and "level 10" in gain.words()
    assert world.players[1].renown == 15
    (rumour,) = world.players[1].rumours
    assert (rumour.name, rumour.creatures) == ("The Deep", "4 ghosts")
    assert world.forces[rumour.id].place == rumour.place
    assert distance(rumour.place, (3, 2)) == 2
    assert b"The Deep" not in result_xml(record, 2).partition(b"<world")[2].partition(b"</world")[0]
    (news,) = record.events.every(LairCleared)
    assert (news.victor.id, news.lair.id) == (1, 90)
    assert re.fullmatch(r"Ann .+ Den\.", news.as_news()[1])


def test_an_army_wins_the_plain_renown():
    record = turn(tale(lair(8, 'renown="5"')), p2="MOVE 20 1 W\nATTACK 20 90")
    assert record.world.players[2].renown == 5


def test_a_band_wins_the_plain_renown_for_a_lair_that_an_army_has_thinned():
    world = tale(lair(8, 'renown="5"', count=150))
    world = turn(world, p2="MOVE 20 1 W\nATTACK 20 90").world
    den = world.forces[90]
    assert 0 < den.heads < 150
    den.place, den.slots[1].soldiers = (3, 2), replace(den.slots[1].soldiers, count=2)
    record = turn(world, p1=RAID)
    assert record.world.players[1].renown == 5
    assert "had thinned" in "".join(n.message for n in record.events.notices[1])


def test_two_bands_at_one_lair_are_told_that_they_were_too_many():
    world = tale(lair(3, 'renown="5"'))
    host = world.forces[20]
    host.place, host.slots[1].soldiers = (4, 2), replace(host.slots[1].soldiers, count=4)
    record = turn(turn(world).world, p1=RAID, p2="MOVE 20 1 W\nATTACK 20 90")
    (words,) = told(record, 1, "renown") + told(record, 2, "renown")
    assert "5 renown for clearing Den with 5 heads of all sides, too many for a band" in words


def test_awards_of_renown_are_told_in_the_order_of_their_sums():
    rules = replace(RULES, victory=replace(campaign_rules(2, None).victory, slain_a_point=1))
    record = turn(tale(lair(3, 'renown="3"'), rules=rules), rules, p1=RAID)
    sums = [words.rpartition(": ")[2] for words in told(record, 1, "renown")]
    assert sums == ["0 + 9 = 9.", "9 + 2 = 11."]


def test_a_band_may_try_again():
    world = turn(tale(lair(3, count=12)), p1=RAID).world
    assert 0 < world.forces[90].heads < 12 and not world.forces[90].lair.thinned


def test_lairs_that_fight_together_are_called_monsters():
    second = lair(3).replace('id="90"', 'id="91"')
    (battle,) = turn(tale(lair(3) + second), p1=RAID).events.battles
    assert [side.name for side in battle.sides] == ["Ann", "the monsters"]


def test_the_peace_still_shields_all_else_and_tells_nothing_of_an_unknown_lair():
    record = turn(tale(lair(6)), p1="ATTACK 10 90\nATTACK 10 20\nATTACK 10")
    assert [each.reason.value for each in record.events.outcomes[1]] == ["peace"] * 3


def test_a_lair_that_holds_keeps_its_hoard():
    record = turn(tale(lair(3, count=150)), p1=RAID)
    assert (record.world.forces[90].place, record.world.forces[90].items) == ((3, 2), {"iron": 7})
    assert not record.events.every(LairCleared)


def test_a_rumour_reaches_the_whole_side_and_shows_in_the_report_and_on_the_map():
    rules = replace(RULES, adventure=replace(RULES.adventure, rumour_turns=1, rumour_range=3))
    record = turn(tale(lair(6), rules=rules), rules)
    heard = ["There is talk of Den (90) at 6,2: 2 sand-dogs."]
    assert [told(record, player, "rumour") for player in (1, 2, 3)] == [[], heard, heard]
    assert briefing(record, 3).scene.lairs == {(6, 2)}
    (section,) = known_lairs(briefing(record, 3))
    assert section.blocks[0].rows == [("6,2", "Den (90)", "2 sand-dogs", "heard of in turn 1", "0")]
    lines = orders_in("PLAYER 2\nMOVE 20 1 W W W\nATTACK 20 90")[2]
    foreseen = forecast(take_view(record.world, rules, 2), lines, rules)
    assert not any(each.warnings or each.is_fault for each in foreseen.outcomes)
    assert not told(turn(record.world, rules), 2, "rumour")


def test_roaming_monsters_give_a_turn_of_warning_and_then_attack():
    first = turn(tale(lair(3, 'roam="2"')))
    assert first.world.forces[90].place == (2, 2)
    assert not first.events.battles
    (warning,) = told(first, 1, "monsters")
    staying = forecast(take_view(first.world, RULES, 1), [], RULES)
    assert warning in [notice.message for notice in staying.notices]
    assert len(turn(first.world).events.battles) == 1
    assert not turn(first.world, p1="MOVE 10 1 W").events.battles


def test_monsters_keep_near_home_and_out_of_towns():
    world, trodden = tale(lair(11, 'roam="1"', count=1)), set()
    del world.forces[20]
    for _ in range(30):
        world = turn(world).world
        trodden.add(world.forces[90].place)
    assert len(trodden) > 4
    assert (12, 3) not in trodden
    assert max(distance(place, (11, 2)) for place in trodden) == 1


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (6, 3), (12, 4), (45, 5)])
def test_every_player_of_a_generated_world_has_the_same_lairs_at_hand(players, seed):
    rules = campaign_rules(players, None)
    world = generate_world("Avalon", players, None, seed, rules)
    lairs, survey = [f for f in world.forces.values() if f.lair], Survey(world, rules)
    kinds = [kind for kind in rules.adventure.lairs.values() if kind.players]
    assert Counter(kind_of(f) for f in lairs) == {k.name: -(-players // k.players) for k in kinds}
    assert len({f.place for f in lairs}) == len(lairs)
    assert not any(survey.is_sea(f.place) or survey.at(f.place).towns for f in lairs)
    own = {kind.name: kind.distance for kind in kinds if kind.players == 1}
    for home in (f for f in world.forces.values() if f.is_town and f.owner):
        gaps = {
            kind_of(r): distance(r.place, home.place) for r in world.players[home.owner].rumours
        }
        assert gaps.keys() == own.keys()
        assert all(abs(gaps[name] - own[name]) <= 2 for name in own)


def test_a_faulty_lair_in_the_rules_is_refused_with_its_line_and_cure():
    with pytest.raises(InputError) as caught:
        read_rules('\n[adventure.lairs.burrow]\nrace = "sand-dgo"', base=campaign_rules(4, None))
    (fault,) = caught.value.faults
    assert (fault.line, fault.message.endswith("Did you mean sand-dog?")) == (3, True)


@pytest.mark.parametrize(
    ("players", "factions", "seed", "digest"),
    [
        (2, None, 1, "33749c2f66bdb584"),
        (6, 3, 5, "19b8657f9e428c03"),
        (45, 4, 3, "be1b35016509ebec"),
    ],
)
def test_a_seed_gives_the_world_that_the_first_release_made(players, factions, seed, digest):
    rules = standard_rules()
    xml = write_world(generate_world("Avalon", players, factions, seed, rules), rules)
    assert sha256(xml).hexdigest().startswith(digest)


def test_the_victors_seize_a_prize_and_nothing_else():
    rules = read_rules("[items.iron]\nprize = true", base=RULES)
    world = turn(tale(rules=rules), rules).world
    world.forces[10].place = world.forces[20].place
    world.forces[10].items["iron"], world.forces[10].characters[11].items["iron"] = 2, 1
    world.forces[10].characters[11].tactics = Tactics("flee")
    record = turn(world, rules, p2="ATTACK 20 10")
    assert [record.world.forces[id].items for id in (10, 20)] == [{"crowns": 30}, {"iron": 3}]
    (seized,) = facts(record, 1, PrizeSeized)
    assert (seized.force.id, seized.prizes, seized.lost) == (10, {"iron": 3}, True)
    assert ["lost 3 iron" in each for each in told(record, 1, "adventure")] == [True]
