import random

import pytest

from legends.autoplay.memory import Memory
from legends.engine.diplomacy.treaties import offers_by_side
from legends.engine.facts.diplomacy import (
    AllyFought,
    AllyRenowned,
    AllyTownChanged,
    TownsFound,
    TreatyBroken,
    TreatyOffered,
)
from legends.engine.forecast import forecast
from legends.engine.orders.treaty import Treaty
from legends.engine.turn import resolve
from legends.language.sections import Line
from legends.pdf.write import gm_pdf
from legends.world.world import TERMS
from tests.engine import play
from tests.engine.chance import some_game
from tests.engine.lines import some_line
from tests.reports.paper import text
from tests.rivalry.rivals import RULES, Rivals, force, hero, town, troops


def armies(terms=None):
    game = Rivals(
        force(11, "legion", 1, troops(20), food=50),
        force(22, "legion", 8, hero(2), owner=2),
        force(33, "legion", 1, troops(20), hero(3), owner=3),
        town(34, 15, owner=3),
        force(44, "legion", 16, hero(4), owner=4),
    )
    if terms:
        game.turn({1: f"TREATY 3 {terms}", 2: f"TREATY 3 {terms}", 3: f"TREATY 2 {terms}"})
    return game


def test_the_lowest_offer_of_any_member_is_in_force():
    game = armies()
    game.turn({1: "TREATY 3 pact", 3: "TREATY 1 pact"})
    assert game.world.treaty(1, 3) == "none"
    assert (3, "pact") in [(f.player.id, f.terms) for f in game.facts(2, TreatyOffered)]
    assert "Cedar (player 3) offers" in game.told(2, "treaty")
    events = game.turn({1: "ATTACK 11 33", 2: "TREATY 3 peace"})
    assert [game.world.treaty(n, 3) for n in (1, 2, 4)] == ["peace", "peace", "none"]
    assert not events.battles
    assert "Cedar (player 3) peace pact pact Birch: peace" in game.paper(1)
    assert not game.told(4, "treaty")
    assert not any(p.offers or p.treaties for p in game.result(4).world.players.values())


def test_peace_forbids_attack_and_the_forecast_says_so():
    game = armies("peace")
    (foreseen,) = forecast(game.result(1).world, [Line(1, "ATTACK 11 33")], RULES).outcomes
    assert foreseen.is_fault and "at peace" in foreseen.message
    events = game.turn({1: "ATTACK 11 33\nT6 11 33 food 5", 3: "ATTACK 33"})
    assert not events.battles
    assert [each.status for each in events.outcomes[1]] == ["refused", "refused"]
    assert 34 not in game.result(1).world.forces


def test_a_pact_shares_trade_and_sight_but_no_contents():
    game = armies("pact")
    events = game.turn({1: "T6 11 33 food 5", 3: "T11 33 11 3"})
    assert events.outcomes[1][0].status == "done" and 3 in game.world.forces[11].characters
    seen = game.result(2).world.forces
    assert {34, 44} <= seen.keys() and not seen[34].population


def test_lowering_is_told_at_once_and_holds_a_turn_later():
    game = armies("pact")
    events = game.turn({3: "TREATY 1 none\nATTACK 33 11"})
    assert not events.battles
    (broken,) = events.every(TreatyBroken)
    assert (broken.breaker.id, broken.other.id, broken.was, broken.now) == (3, 1, "pact", "none")
    assert broken.words().startswith("Cedar has broken")
    assert "either side may attack" in game.paper(2).partition("What happened")[0]
    assert 34 not in game.result(1).world.forces
    assert game.turn({3: "ATTACK 33 11"}).battles


def test_the_wronged_side_is_told_who_broke_it_and_that_its_own_offers_stand():
    game = armies("pact")
    game.turn({3: "TREATY 1 none"})
    told = {n: [each.breaker.id for each in game.facts(n, TreatyBroken)] for n in (1, 2, 3, 4)}
    assert told == {1: [3], 2: [3], 3: [], 4: []}
    assert "TREATY 3 none" in game.told(1, "treaty")


def test_the_autoplayer_holds_a_broken_treaty_against_the_breaker():
    game, memory = armies("pact"), Memory()
    game.turn({3: "TREATY 1 none"})
    memory.learn(game.result(1))
    assert set(memory.wrongs) == {3}


def test_changing_an_offer_and_back_tells_no_one():
    game = armies("peace")
    events = game.turn({3: "TREATY 1 none\nTREATY 2 peace\n" * 50})
    assert not (events.every(TreatyBroken) or game.told(1, "treaty"))


def test_an_offer_does_not_show_who_is_allied():
    game = armies()
    game.turn({4: "TREATY 1 peace\nTREATY 2 pact\nTREATY 3 peace"})
    assert [offer.player for offer in game.result(4).world.players[4].offers] == [1, 2, 3]
    assert [(o.player, o.terms) for o in game.result(1).world.players[4].offers] == [(1, "pact")]


def test_an_offer_needs_another_side_and_the_rule():
    told = armies().turn({1: "TREATY 2 peace\nTREATY 9 peace"}).outcomes[1]
    assert [each.reason for each in told] == ["same-holder", "no-receiver"]
    assert (
        Rivals(rules=play.RULES).turn({1: "TREATY 3 pact"}).outcomes[1][0].reason == "unknown-order"
    )


@pytest.mark.parametrize("seed", range(15))
def test_random_turns_keep_every_treaty(seed):
    _, world, orders = some_game(seed)
    dice = random.Random(seed)
    for _ in range(4):
        for player, lines in orders.items():
            lines[-6:] = [Line(90 + n, some_line(dice, world, player, Treaty)) for n in range(6)]
        before, (world, events) = world, resolve(world, orders, RULES)
        for battle in events.battles:
            pairs = [
                (s.players, battle.sides[foe - 1].players) for s in battle.sides for foe in s.foes
            ]
            assert not any(
                before.at_peace(a, b) for one, other in pairs for a in one for b in other
            )
        for ours, theirs in ((1, 2), (3,)), ((1, 2), (4,)), ((3,), (4,)):
            offers = [
                offers_by_side(world, world.players[n]).get(world.side(other[0]), "none")
                for own, other in ((ours, theirs), (theirs, ours))
                for n in own
            ]
            assert {world.treaty(n, theirs[0]) for n in ours} == {min(offers, key=TERMS.index)}


def test_allies_get_each_others_news_and_rivals_do_not():
    game = Rivals(
        force(11, "legion", 1, troops(60)),
        town(34, 3, troops(4), owner=3),
        town(21, 10, owner=2),
        force(44, "legion", 10, troops(30), owner=4),
    )
    game.turn({1: "MOVE 11 1 E E\nATTACK 11 34", 4: "ATTACK 44 21"})
    (fought,), (taken,) = game.facts(2, AllyFought), game.facts(2, AllyTownChanged)
    assert ([ally.id for ally in fought.allies], fought.result) == ([1], "won")
    assert (taken.ally.id, taken.town.id, taken.place, taken.gained) == (1, 34, (3, 1), True)
    assert 34 in [town.id for found in game.facts(2, TownsFound) for town, _ in found.towns]
    assert ["victory" in each.why for each in game.facts(2, AllyRenowned)] == [True]
    birch = game.told(2, "allies")
    assert "won a battle" in birch and "gained Location 34" in birch and "map: Location 34" in birch
    (lost,) = game.facts(1, AllyTownChanged)
    assert (lost.ally.id, lost.town.id, lost.gained) == (2, 21, False)
    assert "lost Location 21" in game.paper(1)
    assert not game.told(3, "allies") and not game.told(4, "allies")
    assert "New on your side" not in text(gm_pdf(game.record))  # it is no news to the GM
