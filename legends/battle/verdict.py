"""Who holds the field, and so who has won."""

from collections import Counter
from collections.abc import Mapping

from legends.battle.combat import Combat
from legends.battle.fighter import Army, Fighter
from legends.battle.log.record import BattleSide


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
