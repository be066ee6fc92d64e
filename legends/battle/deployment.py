"""Forms the sides up, and brings on those who had to wait for room."""

from collections import Counter

from legends.battle.actions.digging import can_hide
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.world.character import COMMAND_SLOT
from legends.world.places import Place

FRONT = range(1, 6)


class Deployment:
    def __init__(self, combat: Combat) -> None:
        self.combat, self.field = combat, combat.field
        self.ground = [s for s in self.field.open_ground() if not self.field.kinds[s].hazard]
        self.room = min(combat.rules.crowd, max(2, len(self.ground) // 2))
        # The dice give out the edges, so that neither a side's number nor attacking matters.
        sides = combat.dice.shuffled(combat.armies)
        self.sides = sorted(sides, key=lambda side: not combat.armies[side].holds_town)
        for number, side in enumerate(self.sides):
            combat.homes[side] = self.field.square(self._on_edge(number / len(sides)))
        # The strongest go first, from the end of the list.
        self.waiting = {
            side: sorted(army.fighters, key=lambda fighter: -fighter.full)[::-1]
            for side, army in combat.armies.items()
        }

    def bring_on(self) -> None:
        """Fills the field, a fighter at a time from whichever side has the fewest on it."""
        combat = self.combat
        counts = Counter(fighter.side for fighter in combat.standing)
        comers: dict[int, list[Fighter]] = {}
        for _ in range(self.room - len(combat.standing)):
            sides = [side for side in self.sides if self.waiting[side]]
            if not sides:
                break
            side = min(sides, key=lambda side: counts[side])
            counts[side] += 1
            self.sides.remove(side)
            self.sides.append(side)  # so that with more sides than room, each has its turn
            comers.setdefault(side, []).append(self.waiting[side].pop())
        for fighters in comers.values():
            files: Counter[int] = Counter()
            for fighter in fighters:
                rank = _rank(fighter) if combat.round == 0 else 0
                self._place(fighter, rank, files[rank])
                files[rank] += 1

    def _place(self, fighter: Fighter, rank: int, file: int) -> None:
        """On the free square nearest to so many squares in from home, and so many aside."""
        field, combat = self.field, self.combat
        x, y = field.place(combat.homes[fighter.side])
        east, south = (x == 1) - (x == field.width), (y == 1) - (y == field.height)
        depth = rank * (field.width if east else field.height) // 11
        aside = (file + 1) // 2 * (1 if file % 2 else -1)
        x += east * depth if east else aside
        y += south * depth + (aside if east else 0)
        aim = field.square((max(1, min(x, field.width)), max(1, min(y, field.height))))
        free = [square for square in self.ground if square not in combat.occupant]
        costs, distances = field.costs(fighter.move), field.distances[aim]
        free = [square for square in free if costs[square]] or free
        if combat.armies[fighter.side].holds_town:
            free = [square for square in free if square in combat.within] or free
        hides = fighter.tactics is not None and fighter.tactics.stance == "ambush"

        def drawback(square: int) -> int:
            return distances[square] + 3 * (not can_hide(combat, fighter, square))

        combat.put(fighter, min(free, key=drawback if hides else distances.__getitem__))
        combat.standing.append(fighter)
        fighter.record.fate, fighter.record.shown = "stood", True
        if combat.round:
            combat.note(fighter, "enters")
        else:
            fighter.record.start = field.place(fighter.square)

    def _on_edge(self, share: float) -> Place:
        """The square that far round the edge from the middle of the east side."""
        width, height = self.field.width, self.field.height
        half = [(width, y) for y in range(1, height)] + [(x, height) for x in range(width, 1, -1)]
        edge = half + [(width + 1 - x, height + 1 - y) for x, y in half]
        return edge[(height // 2 + int(share * len(edge))) % len(edge)]


def _rank(fighter: Fighter) -> int:
    """2 for the front, 1 for the reserve and those with no post, 0 for command."""
    return 2 if fighter.post in FRONT else 0 if fighter.post == COMMAND_SLOT else 1
