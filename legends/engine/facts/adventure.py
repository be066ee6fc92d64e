"""Lairs, monsters and experience."""

from legends.common.prose import goods, several
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named, Who
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class LairCleared(Fact, frozen=True):
    """As everyone may hear it: who, and not where."""

    topic, news = "adventure", "lairs"
    lair: Named
    victor: Who

    def as_news(self) -> tuple[str, str]:
        return (
            f"An end to {self.lair.name}",
            f"{self.victor.name} has put an end to {self.lair.name}.",
        )

    def words(self) -> str:
        return f"{self.victor} has put an end to {self.lair.name}."


class HoardWon(Fact, frozen=True):
    topic = "adventure"
    force: Named
    lair: Named
    place: Place
    items: Stacks

    def words(self) -> str:
        hoard = f", and took {goods(self.items)}" if self.items else ""
        return f"{self.force} cleared {self.lair} at {at(self.place)}{hoard}."

    def rank(self) -> tuple[str, ...]:
        return ("", at(self.place))


class PrizeSeized(Fact, frozen=True):
    topic = "adventure"
    force: Named
    prizes: Stacks
    lost: bool

    def words(self) -> str:
        if self.lost:
            return f"{self.force} was beaten, and lost {goods(self.prizes)} to the victors."
        return f"{self.force} seized {goods(self.prizes)} from the beaten."

    def is_urgent(self) -> bool:
        return self.lost


class AugmentFound(Fact, frozen=True):
    topic = "adventure"
    augment: str
    lair: Named
    character: Named | None  # None if no one could take it

    def words(self) -> str:
        found = f"In {self.lair} lay a rune that makes a weapon {self.augment}"
        if self.character is None:
            return f"{found}. It faded, since no character without an augment was there."
        return f"{found}. Whatever {self.character} wields is {self.augment}."


class RumourHeard(Fact, frozen=True):
    topic = "rumour"
    lair: Named
    place: Place
    creatures: Prose
    roams: bool

    def words(self) -> str:
        where = "roaming near" if self.roams else "at"
        return f"There is talk of {self.lair} {where} {at(self.place)}: {self.creatures}."


class MonstersNear(Fact, frozen=True):
    topic, urgent = "monsters", True
    force: Named
    monsters: Named
    place: Place

    def words(self) -> str:
        return (
            f"{self.force} is at {at(self.place)} with {self.monsters}, who will attack it unless "
            "it ends the coming march elsewhere."
        )


class ExperienceGained(Fact, frozen=True):
    topic = "experience"
    character: Named
    slain: int  # the foe's dead, in hit points
    heads: int  # who shared them
    gained: int
    total: int
    level: int | None  # if it rose

    def words(self) -> str:
        capped = ", up to the limit" if self.gained < self.slain // self.heads else ""
        how = f"{self.slain:,} hit points slain ÷ {several(self.heads, 'head')}{capped}"
        level = f", and rises to level {self.level}" if self.level else ""
        return (
            f"{self.character} gains {self.gained:,} experience ({how}), has {self.total:,}{level}."
        )
