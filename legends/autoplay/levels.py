"""How well the autoplayer plays, whatever its style."""

from typing import NamedTuple

from legends.world.character import Tactics

Kit = tuple[str, ...]
_LIGHT: tuple[Kit, ...] = (("spear", "leather"),)


class Level(NamedTuple):
    """Every level has the same rules, dice and knowledge. They differ in what they make of them."""

    name: str
    trials: int  # the simulated battles that it must win before it storms
    kits: tuple[Kit, ...]  # the best first
    attack: Tactics | None = None
    defence: Tactics | None = None
    cunning: bool = True  # it guards, raids, spies, and learns spells
    army: int = 100  # per cent of its style's
    masters_all: bool = False  # it adventures and makes more of war or trade, whatever its style


DUG_IN = Tactics("take-cover", 100)
EASY = Level("easy", 1, _LIGHT, cunning=False, army=60)
NORMAL = Level(
    "normal", 2, (("sword", "leather"), *_LIGHT), Tactics("charge", 70), Tactics("hold", 80)
)
HARD = Level(
    "hard", 3, (("sword", "plate"), *NORMAL.kits), Tactics("charge", 80), DUG_IN, masters_all=True
)
LEVELS = {level.name: level for level in (EASY, NORMAL, HARD)}
