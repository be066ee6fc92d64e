"""What a GM's events and edits tell and do."""

from legends.common.prose import goods, listing, one_line
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named
from legends.world.places import Place, at
from legends.world.stacks import Stacks
from legends.world.world import Side


class EventHappened(Fact, frozen=True):
    """For the GM alone."""

    topic = "event"
    name: str
    finders: list[Named]

    def words(self) -> str:
        by = f", set off by {listing(map(str, self.finders))}" if self.finders else ""
        return f'The event "{self.name}" happened{by}.'


class TaleTold(Fact, frozen=True):
    topic = "story"
    title: Prose  # the GM's, with its blanks filled in
    text: Prose
    number: int  # among those told to this player in this turn

    def words(self) -> str:
        return one_line(f"{self.title}. {self.text}" if self.title else self.text)

    def rank(self) -> tuple[str, ...]:
        return (f"{self.number:09}",)


class FortuneChanged(Fact, frozen=True):
    topic = "fortune"
    force: Named
    things: Stacks
    lost: bool

    def words(self) -> str:
        return f"{self.force} {'lost' if self.lost else 'gained'} {goods(self.things)}."

    def is_urgent(self) -> bool:
        return self.lost


class ForceJoined(Fact, frozen=True):
    topic = "fortune"
    force: Named
    place: Place

    def words(self) -> str:
        return f"{self.force} at {at(self.place)} has come under your orders."


class GroundChanged(Fact, frozen=True):
    topic, urgent = "fortune", True
    force: Named
    place: Place
    terrain: str

    def words(self) -> str:
        return f"The province of {self.force}, {at(self.place)}, has turned to {self.terrain}."


class StoryEnded(Fact, frozen=True):
    topic, urgent = "end", True
    winners: dict[Side, Prose]

    def words(self) -> str:
        return f"The story has reached its end. It is won by {listing(self.winners.values())}."


class GmIntervened(Fact, frozen=True):
    topic = "umpire"
    text: str
    loss: bool

    def words(self) -> str:
        return self.text

    def is_urgent(self) -> bool:
        return self.loss
