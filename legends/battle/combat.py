"""A battle in progress: the field, who stands where, the dice and the log."""

from collections.abc import Sequence
from typing import Literal

from legends.battle.dice import Dice, factor, outcome
from legends.battle.field import THROUGH_SOLIDS, Field
from legends.battle.fighter import OFF_FIELD, Army, Fighter
from legends.battle.log.deeds import Change, Deed, Note, Purpose, Roll
from legends.battle.log.record import Fate


class Combat:
    def __init__(self, field: Field, weather: str, armies: Sequence[Army], dice: Dice) -> None:
        self.within = {s for s in field.squares if field.wall and field.place(s)[0] >= field.wall}
        self.field, self.rules, self.dice = field, field.rules, dice
        self.weather = self.rules.weather[weather]
        self.armies = dict(enumerate(armies, 1))
        self.round = 0
        self.log: list[Deed] = []  # of this round
        self.standing: list[Fighter] = []  # all on the field
        self.occupant: dict[int, Fighter] = {}
        self.homes: dict[int, int] = {}  # the square on the edge from which each side came
        self.caved: set[int] = set()  # can no longer be dug or climbed
        self.remaining = {side: len(army.fighters) for side, army in self.armies.items()}
        for side, army in self.armies.items():
            for fighter in army.fighters:
                fighter.record.side, fighter.record.fate = side, "waited"
                fighter.record.shown = False
        self.decided = not self._contested()

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those that it can see."""
        sides = self.armies[fighter.side].foes
        return [each for each in self.standing if each.record.side in sides and not each.hidden]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        """Its side on the field, itself included."""
        side = fighter.side
        return [each for each in self.standing if each.record.side == side]

    def distance(self, fighter: Fighter, other: Fighter) -> int:
        return self.field.distances[fighter.square][other.square]

    def nearest(self, square: int, others: Sequence[Fighter]) -> int:
        """How far the nearest of them is; beyond any reach if there are none."""
        distances = self.field.distances[square]
        return min([distances[other.square] for other in others], default=1000)

    def put(self, fighter: Fighter, square: int) -> None:
        self.occupant.pop(fighter.square, None)
        self.occupant[square] = fighter
        fighter.square, fighter.cover = square, False
        fighter.aloft = self.field.kinds[square].solid and fighter.move not in THROUGH_SOLIDS

    def note(self, fighter: Fighter, change: Change) -> None:
        self.log.append(Note(fighter.id, change, self.field.place(fighter.square)))

    def roll(
        self,
        fighter: Fighter,
        kind: Literal["dig", "climb", "teleport", "spot"],
        purpose: Purpose,
        harder: int = 0,
    ) -> Roll:
        """Makes and logs a skill roll. The weather adds to how much harder it is."""
        skill = getattr(fighter, "dig" if kind == "climb" else kind)
        difficulty = factor(harder + getattr(self.weather, kind), self.rules.rolls)
        needs, number = int(skill * difficulty), self.dice.roll(1, 100)
        result = outcome(number, needs, self.rules.rolls)
        roll = Roll(fighter.id, kind, purpose, skill, difficulty, needs, number, result)
        self.log.append(roll)
        return roll

    def protection(self, fighter: Fighter) -> int:
        table = self.rules.protection
        ground = self.field.protection(fighter.square)
        more = fighter.cover * table["cover"] + fighter.flat * table["flat"]
        if fighter.shelter and fighter.square in self.within:
            more += fighter.shelter
        return max(ground, min(ground + more + fighter.aloft * table["aloft"], table["most"]))

    def wound(self, fighter: Fighter, damage: int) -> int:
        """Takes hit points off, and says how many are left. `bury` follows the entry in the log."""
        fighter.record.left = max(0, fighter.record.left - damage)
        return fighter.record.left

    def bury(self, fighter: Fighter) -> None:
        if fighter.on_field and not fighter.record.left:
            self.note(fighter, "falls")
            self.remove(fighter, "dead")

    def reveal(self, fighter: Fighter) -> None:
        fighter.hidden = fighter.under_ground = False
        fighter.record.shown = True
        self.note(fighter, "appears")

    def remove(self, fighter: Fighter, fate: Fate) -> None:
        """Takes a fighter out of the battle, whether from the field or from the wait."""
        if fighter.on_field:
            self.standing.remove(fighter)
            del self.occupant[fighter.square]
        fighter.square, fighter.record.fate = OFF_FIELD, fate
        self.remaining[fighter.side] -= 1
        if not self.remaining[fighter.side]:
            self.decided = not self._contested()

    def _contested(self) -> bool:
        present = {side for side, fighters in self.remaining.items() if fighters}
        return any(not present.isdisjoint(self.armies[side].foes) for side in present)
