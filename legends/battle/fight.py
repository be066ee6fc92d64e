"""A battle from first to last: a setting, armies and a seed in, a record out."""

from collections.abc import Sequence

from legends.battle.conduct import take_go
from legends.battle.deeds import Deed
from legends.battle.deployment import Deployment
from legends.battle.dice import Dice
from legends.battle.digging import lie_in_wait, look_for
from legends.battle.fighter import Army
from legends.battle.fray import Fray
from legends.battle.landscape import Setting, draw_field
from legends.battle.morale import Morale
from legends.battle.record import Battle, Mark, Party, Scene
from legends.battle.verdict import parties
from legends.world.rules import Rules


def fight(setting: Setting, armies: Sequence[Army], rules: Rules, seed: str) -> Battle:
    """The armies are used up: muster fresh ones for another battle."""
    dice = Dice(seed)
    chances = {name: each.chance for name, each in sorted(rules.battle.weather.items())}
    weather = setting.weather or dice.weighted(chances)
    fray = Fray(draw_field(setting, rules, dice), weather, armies, dice)
    deployment = Deployment(fray)
    morale = Morale(fray, deployment)
    if not fray.decided:
        _form_up(fray, deployment)
    prelude, scenes, strengths = fray.log, [_scene(fray)], [_strengths(fray)]
    rounds: list[list[Deed]] = []
    while not fray.decided and fray.round < rules.battle.rounds:
        _play_round(fray, deployment, morale)
        rounds.append(fray.log)
        scenes.append(_scene(fray))
        strengths.append(_strengths(fray))
    sides = parties(fray, deployment.waiting)
    return Battle(
        setting.place,
        setting.words(rules),
        weather,
        fray.field.rows,
        sorted(map(fray.field.place, fray.field.wards)),
        sides,
        [fighter.record for army in armies for fighter in army.fighters],
        prelude,
        rounds,
        [scenes[0], scenes[_turning_point(strengths, sides)], scenes[-1]] if rounds else [],
        timed_out=not fray.decided,
    )


def _form_up(fray: Fray, deployment: Deployment) -> None:
    deployment.bring_on()
    for fighter in fray.dice.shuffled(fray.standing):
        if fighter.tactics and fighter.tactics.stance == "ambush":
            lie_in_wait(fray, fighter)


def _play_round(fray: Fray, deployment: Deployment, morale: Morale) -> None:
    fray.round += 1
    fray.log = []
    morale.check()
    if fray.decided:
        return
    deployment.bring_on()
    order = fray.dice.shuffled(fray.standing)
    for fighter in order:
        fighter.strikers = fighter.heads
        if fighter.hidden:
            look_for(fray, fighter)
    for fighter in order:
        if fighter.on_field and not fray.decided:
            take_go(fray, fighter)


def _scene(fray: Fray) -> Scene:
    marks = [Mark(f.id, fray.field.place(f.square), f.heads, f.hidden) for f in fray.standing]
    return Scene(fray.round, marks)


def _strengths(fray: Fray) -> dict[int, int]:
    return {side: sum(f.record.left for f in army.fighters) for side, army in fray.armies.items()}


def _turning_point(strengths: list[dict[int, int]], sides: list[Party]) -> int:
    """The round, short of the last, in which the losers lost the most hit points."""
    losers = [side.number for side in sides if side.result != "won"]
    left = [sum(each[side] for side in losers) for each in strengths]
    return max(range(1, len(left) - 1), key=lambda n: left[n - 1] - left[n], default=1)
