"""A player's figures turn by turn, for the charts and for what has changed in the score."""

from collections import Counter

from legends.engine.club import Position
from legends.engine.economy.scoring import tallies
from legends.engine.record import Result, Standings
from legends.engine.victory.standings import standings
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def positions(world: World, rules: Rules, table: Standings | None = None) -> dict[int, Position]:
    """By player. They hold only what that player's own report gives."""
    table = table or (standings(world, rules) if rules.can_be_won else None)
    scores = {each.side: each.score for each in table.sides} if table else {}
    owned = tallies(world, rules)
    held: Counter[int] = Counter()
    soldiers: Counter[int] = Counter()
    for force in world.forces.values():
        held[force.owner] += force.is_town
        soldiers[force.owner] += sum(each.count for each in force.companies)
    return {
        number: Position(
            world.turn, scores.get(player.side, 0), held[number], soldiers[number],
            (own := owned[number]).crowns, own.towns, own.heads, own.profit,
            own.conquest, own.wealth, own.renown,
        )
        for number, player in world.players.items()
    }  # fmt: skip


def position_in(result: Result) -> Position:
    table = result.standings or Standings(0, None, [])
    return positions(result.world, result.rules, table)[result.player]
