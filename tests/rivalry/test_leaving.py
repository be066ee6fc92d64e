"""What becomes of treaties, guards and sieges when a player is dropped or changes sides."""

import random

import pytest
from msgspec.structs import replace

from legends.engine.club import Club, Handover, Post
from legends.engine.diplomacy.sides import keep_treaties
from legends.service.edits.positions import seat, unseat
from legends.world.force import Journey, Mode
from legends.world.world import NOBODY, Faction
from tests.rivalry.rivals import Rivals, force, hero

PEACE = {1: "TREATY 3 peace", 2: "TREATY 3 peace", 3: "TREATY 1 peace"}


def rivals(orders=PEACE, owners=(1, 2, 3, 4)):
    game = Rivals(*(force(100 + n, "legion", 4 * n, hero(n), owner=n) for n in owners))
    game.turn(orders)
    return game


def move(game, player, faction):
    if faction:
        game.world.factions.setdefault(faction, Faction(faction, "Union"))
    seat(game.world, replace(game.world.players[player], faction=faction))


def later(game, *pairs):
    game.turn()
    game.turn()
    return [game.world.treaty(*pair) for pair in pairs]


@pytest.mark.parametrize("heir", [NOBODY, 2, 4])
def test_a_factions_treaty_outlasts_the_member_who_was_named(heir):
    game = rivals()
    unseat(game.world, 1, heir)
    assert later(game, (2, 3), (3, 4)) == ["peace", "none"]


def test_an_offer_that_no_treaty_rests_on_lapses_openly_and_betrays_no_ally():
    game = rivals({3: "TREATY 1 pact"})
    unseat(game.world, 1, 2)
    game.turn()
    assert not game.world.players[3].offers
    assert "has left the game" in game.told(3, "umpire")


def test_one_who_leaves_a_faction_ends_no_treaty():
    game = rivals()
    move(game, 1, None)
    assert later(game, (1, 3), (2, 3)) == ["peace", "peace"]


def test_one_who_joins_a_faction_takes_on_its_treaties():
    game = rivals()
    move(game, 4, 1)
    assert later(game, (1, 3), (2, 3), (4, 3)) == ["peace"] * 3


def test_an_offer_to_one_who_joins_does_not_replace_that_to_the_side():
    game = rivals(PEACE | {3: "TREATY 1 peace\nTREATY 4 none"})
    move(game, 4, 1)
    assert later(game, (1, 3)) == ["peace"]


def test_an_edit_that_changes_sides_keeps_their_treaties():
    game = rivals()
    old, players = game.world.copy(), game.world.players
    players[1], players[4] = replace(players[1], faction=None), replace(players[4], faction=1)
    keep_treaties(old, game.world)
    assert later(game, (1, 3), (2, 3), (4, 3)) == ["peace"] * 3


def test_a_member_who_owns_nothing_has_no_say():
    assert rivals({1: "TREATY 3 pact", 3: "TREATY 1 pact"}, (1, 3)).world.treaty(1, 3) == "pact"


@pytest.mark.parametrize("seed", range(25))
def test_no_move_or_drop_lowers_a_treaty_between_two_who_stay_where_they_were(seed):
    dice, terms = random.Random(seed), ["peace", "pact", "pact"]
    foreign = {1: [3, 4], 2: [3, 4], 3: [1, 2, 4], 4: [1, 2, 3]}
    game = rivals(
        {
            n: "\n".join(f"TREATY {o} {dice.choice(terms)}" for o in dice.sample(others, 2))
            for n, others in foreign.items()
        }
    )
    one = dice.randint(1, 4)
    stayers = [(a, b) for a in foreign for b in foreign[a] if one not in (a, b)]
    before = [game.world.treaty(*pair) for pair in stayers]
    if seed % 2:
        unseat(game.world, one, NOBODY)
    else:
        move(game, one, dice.choice([None, 1, 2]))
    rank = ["none", "peace", "pact"].index
    assert all(rank(a) >= rank(b) for a, b in zip(later(game, *stayers), before, strict=True))


def busy():
    game = rivals()
    legion = game.record.world.forces[101]
    legion.guarding, legion.besieging, legion.journey = True, 77, Journey(Mode.NORMAL, (19, 1))
    return game, legion


@pytest.mark.parametrize("heir", [NOBODY, 2])
def test_what_a_dropped_player_ordered_ends(heir):
    game, legion = busy()
    unseat(game.record.world, 1, heir)
    assert (legion.guarding, legion.besieging, legion.journey) == (False, None, None)


def test_the_hand_over_tells_all_that_goes_on():
    game, _ = busy()
    game.record.club = Club({1: Post(handover=Handover("Fay", []))})
    page = game.paper(1).partition("This position is yours")[2].partition("What has lapsed")[0]
    for words in "peace with Cedar", "is bound for", "guards", "besieges town 77":
        assert words in page
