"""The ways in which the autoplayer can play a position."""

from typing import NamedTuple

from legends.world.world import Terms


class Style(NamedTuple):
    name: str
    army: int  # per cent of the realm's food that its soldiers may eat
    garrison: int  # per cent of a town's people, as the soldiers who never leave it
    walls: int  # the courses that it builds in time of quiet
    neutrals: int = 0  # how many turns it will march to take a town that no one plays
    rivals: int = 0  # and to take a player's
    odds: float = 2  # that it wants over its guess at a player's garrison
    sieges: bool = False
    flies: bool = False  # it would rather buy wings than walk
    hunts: bool = False  # its armies go for lairs, and for weaker forces in sight
    band: int = 0  # the characters that it sends against lairs
    merchants: int = 0  # fleets
    settles: bool = False
    offers: Terms = "none"  # to every player that it meets
    accepts: bool = False  # any terms that it is offered
    spends: bool = True  # on characters, ships and wings


CONQUEROR = Style("conqueror", 90, 4, 1, neutrals=5, rivals=4, odds=2.2, sieges=True)
RAIDER = Style("raider", 80, 4, 1, neutrals=4, rivals=3, odds=1.8, flies=True, hunts=True)
TRADER = Style("trader", 45, 6, 2, neutrals=3, merchants=4, offers="pact")
ADVENTURER = Style("adventurer", 45, 6, 2, neutrals=3, band=4, accepts=True)
DEFENDER = Style(
    "defender", 45, 6, 3, neutrals=3, rivals=1, odds=2.5, merchants=2, settles=True, offers="pact"
)
# It stands in for a person, so it starts no war, alters no treaty and makes no venture.
CAREFUL = Style("careful", 30, 5, 1, spends=False)

PLAYED = (CONQUEROR, RAIDER, TRADER, ADVENTURER, DEFENDER)
STYLES = {style.name: style for style in (*PLAYED, CAREFUL)}


def dealt(number: int) -> Style:
    """Each style in turn, from 1."""
    return PLAYED[(number - 1) % len(PLAYED)]
