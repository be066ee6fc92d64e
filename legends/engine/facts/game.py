"""The course of the game: turns missed, and its end."""

from msgspec import UNSET, UnsetType

from legends.common.prose import listing, several
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact
from legends.world.world import Side


class TurnMissed(Fact, frozen=True):
    topic, urgent = "missed", True
    player: int
    in_a_row: int

    def words(self) -> str:
        return (
            f"No orders came from you, so you have now missed {several(self.in_a_row, 'turn')} in "
            "a row. Send orders for the next, or tell the GM if you mean to leave."
        )


class GameEnded(Fact, frozen=True):
    topic, urgent = "end", True
    winners: dict[Side, Prose]  # with their names. The world holds who won
    score: int
    towns: int
    all_towns: int
    needed: int | None  # None if it was won on score
    goal: int | UnsetType | None = UNSET  # the score to reach, if it was won so

    def words(self) -> str:
        how = f"the highest score at the last turn, {self.score:,}"
        if self.goal:
            how = f"a score of {self.score:,} ({self.goal:,} was needed)"
        if self.needed:
            share = f"{self.towns:,} of {several(self.all_towns, 'town')}"
            how = f"{share} ({self.needed:,} were needed)"
        return f"The game is over. It is won by {listing(self.winners.values())}, with {how}."


class RenownAwarded(Fact, frozen=True):
    topic = "renown"
    points: int  # below 0 if it was lost
    why: Prose
    total: int

    def words(self) -> str:
        deed = f"{'won' if self.points > 0 else 'lost'} {abs(self.points):,} renown"
        sign, before = "+" if self.points > 0 else "−", self.total - self.points
        return (
            f"You {deed} for {self.why}: {before:,} {sign} {abs(self.points):,} = {self.total:,}."
        )

    def is_urgent(self) -> bool:
        return self.points < 0

    def rank(self) -> tuple[str, ...]:
        return ()  # as they were awarded, so that each sum starts where the last one ended
