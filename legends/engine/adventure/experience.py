"""Characters learn from battle, and the fewer who share a fight, the more each learns."""

from legends.battle.log.record import Battle, BattleSide
from legends.engine.facts.adventure import ExperienceGained
from legends.engine.facts.fact import Named
from legends.engine.state import Turn
from legends.world.rules.adventure import Experience
from legends.world.world import NOBODY


def gain_experience(turn: Turn) -> None:
    if adventure := turn.rules.adventure:
        for battle in turn.events.battles:
            for side in battle.sides:
                _learn(turn, battle, side, adventure.experience)


def _learn(turn: Turn, battle: Battle, side: BattleSide, rules: Experience) -> None:
    own = [each for each in battle.fighters if each.side == side.number and each.fate != "waited"]
    slain = sum(each.killed * each.hit_points for each in battle.fighters if each.side in side.foes)
    heads = sum(each.heads for each in own)
    gained = min(rules.most, slain // max(1, heads))
    for fighter in own if gained else ():
        if fighter.is_company or fighter.killed or fighter.owner == NOBODY:
            continue
        character = turn.homes[int(fighter.id)].characters[int(fighter.id)]
        before, step = character.experience, rules.points_a_level
        total = character.experience = before + gained
        rise = max(0, min(total // step - before // step, rules.last_level - character.level))
        character.level += rise
        level = character.level if rise else None
        fact = ExperienceGained(Named.of(character), slain, heads, gained, total, level)
        turn.tell(character.owner, fact)
