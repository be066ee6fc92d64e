"""What happened in a turn: how each order line ended, the facts, and who was told of them."""

from collections.abc import Iterable
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import astuple

from legends.battle.log.record import Battle
from legends.common.prose import plain, tenths
from legends.common.wording import WORDING, Prose
from legends.engine.facts.fact import Fact, fact_types
from legends.engine.facts.profit import Dealing
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.world.force import Mode
from legends.world.places import Place
from legends.world.stacks import Stacks

When = Literal["before", "march", "after"]
Status = Literal["done", "partial", "refused"]
F = TypeVar("F", bound=Fact)

if TYPE_CHECKING:
    AnyFact = Fact
else:
    AnyFact = reduce(or_, fact_types().values())  # msgspec reads a union back by its tags


class MarchStep(Struct, array_like=True, gc=False):
    place: Place
    ground: Prose  # the move cost and its sum: "forest 1.3"
    factor: Decimal  # for going straight or diagonally
    cost: Decimal
    left: Decimal

    @property
    def sum(self) -> str:
        return (
            f"{self.ground} × {plain(self.factor)} = {tenths(self.cost)}, {tenths(self.left)} left"
        )


class March(Struct, omit_defaults=True):
    force: int
    mode: Mode
    start: Place
    points: Decimal | None  # None if the force could not set out
    load: int | None  # None for a cloud castle
    capacity: int | None
    sum: Prose  # how the points came about; empty if there were none
    steps: list[MarchStep] = field(default_factory=list)
    ahead: list[Place] = field(default_factory=list)  # what is left of a journey's route
    arrival: int | None = None  # the turn in which that journey should end


class Outcome(Struct, omit_defaults=True):
    """How one order line ended."""

    line: int
    text: str
    when: When = "before"
    status: Status = "done"
    reason: Reason | None = None
    message: Prose = ""
    warnings: list[Prose] = field(default_factory=list)
    march: March | None = None
    made: int | None = None  # the id of the force or character that the line made
    uncertain: bool = False  # in a forecast: it hangs on something that the player cannot know
    mended: Annotated[dict[int, int], WORDING] = field(default_factory=dict)  # line by index
    read_as: Prose = ""  # the line in the rulebook's form, if it was written otherwise

    @property
    def is_fault(self) -> bool:
        return self.status != "done" and not self.uncertain

    @property
    def open_warnings(self) -> list[str]:
        """Those that no later line has mended."""
        return [each for index, each in enumerate(self.warnings) if index not in self.mended]

    def mend(self, index: int, line: int) -> None:
        """Notes that a later line has put right what that warning is about."""
        self.mended[index] = line
        self.warnings[index] += f" This {tense('was', 'will be')} mended by line {line}."

    def end(self, status: Status, reason: Reason | None, message: str) -> None:
        read_as = f'Read as "{self.read_as}". ' if self.read_as else ""
        self.status, self.reason, self.message = status, reason, read_as + message


class Notice(Struct, omit_defaults=True):
    """Something that befell a player and answers no line of theirs."""

    kind: str  # its fact's topic
    message: Prose  # as it was worded when the turn ran
    urgent: bool = False  # it asks for the player's attention
    force: int | None = None
    march: March | None = None  # a journey that carried on
    items: Stacks = field(default_factory=dict)  # what arrived
    population: Stacks = field(default_factory=dict)
    fact: AnyFact | None = None  # release 1.0.0 kept none

    @classmethod
    def of(cls, fact: Fact, march: March | None) -> "Notice":
        items, population = fact.arrived()
        return cls(
            fact.topic, fact.words(), fact.is_urgent(), fact.about(), march, items, population, fact
        )


def marches_in(told: Iterable[Outcome | Notice]) -> list[March]:
    return [each.march for each in told if each.march]


class Ledger(Struct):
    """Totals by item and by race (the living). before + made - used - lost = after."""

    before: Stacks = field(default_factory=dict)
    made: Stacks = field(default_factory=dict)
    used: Stacks = field(default_factory=dict)
    lost: Stacks = field(default_factory=dict)
    after: Stacks = field(default_factory=dict)

    def rows(self) -> dict[str, list[int]]:
        """Each kind's five totals, in that order."""
        books = astuple(self)
        kinds = sorted({kind for book in books for kind in book})
        return {kind: [book.get(kind, 0) for book in books] for kind in kinds}


class Events(Struct):
    """Outcomes and notices are keyed by the one player who may see them."""

    outcomes: dict[int, list[Outcome]] = field(default_factory=dict)  # only those who sent orders
    notices: dict[int, list[Notice]] = field(default_factory=dict)
    battles: list[Battle] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    facts: list[AnyFact] = field(default_factory=list)  # those that concern more than one player
    recorded: list[str] = field(default_factory=list)  # the types of fact that its release knew
    # By player. They only explain the profit, which the world holds.
    dealings: Annotated[dict[int, list[Dealing]], WORDING] = field(default_factory=dict)

    def every(self, wanted: type[F]) -> list[F]:
        """The facts of that type, each once, whoever was told. They hold players' secrets."""
        told = (notice.fact for notices in self.notices.values() for notice in notices)
        public = [fact for fact in self.facts if isinstance(fact, wanted)]
        return public + [fact for fact in told if isinstance(fact, wanted) and fact not in public]
