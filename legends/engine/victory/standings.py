"""The standings, and the end of the game."""

from msgspec.structs import replace

from legends.engine.economy.scoring import Tally, award_victors, counts, tallies
from legends.engine.facts.battles import TownTaken
from legends.engine.facts.game import GameEnded
from legends.engine.record import Standing, Standings
from legends.engine.state import Turn
from legends.engine.victory.endings import endings, story_turn
from legends.world.rules.rule_set import Rules
from legends.world.world import Side, World


def standings(world: World, rules: Rules) -> Standings:
    owned = tallies(world, rules)
    sides = [
        _standing(world, rules, side, [owned[player] for player in players])
        for side, players in world.members().items()
    ]
    sides.sort(key=lambda each: (not each.winner, -each.score, -each.towns, each.name, each.side))
    towns, share = sum(f.is_town for f in world.forces.values()), rules.campaign.victory_share
    needed = max(1, -(-towns * share // 100)) if share else None
    goal = _goal(world, rules, world.turn + (not world.winners))
    return Standings(towns, needed, sides, goal, endings(world, rules), story_turn(world, rules))


def _standing(world: World, rules: Rules, side: Side, members: list[Tally]) -> Standing:
    towns, heads = sum(each.towns for each in members), sum(each.heads for each in members)
    standing = Standing(side, world.side_name(side), towns, 0, 0, side in world.winners)
    if rules.victory:
        # Everyone reads the standings, and one total tells neither an army's size nor a purse's.
        return replace(standing, score=sum(each.score for each in members))
    # Nor do they give heads any finer than the score does.
    rough = heads - heads % rules.campaign.score.heads_a_point
    return replace(standing, heads=rough, score=Tally(rules, towns, heads).conquest)


def _goal(world: World, rules: Rules, turn: int) -> int | None:
    """The score that wins at the end of that turn, or of the first in which any can."""
    if not ((rule := rules.victory) and rule.goal):
        return None
    each = max(rule.least_goal, rule.goal - rule.goal_falls * max(0, turn - rule.first_turn))
    return each * max(map(len, world.members().values()), default=1)


def judge(turn: Turn) -> None:
    """Ends the game if a side has its share of the towns or the goal, or the last turn has come."""
    world, rules = turn.world, turn.rules
    award_victors(turn)
    wait = rules.victory.taken_turns if rules.victory else 0
    for fact in turn.events.facts:
        if isinstance(fact, TownTaken) and (town := world.forces.get(fact.force.id)):
            town.counts_from = world.turn + (wait if fact.loser.id in world.players else 0)
    for force in world.forces.values():
        if force.counts_from and counts(world, force):
            force.counts_from = 0
    is_last = 0 < rules.campaign.last_turn <= world.turn
    is_early = rules.victory and world.turn < rules.victory.first_turn and not is_last
    if not rules.can_be_won or world.winners or is_early:
        return
    table, goal = standings(world, rules), _goal(world, rules, world.turn)
    leaders = [each for each in table.sides if table.needed and each.towns >= table.needed]
    needed = table.needed if leaders else None
    leaders = leaders or [each for each in table.sides if goal and each.score >= goal]
    goal = goal if leaders and not needed else None
    if not (leaders := leaders or (table.sides if is_last else [])):
        return
    winners = [each for each in leaders if each.score == leaders[0].score]
    world.winners = tuple(sorted(each.side for each in winners))
    names, best = {each.side: each.name for each in winners}, winners[0]
    turn.announce(GameEnded(names, best.score, best.towns, table.towns, needed, goal))
