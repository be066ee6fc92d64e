"""Decides who retreats, as each round begins."""

from itertools import chain

from legends.battle.combat import Combat
from legends.battle.deployment import Deployment
from legends.battle.fighter import Fighter


class Morale:
    def __init__(self, combat: Combat, deployment: Deployment) -> None:
        self.combat, self.waiting = combat, deployment.waiting
        self._routed: set[str] = set()  # those who come on after a rout are counted afresh

    def _counts(self, fighter: Fighter) -> bool:
        """Only what every log shows may decide."""
        return fighter.record.shown and fighter.id not in self._routed

    def _steadfast(self) -> dict[int, int]:
        """Each side's hit points that are neither lost nor running."""
        counts = self._counts
        points = {s: sum(f.full for f in each if counts(f)) for s, each in self.waiting.items()}
        for fighter in filter(counts, self.combat.standing):
            points[fighter.side] += 0 if fighter.fleeing else fighter.record.left
        return points

    def check(self) -> None:
        """The worst hurt run first, and no one runs from foes who are all running."""
        combat, rules = self.combat, self.combat.rules
        for fighter in sorted(combat.standing, key=lambda f: f.record.left / f.full):
            told_to = fighter.tactics is not None and fighter.tactics.stance == "flee"
            if told_to or (self._has_had_enough(fighter) and self._is_pressed(fighter.side)):
                self._run(fighter)
        points = self._steadfast()
        full = {
            side: sum(f.full for f in army.fighters if self._counts(f))
            for side, army in combat.armies.items()
        }
        for side in sorted(points, key=lambda side: points[side] / (full[side] or 1)):
            lost = full[side] - points[side]
            if lost and 100 * lost >= rules.rout * full[side] and self._is_pressed(side):
                self._rout(side)

    def _has_had_enough(self, fighter: Fighter) -> bool:
        limit = _own_limit(fighter)
        limit = self.combat.rules.retreat if limit is None else limit
        lost = fighter.full - fighter.record.left
        return lost > 0 and 100 * lost >= limit * fighter.full

    def _is_pressed(self, side: int) -> bool:
        foes = self.combat.armies[side].foes
        others = chain(self.combat.standing, *(self.waiting[foe] for foe in foes))
        return any(f.side in foes and not f.fleeing and f.record.shown for f in others)

    def _rout(self, side: int) -> None:
        """All on the field run, but those who were told when to."""
        for fighter in list(self.combat.standing):
            if fighter.side == side and _own_limit(fighter) is None:
                self._run(fighter)
        fighters = self.combat.armies[side].fighters
        self._routed.update(f.id for f in fighters if f.record.fate != "waited")

    def _run(self, fighter: Fighter) -> None:
        if fighter.hidden:  # it slips away unseen
            self.combat.note(fighter, "leaves")
            self.combat.remove(fighter, "fled")
        elif not fighter.fleeing:
            fighter.fleeing = True
            self.combat.note(fighter, "retreats")


def _own_limit(fighter: Fighter) -> int | None:
    return fighter.tactics.retreat if fighter.tactics else None
