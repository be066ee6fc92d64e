"""What an order needs of the force or character that it names first.

A client offers an order only where these are met. `run` alone judges a line, so a need may let
through what `run` refuses, but must never hold back what it would carry out.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from legends.engine.economy.markets import deals_with
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import MAP_EFFECTS
from legends.world.rules.rule_set import Rules
from legends.world.world import World


class Subject(NamedTuple):
    """A force, or a character in it, as a forecast has it before or after the march."""

    world: World
    rules: Rules
    player: int
    force: Force
    character: Character | None
    beside: Sequence[Force] | None  # all in its province; None if it may end somewhere else
    has_marched: bool

    def is_beside(self, fits: Callable[[Force], object]) -> bool:
        return self.beside is None or any(map(fits, self.beside))


class Need(NamedTuple):
    words: str  # they follow "It needs"
    is_met: Callable[[Subject], object]


def _at_market(it: Subject) -> bool:
    return it.is_beside(
        lambda town: (
            town.market and not town.besieged and deals_with(it.world, town.owner, it.player)
        )
    )


def _at_war(it: Subject) -> bool:
    return it.world.turn > it.rules.campaign.peace_turns


def _may_settle(it: Subject) -> bool:
    """One who has lost every town is sent refugees."""
    towns = it.rules.campaign.towns
    if towns and it.force.people >= towns.settlers:
        return True
    return not any(each.is_town and each.owner == it.player for each in it.world.forces.values())


def _may_build_walls(it: Subject) -> bool:
    walls = it.rules.battle.walls
    return bool(walls and it.force.walls < walls.most and not it.force.besieged)


LIFE = Need("a living character", lambda it: it.character and not it.character.dead)
INJURY = Need("an injury", lambda it: it.character and it.character.injuries)
SPELLS = Need("a spell in the book", lambda it: it.character and it.character.spells)
MAP_SPELL = Need(
    "a memorised map spell",
    lambda it: (
        it.character
        and any(
            held and it.rules.spells[name].effect in (*MAP_EFFECTS, "charm", "teleport")
            for name, held in it.character.spells.items()
        )
    ),
)
CREW = Need(
    "a character of yours",
    lambda it: any(each.owner == it.player for each in it.force.characters.values()),
)
SOLDIERS = Need("soldiers", lambda it: it.force.companies)
PEOPLE = Need("population", lambda it: it.force.population)
SETTLERS = Need("enough population for a town", _may_settle)
CALM = Need("a force that is not restless", lambda it: not it.force.restless)
LOW_WALLS = Need("walls that can be raised, and no siege", _may_build_walls)
OWN_TOWN = Need(
    "a town of yours in the province",
    lambda it: it.is_beside(lambda each: each.is_town and each.owner == it.player),
)
PARTNER = Need(
    "another force of yours in the province",
    lambda it: it.is_beside(lambda each: each is not it.force and each.owner == it.player),
)
MARKET = Need("an open market in the province", _at_market)
SELLER = Need(
    "a town that is not besieged, or an open market",
    lambda it: (it.force.is_town and not it.force.besieged) or _at_market(it),
)
OUTSET = Need("a force that is formed before the march", lambda it: not it.has_marched)
WAR = Need("the end of the opening peace", _at_war)
WAR_OR_LAIR = Need(
    "the end of the opening peace, or word of a lair",
    lambda it: _at_war(it) or it.world.players[it.player].rumours,
)
