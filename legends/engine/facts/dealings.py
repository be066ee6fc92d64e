"""What passes between players: gifts, spells, ceded forces and guests."""

from decimal import Decimal
from typing import Literal

from legends.common.prose import folk, goods, plain, several
from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import tense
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


class GuestMoved(Fact, frozen=True):
    topic = "guest"
    guest: Named
    owner: Who
    force: Named
    left: bool  # or else it came

    def words(self) -> str:
        deed = "left" if self.left else "came as a guest into"
        return f"{self.guest} of {self.owner} {deed} {self.force}."

    def rank(self) -> tuple[str, ...]:
        return str(self.guest), str(self.left)


class GuestCarried(Fact, frozen=True):
    topic = "guest"
    guest: Named
    force: Named
    start: Place
    end: Place

    def words(self) -> str:
        return f"{self.guest} was carried from {at(self.start)} to {at(self.end)} by {self.force}."

    def rank(self) -> tuple[str, ...]:
        return (str(self.guest),)


class GuestPutOut(Fact, frozen=True):
    """As the guest's owner hears it."""

    topic, urgent = "guest", True
    guest: Named
    host: Named
    place: Place
    marching: bool  # before the host's march, or else as the turn ended
    force: Named  # the legion made for it

    def words(self) -> str:
        was, where = tense("was", "will be"), _where(self.place, self.marching)
        return f"{self.guest} {was} put out of {self.host} {where}, into {self.force}."


class StrangerPutOut(Fact, frozen=True):
    """As the host hears it, who may not see the new legion."""

    topic, urgent = "guest", True
    guest: Named
    owner: Who
    force: Named
    place: Place
    marching: bool

    def words(self) -> str:
        was, where = tense("was", "will be"), _where(self.place, self.marching)
        return f"A stranger, {self.guest} of {self.owner}, {was} put out of {self.force} {where}."

    def rank(self) -> tuple[str, ...]:
        return "", str(self.guest)  # ahead of other guests' comings and goings


def _where(place: Place, marching: bool) -> str:
    ended = tense("as the turn ended", "as the turn ends")
    return f"at {at(place)} {'so as not to hold up the march' if marching else ended}"
