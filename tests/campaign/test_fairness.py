from decimal import Decimal

from legends.engine.economy.fairness import Prospect, fairness
from legends.formats.rules_file import standard_rules
from legends.world.force import Force
from legends.world.map import Map
from legends.world.world import Player, World


def measure(row, *towns, players=2, **features):
    """Towns are (x, owner, people) on a map of one row, and take the ids 1, 2…"""
    world = World("Strip", 0, Map(len(row), 1, [row], **features))
    world.players = {n: Player(n, f"Player {n}") for n in range(1, players + 1)}
    for n, (x, owner, people) in enumerate(towns, 1):
        world.forces[n] = Force(n, "location", owner, "Town", (x, 1), population={"human": people})
    return fairness(world, standard_rules())


def test_a_neutral_town_counts_for_the_nearest_home_less_the_way_there():
    result = measure(".f.....", (1, 1, 100), (7, 2, 100), (3, 0, 630))
    near, far = result.starts
    assert near.prospects == [Prospect(3, Decimal("11.5"), 400)]  # 630 × 20 ÷ (20 + 6.5 + 5)
    assert (near.worth, far.worth, result.percent) == (500, 100, 20)
    assert (near.neighbour, far.neighbour) == (6, 6)


def test_a_town_midway_is_shared_whatever_the_players_numbers():
    result = measure(".....", (1, 1, 100), (5, 2, 100), (3, 0, 300))
    assert [start.worth for start in result.starts] == [200, 200]


def test_a_road_can_bring_the_further_home_nearer():
    roads = frozenset((x, 1) for x in range(3, 7))
    result = measure(".m....", (1, 1, 100), (6, 2, 100), (3, 0, 290), roads=roads)
    assert [start.prospects_worth for start in result.starts] == [0, 200]


def test_a_town_past_the_horizon_or_a_barrier_counts_for_no_one():
    assert measure("." * 14, (1, 1, 9), (13, 0, 400), players=1).starts[0].prospects_worth == 100
    assert not measure("." * 14, (1, 1, 9), (14, 0, 400), players=1).starts[0].prospects
    barred = measure("...", (1, 1, 9), (3, 0, 400), players=1, barriers=frozenset({(2, 1)}))
    assert not barred.starts[0].prospects


def test_a_player_with_nothing_has_no_home_and_an_empty_world_is_even():
    result = measure("..", (1, 1, 100))
    assert (result.starts[1].home, result.starts[0].neighbour, result.percent) == (None, None, 0)
    assert measure("..", players=0).percent == 100
