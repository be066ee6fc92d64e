"""What befalls a character in another player's force."""

from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import tense
from legends.world.places import Place, at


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
