import os
import subprocess
import sys
from collections import Counter
from functools import cache

import msgspec
import pytest

from legends.common.faults import LegendsError
from legends.engine.economy.fairness import fairness
from legends.engine.movement.pace import pace
from legends.formats.rules_file import read_rules, standard_rules
from legends.world.force import Mode
from legends.world.places import flood
from legends.world.survey import Survey
from legends.world.world import NOBODY
from legends.worldgen.draft import beside
from legends.worldgen.generate import campaign_rules, generate_world

RULES = campaign_rules(12, None)
SIZES = [(players, seed) for players in (2, 3, 4, 5, 7, 12, 13, 45) for seed in (1, 2, 3)]


@cache
def made(players, seed, factions=None):
    return generate_world("Avalon", players, factions, seed, RULES)


def towns(world):
    return [force for force in world.forces.values() if force.is_town]


def bodies(world, sea):
    """The stretches of sea, or of land, the largest first."""
    rows = enumerate(world.map.rows, 1)
    left = {(x, y) for y, row in rows for x, c in enumerate(row, 1) if (c == "~") == sea}
    found = []
    while left:
        found.append(set(flood([min(left)], left.__contains__)))
        left -= found[-1]
    return sorted(found, key=len, reverse=True)


@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_every_town_lies_on_land_that_a_ship_from_any_home_can_reach(players, seed):
    world = made(players, seed)
    ocean = bodies(world, sea=True)[0]
    for town in towns(world):
        assert not Survey(world, RULES).is_sea(town.place)
        if town.owner != NOBODY:
            assert ocean.intersection(beside(town.place))
    for land in bodies(world, sea=False):
        assert any(ocean.intersection(beside(place)) for place in land)


@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_a_world_has_an_island_for_each_player_and_lakes_and_rivers(players, seed):
    world = made(players, seed)
    places = {town.place for town in towns(world)}
    islands = [land for land in bodies(world, sea=False) if len(land) < 10]
    assert [len(island & places) for island in islands] == [1] * players
    assert len(bodies(world, sea=True)) > 1
    assert world.map.rivers
    assert not any(map(Survey(world, RULES).is_sea, world.map.rivers | world.map.roads))


@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_roads_join_all_the_towns_of_a_landmass(players, seed):
    world = made(players, seed)
    for land in bodies(world, sea=False):
        places = {town.place for town in towns(world)} & land
        assert places <= set(flood([min(places)], world.map.roads.__contains__))


@pytest.mark.parametrize(("players", "seed"), SIZES)
def test_starts_are_within_two_per_cent_and_out_of_each_others_sight(players, seed):
    measure = fairness(made(players, seed), RULES)
    assert measure.percent >= 98
    assert len({(start.towns, start.heads, start.soldiers) for start in measure.starts}) == 1
    assert min(start.neighbour for start in measure.starts) >= 5


def test_an_isthmus_joins_two_continents():
    world = made(12, 1)
    land = bodies(world, sea=False)[0]
    halves = (flood([min(land - {neck})], (land - {neck}).__contains__) for neck in land)
    assert any(100 < len(half) < len(land) - 100 for half in halves)


def test_everyone_can_march_sail_and_fly_on_the_first_turn():
    world = made(12, 1)
    for player in world.players:
        ways = {
            (force.kind, mode)
            for force in world.forces.values()
            for mode in (Mode.NORMAL, Mode.FLY)
            if force.owner == player and pace(force, mode, RULES).points
        }
        assert ways == {("legion", Mode.NORMAL), ("legion", Mode.FLY), ("fleet", Mode.NORMAL)}


def test_neutral_towns_have_people_and_a_garrison():
    neutral = [town for town in towns(made(12, 1)) if town.owner == NOBODY]
    assert len(neutral) == 36
    assert all(town.population and town.companies for town in neutral)


def test_the_largest_world_is_fair_and_no_name_is_used_twice():
    world = generate_world("Avalon", 1000, 1000, 1, RULES)
    things = [*world.forces.values(), *world.players.values(), *world.factions.values()]
    things += [character for character, _ in world.characters()]
    assert len({thing.name for thing in things}) == len(things)
    assert len({town.place for town in towns(world)}) == 4000
    assert fairness(world, RULES).percent >= 98


@pytest.mark.parametrize(("players", "factions"), [(12, 2), (12, 4), (13, 3), (7, 7), (5, 1)])
def test_factions_differ_in_size_by_one_at_most(players, factions):
    world = made(players, 1, factions)
    sizes = Counter(player.faction for player in world.players.values())
    assert set(sizes) == set(world.factions) == set(range(1, factions + 1))
    assert max(sizes.values()) - min(sizes.values()) <= 1


def test_a_seed_gives_one_world_in_any_process_and_another_seed_another():
    script = (
        "from tests.campaign.test_generate import made, printed; print(printed(made(12, 1, 3)))"
    )
    for salt in ("1", "2"):
        env = {**os.environ, "PYTHONHASHSEED": salt, "PYTHONPATH": os.pathsep.join(sys.path)}
        said = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
        assert said.strip() == printed(made(12, 1, 3))
    assert made(12, 1).map.rows != made(12, 2).map.rows


def printed(world):
    return msgspec.json.encode(world).decode()


def test_a_map_is_written_in_the_letters_of_its_rule_set():
    rules = read_rules('[terrain]\nsea = { letter = "w" }', base=standard_rules())
    rows = generate_world("Avalon", 2, None, 1, rules).map.rows
    assert set(rows[0]) == {"w"}


@pytest.mark.parametrize(
    ("players", "factions", "words"),
    [(1, None, "2 to 1,000 players"), (1001, None, "not 1,001"), (4, 5, "up to 4"), (4, -1, "-1")],
)
def test_impossible_numbers_are_refused(players, factions, words):
    with pytest.raises(LegendsError, match=words):
        generate_world("Avalon", players, factions, 1, RULES)


def test_the_fewer_the_sides_the_larger_the_share_that_wins():
    games = [(12, 1), (2, None), (12, 2), (12, 3), (4, None), (12, None), (1000, None)]
    shares = [campaign_rules(*game).campaign.victory_share for game in games]
    assert shares == [100, 70, 70, 53, 45, 40, 40]


def test_no_faction_always_has_the_same_part_of_the_map():
    """Of three continents, one has no isthmus."""

    def left_out(seed):
        world = made(12, seed, 3)
        alone = bodies(world, sea=False)[1]
        there = {
            world.players[t.owner].faction for t in towns(world) if t.owner and t.place in alone
        }
        return world.factions.keys() - there

    assert set().union(*map(left_out, range(1, 7))) == {1, 2, 3}
