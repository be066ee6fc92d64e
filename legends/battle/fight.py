"""A battle from first to last: a setting, armies and a seed in, a record out."""

from collections.abc import Sequence

from legends.battle.actions.conduct import take_go
from legends.battle.actions.digging import lie_in_wait, look_for
from legends.battle.combat import Combat
from legends.battle.deployment import Deployment
from legends.battle.dice import Dice
from legends.battle.fighter import Army
from legends.battle.landscape import Setting, draw_field
from legends.battle.log.deeds import Deed
from legends.battle.log.record import Battle, BattleScene, BattleSide, Mark
from legends.battle.morale import Morale
from legends.battle.verdict import battle_sides
from legends.world.rules.rule_set import Rules


def fight(setting: Setting, armies: Sequence[Army], rules: Rules, seed: str) -> Battle:
    """The armies are used up: make fresh ones for another battle."""
    dice = Dice(seed)
    chances = {name: each.chance for name, each in sorted(rules.battle.weather.items())}
    weather = setting.weather or dice.weighted(chances)
    combat = Combat(draw_field(setting, rules, dice), weather, armies, dice)
    deployment = Deployment(combat)
    morale = Morale(combat, deployment)
    if not combat.decided:
        _form_up(combat, deployment)
    prelude, scenes, strengths = combat.log, [_scene(combat)], [_strengths(combat)]
    rounds: list[list[Deed]] = []
    while not combat.decided and combat.round < rules.battle.rounds:
        _play_round(combat, deployment, morale)
        rounds.append(combat.log)
        scenes.append(_scene(combat))
        strengths.append(_strengths(combat))
    sides = battle_sides(combat, deployment.waiting)
    return Battle(
        setting.place,
        setting.words(rules),
        weather,
        combat.field.rows,
        sorted(map(combat.field.place, combat.field.wards)),
        sides,
        [fighter.record for army in armies for fighter in army.fighters],
        prelude,
        rounds,
        [scenes[0], scenes[_turning_point(strengths, sides)], scenes[-1]] if rounds else [],
        timed_out=not combat.decided,
        wall=combat.field.wall,
    )


def _form_up(combat: Combat, deployment: Deployment) -> None:
    deployment.bring_on()
    for fighter in combat.dice.shuffled(combat.standing):
        if fighter.tactics and fighter.tactics.stance == "ambush":
            lie_in_wait(combat, fighter)


def _play_round(combat: Combat, deployment: Deployment, morale: Morale) -> None:
    combat.round += 1
    combat.log = []
    morale.check()
    if combat.decided:
        return
    deployment.bring_on()
    order = combat.dice.shuffled(combat.standing)
    for fighter in order:
        fighter.strikers = fighter.heads
        if fighter.hidden:
            look_for(combat, fighter)
    for fighter in order:
        if fighter.on_field and not combat.decided:
            take_go(combat, fighter)


def _scene(combat: Combat) -> BattleScene:
    marks = [Mark(f.id, combat.field.place(f.square), f.heads, f.hidden) for f in combat.standing]
    return BattleScene(combat.round, marks)


def _strengths(combat: Combat) -> dict[int, int]:
    return {side: sum(f.record.left for f in army.fighters) for side, army in combat.armies.items()}


def _turning_point(strengths: list[dict[int, int]], sides: list[BattleSide]) -> int:
    """The round, short of the last, in which the losers lost the most hit points."""
    losers = [side.number for side in sides if side.result != "won"]
    left = [sum(each[side] for side in losers) for each in strengths]
    return max(range(1, len(left) - 1), key=lambda n: left[n - 1] - left[n], default=1)
