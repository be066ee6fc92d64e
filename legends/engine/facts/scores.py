"""What adds to a player's score."""

from legends.common.wording import Prose
from legends.engine.facts.fact import Fact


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
