"""A battle from first to last: a setting, armies and a seed in, a record out."""

from collections import Counter
from collections.abc import Mapping, Sequence

from legends.battle.actions.conduct import take_go
from legends.battle.actions.digging import lie_in_wait, look_for
from legends.battle.combat import Combat
from legends.battle.deployment import Deployment
from legends.battle.dice import Dice
from legends.battle.fighter import Army, Fighter
from legends.battle.landscape import Setting, draw_field
from legends.battle.log.deeds import Deed
from legends.battle.log.record import Battle, BattleScene, BattleSide, Mark
from legends.battle.morale import Morale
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


def battle_sides(combat: Combat, waiting: Mapping[int, list[Fighter]]) -> list[BattleSide]:
    """A side is beaten if it is dead or gone, or holds less than a foe that is still there."""
    weights: Counter[tuple[int, int]] = Counter()  # hit points, by side and square
    for fighter in combat.standing:
        if not (fighter.hidden or fighter.aloft or fighter.fleeing):
            weights[fighter.side, fighter.square] += fighter.record.left
    for side, fighters in waiting.items():
        weights[side, combat.homes[side]] += sum(f.full for f in fighters if f.record.shown)
    held = _held(combat, weights)
    claims = {
        side: (held[side], _strength(army))
        for side, army in combat.armies.items()
        if combat.remaining[side]
    }
    unbeaten = {
        side
        for side, claim in claims.items()
        if all(claim >= claims.get(foe, claim) for foe in combat.armies[side].foes)
    }
    return [
        BattleSide(
            side,
            army.name,
            army.players,
            sorted(army.foes),
            army.attacks,
            "beaten" if side not in unbeaten else "drawn" if army.foes & unbeaten else "won",
            held[side],
            side not in unbeaten and _only_glimpsed(combat, army),
        )
        for side, army in combat.armies.items()
    ]


def _strength(army: Army) -> int:
    """Only what every log shows may decide."""
    return sum(f.record.left for f in army.fighters if f.record.fate != "fled" and f.record.shown)


def _only_glimpsed(combat: Combat, beaten: Army) -> bool:
    """Whether it attacked, and gave up before it had paid for a sight of the foe."""
    if combat.rules.arms is None or not beaten.attacks:
        return False
    foes = (f for foe in beaten.foes for f in combat.armies[foe].fighters if f.record.shown)
    dead = sum(fighter.record.killed for fighter in beaten.fighters)
    return 100 * dead < combat.rules.arms.scouting * sum(foe.record.heads for foe in foes)


def _held(combat: Combat, weights: Mapping[tuple[int, int], int]) -> Counter[int]:
    """Each square is held by the side whose hit points ÷ (1 + distance) sum highest there."""
    held: Counter[int] = Counter()
    standing = [(side, at, points) for (side, at), points in weights.items() if points]
    for square in combat.within or combat.field.squares:  # in a storm, only the town counts
        distances = combat.field.distances[square]
        sums: dict[int, int] = {}
        for side, at, points in standing:
            sums[side] = sums.get(side, 0) + points // (1 + distances[at])
        most = max(sums.values(), default=0)
        leaders = [side for side, total in sums.items() if total == most]
        if len(leaders) == 1:
            held[leaders[0]] += 1
    return held
