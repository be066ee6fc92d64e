"""Treaties offered, made and broken, and what a player hears of allies' doings."""

from legends.battle.log.record import BattleResult
from legends.battle.log.story import Outline
from legends.common.prose import listing
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named, Who
from legends.world.places import Place, at
from legends.world.world import TERMS, Terms

TERM_WORDS: dict[Terms, str] = {
    "none": "no treaty",
    "peace": "peace",
    "trade": "terms of trade",
    "pact": "a pact",
}
TREATY_NOUNS = {"trade": "trade treaty"}


class TreatyOffered(Fact, frozen=True):
    topic = "treaty"
    player: Who
    terms: Terms

    def words(self) -> str:
        if self.terms == "none":
            return (
                f"{self.player} has withdrawn the offer of a treaty with your side. Any offer of "
                "yours stands, and can be taken up in any turn, until you write: "
                f"TREATY {self.player.id} none"
            )
        return (
            f"{self.player} offers your side {TERM_WORDS[self.terms]}. It holds once all of both "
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
            return f"You have {TERM_WORDS[self.now]} with {whom}, from this turn's battles on."
        then = "either side may attack the other"
        if self.now == "peace":
            then = "you are at peace, but neither trade nor share sight"
        elif self.now == "trade":
            then = "you are at peace and use each other's markets, but share no sight"
        was = TREATY_NOUNS.get(self.was, self.was)
        return f"Your {was} with {whom} is ended. From next turn {then}."

    def is_urgent(self) -> bool:
        return TERMS.index(self.now) < TERMS.index(self.was)


class TreatyBroken(Fact, frozen=True):
    """Public: a player lowered an offer on which a treaty rested."""

    topic, news = "treaty", "treaties"
    breaker: Who
    other: Who
    was: Terms
    now: Terms

    def words(self) -> str:
        kept = " They are still at peace." if self.now != "none" else ""
        was = TREATY_NOUNS.get(self.was, self.was)
        return f"{self.breaker.name} has broken the {was} with {self.other.name}.{kept}"

    def as_news(self) -> tuple[str, str]:
        return f"{self.breaker.name} breaks a {TREATY_NOUNS.get(self.was, self.was)}", self.words()


_RESULTS = {"won": "won a battle", "beaten": "lost a battle", "drawn": "fought to a draw"}
_MOST_NAMED = 12


class AllyFought(Fact, frozen=True):
    topic = "allies"
    allies: list[Who]
    result: BattleResult
    outline: Outline

    def words(self) -> str:
        return f"{listing(map(str, self.allies))} {_RESULTS[self.result]}. {self.outline.words()}"


class AllyTownChanged(Fact, frozen=True):
    topic = "allies"
    ally: Who
    town: Named
    place: Place
    gained: bool

    def words(self) -> str:
        return f"{self.ally} {'gained' if self.gained else 'lost'} {self.town} at {at(self.place)}."


class AllyRenowned(Fact, frozen=True):
    topic = "allies"
    ally: Who
    points: int
    why: Prose

    def words(self) -> str:
        return f"{self.ally} won {self.points:,} renown for {self.why}."


class TownsFound(Fact, frozen=True):
    topic = "allies"
    towns: list[tuple[Named, Place]]

    def words(self) -> str:
        named = [f"{town} at {at(place)}" for town, place in self.towns[:_MOST_NAMED]]
        more = [f"{len(self.towns) - _MOST_NAMED:,} more"] if self.towns[_MOST_NAMED:] else []
        return f"New on your side's map: {listing([*named, *more])}."
