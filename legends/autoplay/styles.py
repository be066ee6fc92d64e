"""The ways in which the autoplayer can play a position."""

from typing import Any, NamedTuple

from legends.autoplay.levels import ANYWHERE, LEVELS, NORMAL, Level


class Style(NamedTuple):
    name: str
    army: int  # per cent of the realm's food that its soldiers may eat
    garrison: int  # per cent of a town's people, as the soldiers who never leave it
    walls: int  # the courses that it builds in time of quiet
    neutrals: int = 0  # how many turns it will march to take a town that no one plays
    rivals: int = 0  # and to take a player's
    sieges: bool = False
    flies: bool = False  # it would rather buy wings than walk
    hunts: bool = False  # its armies go for lairs, and for weaker forces in sight
    band: int = 0  # the characters that it sends against lairs
    roams: int = 3  # and how many provinces from its towns
    merchants: int = 0  # fleets
    escorts: bool = True
    privateers: int = 1  # forces that lie in wait for others' cargo
    digs_in: bool = False  # its soldiers defend from cover, and never run
    settles: int = 0  # per cent of the cost that a town must hold, if it is to send out settlers
    spends: bool = True  # on characters, ships and wings
    level: Level = NORMAL

    def __str__(self) -> str:
        """As it is stored and shown: "trader", or "hard trader"."""
        return self.name if self.level == NORMAL else f"{self.level.name} {self.name}"

    @property
    def is_warlike(self) -> bool:
        return self.rivals > 2

    def at(self, level: Level) -> "Style":
        """Of a style as `STYLES` has it."""
        figures: dict[str, Any] = {name: max(getattr(self, name), n) for name, n in level.least}
        figures |= {name: min(getattr(self, name), n) for name, n in level.most}
        return self._replace(level=level, **figures if self.spends else {})


CONQUEROR = Style("conqueror", 90, 6, 1, neutrals=5, rivals=4, sieges=True, band=2)
RAIDER = Style("raider", 80, 7, 2, neutrals=4, rivals=3, flies=True, hunts=True, privateers=3)
TRADER = Style("trader", 55, 10, 2, neutrals=4, band=2, merchants=5, privateers=0, digs_in=True)
ADVENTURER = Style(
    "adventurer", 55, 10, 2, neutrals=4, rivals=2, band=4, roams=ANYWHERE, settles=120,
    digs_in=True,
)  # fmt: skip
DEFENDER = Style(
    "defender", 55, 10, 3, neutrals=4, band=2, roams=5, merchants=5, privateers=0, settles=100,
    digs_in=True,
)  # fmt: skip
# It stands in for a person, so it starts no war, alters no treaty and makes no venture.
CAREFUL = Style("careful", 30, 5, 1, privateers=0, spends=False)

PLAYED = (CONQUEROR, RAIDER, TRADER, ADVENTURER, DEFENDER)
STYLES = {style.name: style for style in (*PLAYED, CAREFUL)}


def dealt(number: int) -> Style:
    """Each style in turn, from 1."""
    return PLAYED[(number - 1) % len(PLAYED)]


def as_stored(words: str) -> Style:
    level, _, name = words.rpartition(" ")
    return STYLES[name].at(LEVELS.get(level, NORMAL))
