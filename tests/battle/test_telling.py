"""The words and pictures of war, as a reader with only the paper meets them."""

import re

import pytest

from legends.battle.log.story import soldiers_in_words
from legends.engine.facts.battles import SiegeFailed
from legends.present.battle.field import battlefield
from legends.present.shapes import Disc
from tests.battle.arena import battles, company
from tests.battle.test_war import host, keep
from tests.campaign.realm import Realm, town, troops
from tests.reports.paper import papers, text


def paper(realm, player=1):
    return text(papers(realm.record, player).pdf)


def test_totals_come_first_and_misses_are_counted_like_hits():
    realm = Realm(host(1001, 2, 200), keep(90))
    realm.turn("ATTACK 1001 2001")
    words = paper(realm)
    assert re.search(r"\d+ = skill 3 \+", words) and re.search(r"\d+ = stamina 15 \+", words)
    assert re.search(r"AV \d+ \+ \d+ = \d+, miss × \d+", words)
    assert not re.search(r"\d miss", words)


def test_a_battle_that_one_round_settles_shows_its_end_and_no_turning_point():
    (rout,) = battles([company(900)], [company(2, stance="hold")], 1)
    field = battlefield(rout, {})
    assert len(rout.rounds) > 1 and field.moments[field.chief].words.startswith("The end")
    assert not any("turning" in moment.words for moment in field.moments)
    (close,) = battles([company(60)], [company(60)], 1)
    field = battlefield(close, {})
    assert field.moments[field.chief].words.startswith("The turning point")


def test_a_token_without_a_number_has_a_dot():
    (battle,) = battles([company(60)], [company(60)], 1)
    field = battlefield(battle, {})
    for token in (*field.moments[0].shapes, *field.sides):
        box, dot = token.shapes
        assert isinstance(dot, Disc) and dot.fill != box.fill != "#ffffff"


@pytest.mark.parametrize(
    ("walls", "words"),
    [
        (0, "Walls 0 courses, so the town is open"),
        (1, "Walls 1 course, which stops missiles; it gives +1 AV and +25% protection"),
        (2, "Walls 2 courses, which stop missiles; each gives +1 AV and +25% protection"),
    ],
)
def test_a_card_says_what_walls_do(walls, words):
    realm = Realm(keep(walls=walls, owner=1))
    realm.turn()
    assert words in paper(realm)


def test_a_besieger_that_is_elsewhere_is_told_so():
    realm = Realm(host(1001, 5, 50, extra='besieging="2001"'), keep())
    realm.turn()
    (failed,) = realm.record.events.every(SiegeFailed)
    assert (failed.force.id, failed.town, failed.why) == (1001, 2001, "away")
    assert realm.told["siege"].endswith("the same province.")


def test_a_hungry_town_is_not_sent_to_a_town():
    realm = Realm(town(2001, 2, troops(500), food=600))
    realm.turn()
    assert realm.told["food"].endswith("have food to spare.")


@pytest.mark.parametrize(
    ("dead", "words"),
    [
        ({"elf": 1}, "1 elf soldier"),
        ({"elf": 3}, "3 elf soldiers"),
        ({"lizardman": 1, "cyclops": 1}, "2 soldiers (1 lizardman and 1 cyclops)"),
    ],
)
def test_dead_soldiers_agree_with_their_number(dead, words):
    assert soldiers_in_words(dead, {}) == words
