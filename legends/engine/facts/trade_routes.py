"""What a force does on its trade route, and why the route ends."""

from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.world.places import Place, at


class RouteTraded(Fact, frozen=True):
    topic = "route"
    force: Named
    place: Place
    after_march: bool
    crowns: int  # what it took, less what it paid
    account: Prose  # of each deal, as a BUY or SELL line would be answered

    def words(self) -> str:
        return self.account

    def rank(self) -> tuple[str, ...]:
        return (str(self.after_march),)


class StopClosed(Fact, frozen=True):
    topic = "route"
    urgent = True
    force: Named
    town: Named
    place: Place

    def words(self) -> str:
        return (
            f"The trade route of {self.force} calls at {self.town} at {at(self.place)}, whose "
            "market is closed to you as last seen, and would end there. Get terms of trade with "
            "its owner, or give another ROUTE."
        )


class RouteEnded(Fact, frozen=True):
    topic = "route"
    urgent = True
    force: Named
    place: Place
    reason: Reason | None  # None if it was beaten
    why: Prose

    def words(self) -> str:
        ended = tense("ended", "will end")
        return f"The trade route of {self.force} {ended} at {at(self.place)}. {self.why}"

    def rank(self) -> tuple[str, ...]:
        return ("last",)
