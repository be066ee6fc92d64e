"""The standings, and the end of the game."""

from collections import Counter

from msgspec.structs import replace

from legends.engine.facts.game import GameEnded
from legends.engine.record import Standing, Standings
from legends.engine.state import Turn
from legends.world.rules.rule_set import Rules
from legends.world.world import Side, World


def standings(world: World, rules: Rules) -> Standings:
    towns: Counter[Side] = Counter()
    heads: Counter[Side] = Counter()
    for force in world.forces.values():
        side = world.side(force.owner)
        towns[side] += force.is_town
        heads[side] += force.heads
    score, share = rules.campaign.score, rules.campaign.victory_share
    sides = []
    for side in {player.side for player in world.players.values()}:
        points = heads[side] // score.heads_a_point
        # Everyone reads the standings, so they give heads no finer than the score does.
        rough = points * score.heads_a_point
        points += towns[side] * score.town
        sides.append(Standing(side, world.side_name(side), towns[side], rough, points))
    sides = [replace(each, winner=each.side in world.winners) for each in sides]
    sides.sort(key=lambda each: (not each.winner, -each.score, -each.towns, each.name, each.side))
    needed = max(1, -(-towns.total() * share // 100)) if share else None
    return Standings(towns.total(), needed, sides)


def judge(turn: Turn) -> None:
    """Ends the game if a side holds its share of the towns, or the last turn has come."""
    world, campaign = turn.world, turn.rules.campaign
    if not campaign.can_be_won or world.winners:
        return
    table = standings(world, turn.rules)
    leaders = [each for each in table.sides if table.needed and each.towns >= table.needed]
    by_share = bool(leaders)
    if not by_share and 0 < campaign.last_turn <= world.turn:
        leaders = table.sides
    if not leaders:
        return
    winners = [each for each in leaders if each.score == leaders[0].score]
    world.winners = tuple(sorted(each.side for each in winners))
    names, best = {each.side: each.name for each in winners}, winners[0]
    end = GameEnded(names, best.score, best.towns, table.towns, table.needed if by_share else None)
    turn.record(end)
    for player in world.players:
        turn.tell(player, end)
