"""What one player does for another: gifts, spells and cessions."""

from decimal import Decimal
from typing import Literal

from legends.common.prose import folk, goods, plain, several
from legends.engine.facts.fact import Fact, Named, Who
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class GiftReceived(Fact, frozen=True):
    topic = "gift"
    force: Named  # or the character who received it
    place: Place
    giver: Who  # the player, since the force that gave may be one that the receiver cannot see
    when: Literal["before", "march", "after"]
    items: Stacks
    population: Stacks

    def words(self) -> str:
        gift = f"{folk(self.population)} population" if self.population else goods(self.items)
        return (
            f"{self.force} at {at(self.place)} received {gift} from {self.giver}, "
            f"{self.when} the march."
        )

    def rank(self) -> tuple[str, ...]:
        gift = folk(self.population or self.items)  # in no inflected form, which could change
        return str(self.force), at(self.place), gift, str(self.giver), self.when


class ForceCharmed(Fact, frozen=True):
    topic = "spell"
    caster: Who
    force: Named
    bonus: Decimal
    next_turn: bool

    def words(self) -> str:
        march = f"{'next' if self.next_turn else 'this'} turn's march"
        return f"{self.caster} charmed {self.force}: +{plain(self.bonus)} points in {march}."

    def rank(self) -> tuple[str, ...]:
        return str(self.caster), str(self.force), str(not self.next_turn)


class ForceCeded(Fact, frozen=True):
    topic, urgent = "ceded", True
    force: Named
    place: Place
    characters: int
    giver: Who

    def what(self) -> str:
        crew = f", with {several(self.characters, 'character')}," if self.characters else ""
        return f"{self.force} at {at(self.place)}{crew}"

    def words(self) -> str:
        return f"{self.what()} is ceded to you by {self.giver}."
