"""What the beaten lose, and what the victors take."""

from msgspec import Struct

from legends.common.prose import counted, goods, listing
from legends.engine.facts.fact import Fact, Named
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class Plundered(Fact, frozen=True):
    """The loser is not told how much of it the victors could carry."""

    topic, urgent = "plunder", True
    force: Named
    place: Place
    captured: bool
    share: int  # per cent
    had: Stacks  # of each thing and race that it lost any of
    lost: Stacks  # possessions and ships
    scattered: Stacks  # people, and the last soldiers of a captured force
    killed: list[Named]  # its characters, if it was weak from the start

    def words(self) -> str:
        if self.captured:
            lost = f" It lost {goods(self.lost)}." if self.lost else ""
            scattered = f" Its people are lost: {goods(self.scattered)}." if self.scattered else ""
            killed = "".join(f" {each} was killed." for each in self.killed)
            return (
                f"{self.force} was captured at {at(self.place)}, with too few fighters left to get "
                f"away.{killed}{lost}{scattered}"
            )
        gone = self.lost | self.scattered
        parts = [f"{count:,} of {counted(self.had[kind], kind)}" for kind, count in gone.items()]
        spared = any(count * 100 < self.had[kind] * self.share for kind, count in gone.items())
        but = ", but for ships and crew that it needed to get away" if spared else ""
        return (
            f"{self.force} was plundered at {at(self.place)}. It lost {listing(parts)} "
            f"({self.share}%, rounded up{but})."
        )


class SpoilsDivided(Fact, frozen=True):
    """All that one beaten side lost, for the GM's totals. No player is told it."""

    topic = "plunder"
    place: Place
    taken: Stacks
    lost: Stacks  # people, and what no one took

    def words(self) -> str:
        taken, lost = goods(self.taken), goods(self.lost)
        return f"Plunder at {at(self.place)}. Changed hands: {taken}. Counted as lost: {lost}."


class Haul(Struct, frozen=True):
    """So many of one thing."""

    item: str
    count: int
    weight: int  # what each takes up of the force's room; below 0 if it adds room


class PlunderTaken(Fact, frozen=True):
    topic = "plunder"
    force: Named
    place: Place
    hauls: list[Haul]  # in the order taken
    room: int | None  # before it took any; None if it holds any weight
    left: Stacks  # what no one took. It is told with only one of a player's forces

    def words(self) -> str:
        taken = listing(counted(each.count, each.item) for each in self.hauls)
        words = f"{self.force} took {taken} as plunder at {at(self.place)}."
        weighed = [each for each in self.hauls if each.weight]
        if self.room is not None and weighed:
            terms = "".join(
                f" {'-' if each.weight > 0 else '+'} {each.count:,} × {abs(each.weight):,}"
                for each in weighed
            )
            spare = self.room - sum(each.count * each.weight for each in weighed)
            words += f" Its room is {self.room:,}{terms} = {spare:,}."
        if self.left:
            words += f" Unwanted, or for lack of room or crew, {goods(self.left)} went to waste."
        return words

    def arrived(self) -> tuple[Stacks, Stacks]:
        return {each.item: each.count for each in self.hauls}, {}
