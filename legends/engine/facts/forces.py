"""What befalls a player's own forces and towns, without an order."""

from legends.common.prose import counted, goods, listing
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class JourneyContinued(Fact, frozen=True):
    topic = "journey"
    force: Named
    goal: Place
    reason: Reason | None  # if something went wrong
    ended: bool
    account: Prose  # of the march, as a MOVE line would be answered

    def words(self) -> str:
        ended = tense(" Its journey is ended.", " Its journey will end.")
        return self.account + (ended if self.reason and self.ended else "")

    def is_urgent(self) -> bool:
        return self.reason is not None


class ForceDisbanded(Fact, frozen=True):
    topic = "disbanded"
    force: Named
    place: Place

    def words(self) -> str:
        held, was = tense("held", "will hold"), tense("was", "will be")
        return f"{self.force} {held} nothing, and {was} disbanded at {at(self.place)}."


class ForceSplit(Fact, frozen=True):
    """For the GM's totals. Its player reads of it in the answer to the line."""

    topic = "split"
    force: Named
    part: Named

    def words(self) -> str:
        return f"{self.force} split off {self.part}."


class TownYielded(Fact, frozen=True):
    topic = "yield"
    force: Named
    place: Place
    people: int
    terrain: str
    items: Stacks
    rates: list[int]  # of each of those items, for every `heads` people
    heads: int
    population: Stacks
    growth: int  # per cent
    limit: int | None  # if the town has reached it

    def words(self) -> str:
        deeds = []
        if self.items:
            each = ", ".join(map(str, self.rates))
            yields = tense("yields", "will yield")
            deeds.append(f"{yields} {goods(self.items)} ({each} for each {self.heads:,} people)")
        if self.population:
            limit = "" if self.limit is None else f", up to the limit of {self.limit:,}"
            grows = tense("grows", "will grow")
            deeds.append(f"{grows} by {goods(self.population)} ({self.growth}%{limit})")
        town = (
            f"{self.force} at {at(self.place)}, {counted(self.people, 'person')} on {self.terrain}"
        )
        return f"{town}, {listing(deeds)}."
