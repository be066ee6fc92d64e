import re

import pytest

from legends.common.faults import LegendsError
from legends.engine.facts.game import GameEnded
from legends.formats.rules_file import read_rules
from legends.present.rulebook import rulebook
from tests.rivalry.rivals import RULES_TEXT, Rivals, force, town, troops


def scores(game, player=3):
    return {side.name: side.score for side in game.result(player).standings.sides}


def test_all_three_ways_score_with_their_sums():
    game = Rivals(town(31, 1, people=250, owner=3, crowns=750), third='renown="9" profit="125"')
    game.turn()
    assert scores(game)["Cedar"] == 12 + 19 + 9
    paper = game.paper(3)
    assert "Conquest 12 1 town × 10 + 250 heads ÷ 100" in paper
    assert "Wealth 19 750 crowns ÷ 100 (at most 20) + 125 of profit at market ÷ 10" in paper
    assert "score of 200" in paper and "not before turn 3" in paper


def test_a_rival_learns_only_towns_and_the_total():
    rich, famous = (
        Rivals(town(31, 1, owner=3, crowns=900)),
        Rivals(town(31, 1, people=100, owner=3), third='renown="18"'),
    )
    rich.turn(), famous.turn()
    assert rich.result(4) == famous.result(4)


@pytest.mark.parametrize("way", ['renown="200"', 'profit="2000"'])
def test_a_player_with_no_town_can_win_but_not_early(way):
    game = Rivals(town(11, 1), third=way)
    for _ in range(3):
        assert not game.world.winners
        events = game.turn()
    assert game.world.winners == ("player-3",)
    (ended,) = events.every(GameEnded)
    assert (ended.score, ended.goal) == (200, 200)
    assert "200 (200 was needed)" in ended.words()


def test_the_goal_falls_to_its_least():
    game, goals = Rivals(town(11, 1)), []
    for _ in range(7):
        game.turn()
        goals.append(game.result(1).standings.goal)
    assert goals == [200, 200, 180, 160, 140, 140, 140]


def test_a_share_of_the_towns_does_not_win_early_either():
    game = Rivals(town(11, 1), rules=read_rules("campaign.victory_share = 50" + RULES_TEXT))
    assert [bool(game.turn().every(GameEnded)) for _ in range(3)] == [False, False, True]


def test_a_town_from_another_side_counts_only_later():
    game = Rivals(town(11, 1), town(12, 9))
    game.turn({1: "CEDE 11 3\nCEDE 12 2"})
    assert scores(game) == {"League": 20, "Cedar": 0, "Damson": 0}
    assert "count only later: Location 11 from turn 3" in game.paper(3)
    assert [game.turn() and scores(game)["Cedar"] for _ in range(2)] == [0, 20]


def test_a_gift_of_crowns_scores_only_so_much():
    game = Rivals(force(11, "legion", 1, crowns=10**6), town(31, 1, people=0, owner=3))
    game.turn({1: "T6 11 31 crowns all"})
    assert scores(game)["Cedar"] == 10 + 20


def test_victors_win_renown_for_the_slain():
    game = Rivals(force(33, "legion", 1, troops(90), owner=3), force(11, "legion", 1, troops(30)))
    game.turn({3: "ATTACK 33"})
    slain = 30 - sum(each.heads for each in game.world.forces.values() if each.owner == 1)
    assert game.world.players[3].renown == slain // 2 > 0 == game.world.players[1].renown
    assert f"({slain} slain ÷ 2)" in game.told(3, "renown")


def test_sides_that_beat_one_foe_share_its_dead_and_learn_nothing_of_each_others_players():
    hosts = [force(10 * n + 1, "legion", 1, troops(90), owner=n) for n in (1, 2, 3)]
    game = Rivals(*hosts, force(41, "legion", 1, troops(40), owner=4))
    (battle,) = game.turn({n: f"ATTACK {n}1 41" for n in (1, 2, 3)}).battles
    slain = sum(fighter.killed for fighter in battle.fighters if fighter.owner == 4)
    assert slain >= 8
    assert [p.renown for p in game.world.players.values()] == [slain // 8] * 2 + [slain // 4, 0]
    assert f"({slain} slain ÷ 2 winning sides ÷ 2 ÷ 2 players)" in game.told(1, "renown")
    assert f"({slain} slain ÷ 2 winning sides ÷ 2)" in game.told(3, "renown")


def test_the_dead_of_a_foe_that_only_one_side_fought_are_not_shared():
    owners = {11: (1, 200), 31: (3, 200), 41: (4, 40), 91: (0, 20)}
    game = Rivals(*(force(n, "legion", 1, troops(k), owner=o) for n, (o, k) in owners.items()))
    (battle,) = game.turn({1: "ATTACK 11 41", 3: "ATTACK 31 41\nATTACK 31 91"}).battles
    dead = {fighter.owner: fighter.killed for fighter in battle.fighters}
    assert game.world.players[1].renown == dead[4] // 4
    assert game.world.players[3].renown == (dead[0] + dead[4] // 2) // 2
    assert f"({dead[0]} slain + {dead[4]} slain ÷ 2 winning sides) ÷ 2" in game.told(3, "renown")


@pytest.mark.parametrize("change", [("falls = 10", "falls = 0"), ("goal = 70", "goal = 100")])
def test_a_goal_that_never_falls_is_not_said_to(change):
    rules = read_rules(RULES_TEXT.replace(*change))
    assert "a score of 100 for each player of the game's largest side.\n" in rulebook(rules)
    game = Rivals(town(11, 1), rules=rules)
    game.turn()
    assert re.search(r"of 200\D+before turn 3\.", game.paper(1)) and "falls" not in game.paper(1)


@pytest.mark.parametrize(("last", "turns"), [(0, 4), (5, 3)])
def test_the_goal_is_said_to_fall_only_while_it_will(last, turns):
    rules = read_rules(f"campaign.last_turn = {last}{RULES_TEXT}")
    game, said = Rivals(town(11, 1), rules=rules), []
    for _ in range(turns + 1):
        game.turn()
        said.append("That goal falls" in game.paper(1))
    assert said == [True] * turns + [False]


def test_a_last_turn_before_the_first_for_a_goal_is_the_only_end_told():
    game = Rivals(town(11, 1), rules=read_rules(f"campaign.last_turn = 2{RULES_TEXT}"))
    game.turn()
    assert "ends with turn 2." in game.paper(1) and "turn 3" not in game.paper(1)


def test_a_loss_at_market_adds_nothing():
    game = Rivals(town(31, 1, owner=3), third='profit="-539"')
    game.turn()
    assert "(at most 20) + 0 for a loss of 539 at market" in game.paper(3)


def test_a_faulty_goal_is_refused_with_its_line():
    with pytest.raises(LegendsError, match=r"8.*no higher than goal"):
        read_rules(RULES_TEXT.replace("least_goal = 70", "least_goal = 170"))


def guarded(keys):
    return read_rules(RULES_TEXT.replace("slain_a_point = 2", f"slain_a_point = 2\n{keys}"))


@pytest.mark.parametrize(("owner", "towns"), [(4, [0, 0, 1]), (0, [1, 1, 1])])
def test_a_town_that_a_player_left_open_counts_no_sooner_than_a_gift(owner, towns):
    forces = force(33, "legion", 1, troops(9), owner=3), town(41, 1, owner=owner)
    game, counted = Rivals(*forces, rules=guarded("taken_turns = 2")), []
    for orders in {3: "ATTACK 33 41"}, None, None:
        game.turn(orders)
        counted += [each.towns for each in game.result(3).standings.sides if each.name == "Cedar"]
    assert counted == towns


def test_the_slain_of_all_a_turns_battles_give_only_so_much_renown():
    hosts = [force(30 + x, "legion", x, troops(90), owner=3) for x in (1, 9)]
    victims = [force(10 + x, "legion", x, troops(30)) for x in (1, 9)]
    game = Rivals(*hosts, *victims, rules=guarded("most_for_slain = 3"))
    game.turn({3: "ATTACK 31\nATTACK 39"})
    assert game.world.players[3].renown == 3
    assert "cut to 3" in game.told(3, "renown")
