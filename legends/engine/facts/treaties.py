"""Treaties offered, made and broken."""

from typing import ClassVar

from legends.common.prose import listing
from legends.engine.facts.fact import Fact, Who
from legends.world.treaty import TERMS, Terms

_NAMES: dict[Terms, str] = {"none": "no treaty", "peace": "peace", "pact": "a pact"}


class TreatyOffered(Fact, frozen=True):
    topic = "treaty"
    player: Who
    terms: Terms

    def words(self) -> str:
        if self.terms == "none":
            return f"{self.player} has withdrawn the offer of a treaty with your side."
        return (
            f"{self.player} offers your side {_NAMES[self.terms]}. It holds once all of both "
            f"sides offer as much, as with: TREATY {self.player.id} {self.terms}"
        )


class TreatyChanged(Fact, frozen=True):
    topic = "treaty"
    others: list[Who]
    was: Terms
    now: Terms

    def words(self) -> str:
        whom = listing(map(str, self.others))
        if not self.is_urgent():
            return f"You have {_NAMES[self.now]} with {whom}, from this turn's battles on."
        then = "either side may attack the other"
        if self.now == "peace":
            then = "you are at peace, but neither trade nor share sight"
        return f"Your {self.was} with {whom} is ended. From next turn {then}."

    def is_urgent(self) -> bool:
        return TERMS.index(self.now) < TERMS.index(self.was)


class TreatyBroken(Fact, frozen=True):
    """Public: a player lowered an offer on which a treaty rested."""

    topic = "treaty"
    news: ClassVar[str] = "treaties"
    breaker: Who
    other: Who
    was: Terms
    now: Terms

    def words(self) -> str:
        kept = " They are still at peace." if self.now == "peace" else ""
        return f"{self.breaker.name} has broken the {self.was} with {self.other.name}.{kept}"

    def as_news(self) -> tuple[str, str]:
        return f"{self.breaker.name} breaks a {self.was}", self.words()
