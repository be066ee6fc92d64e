"""How well the autoplayer plays, whatever its style."""

from typing import NamedTuple

from legends.world.character import Tactics

Kit = tuple[str, ...]
ANYWHERE = 10_000
_LIGHT: tuple[Kit, ...] = (("spear", "leather"),)


class Level(NamedTuple):
    """Every level has the same rules, dice and knowledge. They differ in what they make of them."""

    name: str
    trials: int  # the simulated battles that it must win before it storms
    kits: tuple[Kit, ...]  # the best first
    attack: Tactics | None = None
    defence: Tactics | None = None
    cunning: bool = True  # it guards, raids, spies, learns spells and storms with several armies
    army: int = 100  # per cent of its style's
    riders: int = 0  # per cent of the realm's food that soldiers on flying mounts may eat
    least: tuple[tuple[str, int], ...] = ()  # of a style's figures, whatever the style
    most: tuple[tuple[str, int], ...] = ()


DUG_IN = Tactics("take-cover", 100)
EASY = Level(
    "easy", 1, _LIGHT, cunning=False, army=60, most=(("merchants", 2), ("band", 2), ("settles", 0))
)
NORMAL = Level(
    "normal",
    2,
    (("sword", "mail"), ("sword", "leather"), *_LIGHT),
    Tactics("charge", 80),
    Tactics("hold", 80),
    riders=20,
)
HARD = Level(
    "hard",
    2,
    NORMAL.kits,  # not plate, which is dear and no better than leather against wardrakes
    Tactics("charge", 90),
    DUG_IN,
    riders=50,
    least=(
        ("neutrals", 5),
        ("rivals", 2),
        ("band", 4),
        ("roams", ANYWHERE),
        ("settles", 100),
    ),
)
LEVELS = {level.name: level for level in (EASY, NORMAL, HARD)}
