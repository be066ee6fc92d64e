"""Draws a field from its province and the dice."""

from msgspec import Struct

from legends.battle.dice import Dice
from legends.battle.field import LEGEND, LETTERS, Field
from legends.battle.log.record import NOWHERE
from legends.common.prose import listing
from legends.world.places import Place
from legends.world.rules.rule_set import Rules

_SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_PATCH = 6  # squares in one patch of ground


class Setting(Struct, frozen=True):
    """Where a battle is fought. Rows and weather that are not given are drawn."""

    terrain: str
    road: bool = False
    river: bool = False
    coast: bool = False
    town: bool = False  # it stands in the east
    weather: str | None = None
    rows: tuple[str, ...] = ()
    wards: tuple[Place, ...] = ()
    place: Place = NOWHERE
    walls: int = 0  # the courses that are stormed, in a game where walls are built

    def at_sea(self, rules: Rules) -> bool:
        return rules.terrain[self.terrain].water

    def words(self, rules: Rules) -> str:
        if self.at_sea(rules):
            return "at sea"
        features = [f"a {f}" for f in ("road", "river", "coast", "town") if getattr(self, f)]
        if self.walls:
            features[-1] = "a walled town"
        return self.terrain + (f" with {listing(features)}" if features else "")


def draw_field(setting: Setting, rules: Rules, dice: Dice) -> Field:
    if setting.rows:
        return Field(setting.rows, setting.wards, rules.battle)
    sketch = _Sketch(rules.battle.width, rules.battle.height, dice)
    mix = rules.battle.fields.get(setting.terrain, rules.battle.common.field)
    sketch.scatter({str(name): share for name, share in mix.items()})
    if setting.at_sea(rules):
        sketch.decks()
    else:
        sketch.land(setting, walled=bool(setting.walls) or rules.battle.walls is None)
    rows = ["".join(row) for row in sketch.rows]
    wall = sketch.wall + 1 if setting.walls and not setting.at_sea(rules) else None
    return Field(rows, [*sketch.wards, *setting.wards], rules.battle, wall)


class _Sketch:
    """A field being drawn. Its x and y count from 0."""

    def __init__(self, width: int, height: int, dice: Dice) -> None:
        self.width, self.height, self.dice = width, height, dice
        self.rows = [[LETTERS["clear"]] * width for _ in range(height)]
        self.wards: list[Place] = []
        self.wall = width - width // 4 - 1  # where a town begins
        self.across, self.down = range(width), range(height)
        self.lanes = (height // 4, height - 2 - height // 4)  # the upper rows of two ways across

    def paint(self, name: str, xs: range | list[int], ys: range | list[int]) -> None:
        for y in ys:
            for x in xs:
                self.rows[y][x] = LETTERS[name]

    def scatter(self, mix: dict[str, int]) -> None:
        """The commonest ground everywhere, patches of the others, and single things on top."""
        commonest_first = sorted(mix, key=lambda name: (-mix[name], name))
        for name in commonest_first[:1]:
            self.paint(name, self.across, self.down)
        for name in commonest_first[1:]:
            single = LEGEND[LETTERS[name]].solid
            for count in range(self.width * self.height * mix[name] // 100):
                if single or count % (_PATCH if mix[name] > 5 else _PATCH // 2) == 0:
                    x, y = self.dice.pick(self.across), self.dice.pick(self.down)
                self.rows[y][x] = LETTERS[name]
                east, south = self.dice.pick(_SIDEWAYS)
                x, y = (x + east) % self.width, (y + south) % self.height

    def land(self, setting: Setting, *, walled: bool) -> None:
        self._clear_lanes()
        if setting.river:
            self._river()
        if setting.coast:
            self.paint("unstable", self.across, [self.height - 2])
            self.paint("water", self.across, [self.height - 1])
        if setting.road:
            self.paint("smooth", self.across, [self.lanes[0]])
        if setting.town:
            depth = self.height - setting.coast
            self.paint("smooth", range(self.wall, self.width), range(depth))
            if walled:
                self._wall(depth)
        elif self.dice.roll(1, 3) == 1:  # an old sigil, somewhere between the lines
            self.wards.append((self.width // 2 + self.dice.roll(0, 1), self.lanes[1] + 1))

    def decks(self) -> None:
        """Two hulls, joined by planks."""
        middle = self.width // 2
        self.paint("water", self.across, [0, self.height - 1])
        self.paint("water", [middle - 1, middle], self.down)
        corners = [0, middle - 2, middle + 1, self.width - 1]
        self.paint("water", corners, [1, self.height - 2])
        self.paint("fence", [middle - 2, middle + 1], range(2, self.height - 2))
        for lane in (*self.lanes, self.height // 2 - 1):
            self.paint("smooth", [middle - 2, middle + 1], [lane, lane + 1])
            self.paint("unstable", [middle - 1, middle], [lane, lane + 1])
        masts = [middle - 4, middle + 3]
        self.paint("mast", masts, [self.lanes[0] + 1, self.lanes[1]])

    def _clear_lanes(self) -> None:
        """However the dice fell, there is a way across."""
        for y in self.lanes:
            for x in self.across:
                kind = LEGEND[self.rows[y][x]]
                if kind.solid or kind.hazard or kind.name == "water":
                    self.rows[y][x] = LETTERS[kind.ground]

    def _river(self) -> None:
        x = self.width // 2 - 1
        for y in self.down:
            ford = any(0 <= y - lane <= 1 for lane in self.lanes)
            self.paint("unstable" if ford else "rapids", [x, x + 1], [y])
            x = max(self.width // 2 - 2, min(x + self.dice.roll(-1, 1), self.width // 2 - 1))

    def _wall(self, depth: int) -> None:
        """With two warded gates."""
        wall = self.wall
        self.paint("wall", [wall], range(depth))
        for lane in self.lanes:
            self.paint("smooth", [wall], [lane, lane + 1])
            self.paint("clear", [wall - 1], [lane, lane + 1])
            self.wards += [(wall + 2, lane + 1), (wall + 2, lane + 2)]
