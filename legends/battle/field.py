"""The grid that a battle is fought on. Inside this package a square is its index, row by row."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache, cached_property
from typing import NamedTuple

from legends.world.places import Place
from legends.world.rules.battle import BattleRules, Ground, Hazard, MoveType

# Costs are whole numbers of this part of a point, so that paths are found fast and exactly.
POINT = 10_000


class SquareKind(NamedTuple):
    """What a square is, and the terrain that it counts as."""

    name: str
    ground: Ground
    solid: bool = False  # it is entered only by climbing, flying or passing through
    hazard: Hazard | None = None

    @property
    def is_object(self) -> bool:
        return self.solid or self.name == "fence"


LEGEND = {
    "=": SquareKind("smooth", "smooth"),
    ".": SquareKind("clear", "clear"),
    ",": SquareKind("rough", "rough"),
    "f": SquareKind("obstructed", "obstructed"),
    "^": SquareKind("incline", "incline"),
    ":": SquareKind("unstable", "unstable"),
    "_": SquareKind("slippery", "slippery"),
    "~": SquareKind("water", "unstable"),
    "+": SquareKind("fence", "rough"),
    "#": SquareKind("wall", "smooth", solid=True),
    "M": SquareKind("mast", "smooth", solid=True),
    "T": SquareKind("tree", "clear", solid=True),
    "C": SquareKind("cliff", "incline", solid=True),
    "L": SquareKind("lava", "unstable", hazard="lava"),
    "R": SquareKind("rapids", "unstable", hazard="rapids"),
    "W": SquareKind("whirlwind", "clear", hazard="whirlwind"),
    "K": SquareKind("rockfall", "rough", hazard="rockfall"),
}
LETTERS = {kind.name: letter for letter, kind in LEGEND.items()}
THROUGH_SOLIDS: tuple[MoveType, ...] = ("flight", "spirit")
OVER_WATER: tuple[MoveType, ...] = ("hover", "flight", "spirit")
UNDER_FOOT: tuple[Hazard, ...] = ("lava", "rapids")  # passed over, like water


class Field:
    def __init__(
        self,
        rows: Sequence[str],
        wards: Iterable[Place],
        rules: BattleRules,
        wall: int | None = None,
    ) -> None:
        self.rows, self.rules, self.wall = list(rows), rules, wall
        self.width, self.height = len(rows[0]), len(rows)
        self.kinds = [LEGEND[letter] for row in rows for letter in row]
        self.squares = range(len(self.kinds))
        self.wards = frozenset(map(self.square, wards))
        self.distances, self.neighbours = _geometry(self.width, self.height)
        self.centre = self.square((self.width // 2, self.height // 2))
        self._costs: dict[tuple[MoveType, bool], list[int]] = {}

    def square(self, place: Place) -> int:
        return (place[1] - 1) * self.width + place[0] - 1

    def place(self, square: int) -> Place:
        return square % self.width + 1, square // self.width + 1

    def around(self, square: int, reach: int) -> frozenset[int]:
        return _around(self.width, self.height, square, reach)

    @cached_property
    def edges(self) -> frozenset[int]:
        return frozenset(square for square in self.squares if len(self.neighbours[square]) < 4)

    def cost(self, square: int, move: MoveType, *, climbing: bool = False) -> Decimal | None:
        """What a step onto that square costs; None if that move type cannot enter."""
        kind = self.kinds[square]
        if move == "spirit" and square in self.wards:
            return None
        if kind.solid and not climbing and move not in THROUGH_SOLIDS:
            return None
        if kind.name == "water" and move not in OVER_WATER:
            return None
        return self.rules.move_costs[move][kind.ground]

    def costs(self, move: MoveType, *, climbing: bool = False) -> list[int]:
        """Every square's cost in parts of a point; 0 where there is no entering."""
        if (move, climbing) not in self._costs:
            # Squares of one letter cost the same, unless they are warded.
            alike = [(letter, at in self.wards) for at, letter in enumerate("".join(self.rows))]
            parts = {
                sort: int((self.cost(square, move, climbing=climbing) or 0) * POINT)
                for sort, square in dict(zip(alike, self.squares, strict=True)).items()
            }
            self._costs[move, climbing] = [parts[sort] for sort in alike]
        return self._costs[move, climbing]

    def protection(self, square: int) -> int:
        protection = self.rules.protection
        return protection["warded" if square in self.wards else self.kinds[square].ground]

    def object_near(self, square: int) -> SquareKind | None:
        """The biggest thing on or beside a square. Where there is one, quarters are close."""
        return self._objects_near.get(square)

    @cached_property
    def _objects_near(self) -> dict[int, SquareKind]:
        objects = [(square, kind) for square, kind in enumerate(self.kinds) if kind.is_object]
        objects.sort(key=lambda each: each[1].solid)
        return {near: kind for at, kind in objects for near in (at, *self.neighbours[at])}

    def open_ground(self) -> list[int]:
        """The largest stretch that anyone can walk. Sides form up on it, so that they can meet."""
        walkable = {square for square, cost in enumerate(self.costs("normal")) if cost}
        largest: list[int] = []
        while len(walkable) > len(largest):
            stretch = [min(walkable)]
            walkable.remove(stretch[0])
            for square in stretch:
                onward = [each for each in self.neighbours[square] if each in walkable]
                walkable.difference_update(onward)
                stretch += onward
            largest = max(largest, stretch, key=len)
        return sorted(largest)


@cache
def _geometry(width: int, height: int) -> tuple[list[bytes], list[list[int]]]:
    """The distance between any two squares, counted in steps, and each square's neighbours."""
    places = [(x, y) for y in range(height) for x in range(width)]
    distances = [bytes([abs(x - i) + abs(y - j) for i, j in places]) for x, y in places]
    return distances, [[n for n, far in enumerate(row) if far == 1] for row in distances]


@cache
def _around(width: int, height: int, square: int, reach: int) -> frozenset[int]:
    distances = _geometry(width, height)[0][square]
    return frozenset(each for each, far in enumerate(distances) if far <= reach)
