"""A GM's events: when each happens, whom it tells, and what it does. Players see only its goal."""

from typing import Annotated, Literal

from msgspec import Struct, field

from legends.world.extras import ItemName, PlayerId, Prose, RaceName, written
from legends.world.force import Force

Count = Annotated[int, written(least=1, most=1_000_000_000)]
Turns = Annotated[int, written(most=10_000)]
Phrase = Annotated[str, written(most=200)]
Audience = Literal["everyone", "side", "there"]
Where = str  # the name of a place or region, or "x,y"


class When(Struct, frozen=True):
    """All that is given must hold at once, as the turn ends."""

    turn: Turns = 0  # or later
    after: str | None = None  # the name of an event that has happened
    wait: Turns = 0  # turns since it did
    unless: str | None = None  # the name of one that has not
    enters: Where | None = None
    falls: int | None = None
    holds: ItemName | None = None
    count: Count = 1
    at: Where | None = None
    turns: Count = 1  # in a row, for `holds` and `at`
    player: PlayerId | None = None  # only this player can set it off
    force: int | None = None  # and only this force

    @property
    def where(self) -> Where | None:
        return self.enters or self.at

    @property
    def has_finder(self) -> bool:
        """Whether a player's force sets it off."""
        return bool(self.where or self.falls or self.holds)


def holding(force: Force, item: str) -> int:
    """All that `holds` counts."""
    own = [each for each in force.characters.values() if each.owner == force.owner]
    return force.items.get(item, 0) + sum(c.items.get(item, 0) + c.kit.count(item) for c in own)


class _Step(Struct, frozen=True, tag=str.lower):
    pass


class Tell(_Step, frozen=True):
    to: Audience
    text: Annotated[str, written(prose=True, inline=True, most=4000)]
    title: str = ""
    player: PlayerId | None = None  # whose side, if not the finder's
    at: Where | None = None


class Give(_Step, frozen=True):
    item: ItemName | None = None
    race: RaceName | None = None
    count: Count = 1
    force: int | None = None  # if not the finder


class Take(Give, frozen=True):
    pass


class Bring(_Step, frozen=True):
    force: Force
    joins: bool = False  # it is the finder's, and comes to where the finder is


class Terrain(_Step, frozen=True):
    at: Where
    kind: Annotated[str, written(names="terrain")]
    shown: bool = False  # maps that hold the province are put right at once


class Barrier(_Step, frozen=True):
    at: Where
    up: bool = True
    shown: bool = False


class Award(_Step, frozen=True):
    renown: Annotated[int, written(least=-1_000_000, most=1_000_000)]
    why: str
    player: PlayerId | None = None


class Reveal(_Step, frozen=True):
    """A rumour of a lair."""

    lair: int
    to: Audience
    player: PlayerId | None = None
    at: Where | None = None


class End(_Step, frozen=True):
    winner: Literal["side", "score"]
    player: PlayerId | None = None
    secret: bool = False  # the standings do not give its terms


Step = Tell | Give | Take | Bring | Terrain | Barrier | Award | Reveal | End


class Goal(Struct, frozen=True):
    """What the standings say of an event that players are meant to set off."""

    text: Annotated[str, written(prose=True, inline=True, most=400)]
    progress: str = ""  # the words before "2 of 4 turns"
    public: bool = False  # everyone sees each side's count of turns


class Task(Struct, frozen=True):
    """One thing to do in a lesson. It is done when all the tests that it gives hold at once."""

    text: Annotated[str, written(prose=True, inline=True, most=600)]
    force: int | None = None  # the one to choose, which the tests are about
    click: Phrase = ""  # how the names of the controls to point at begin, parted by ";"
    order: Phrase = ""  # a line that would do it
    # Tests of the forecast.
    begins: Phrase = ""  # the first words of a line that is not refused
    at: Where | None = None
    holds: ItemName | None = None
    count: Count = 1
    can_move: Literal["yes", "no"] | None = None
    after_march: bool = False  # `holds` and `can_move` are judged then, and not before it
    once: bool = False  # it stays done when its tests hold no longer
    # A test of the learner.
    answer: str = ""

    @property
    def asks_of_force(self) -> bool:
        return bool(self.at or self.holds or self.can_move)

    @property
    def asks_of_orders(self) -> bool:
        return bool(self.begins) or self.asks_of_force


class Lesson(Struct, frozen=True):
    """How the browser's guide leads a player to an event's goal."""

    description: Prose = ""  # why it matters
    tasks: tuple[Task, ...] = ()


class Event(Struct):
    name: str
    when: When
    steps: tuple[Step, ...] = ()
    repeat: Turns = 0  # it may happen again after so many turns
    each_side: bool = False  # it happens once for each side, and not once in all
    goal: Goal | None = None
    # What the engine keeps of its course.
    happened: Turns = 0  # the last turn in which it did
    sides: Annotated[list[str], written(tag="done", value="side")] = field(default_factory=list)
    held: Annotated[dict[str, int], written(tag="held", key="side", value="turns")] = field(
        default_factory=dict
    )
    gone: Annotated[list[int], written(tag="gone", value="id")] = field(default_factory=list)
    # Only in a story with goals: the sides that have set it off, and those that it has told.
    finders: Annotated[list[str], written(tag="finder", value="side")] = field(default_factory=list)
    heard: Annotated[list[str], written(tag="heard", value="side")] = field(default_factory=list)
    lesson: Lesson | None = None

    @property
    def brought(self) -> list[Force]:
        return [step.force for step in self.steps if isinstance(step, Bring)]

    @property
    def named_ids(self) -> set[int]:
        ids = [self.when.falls, self.when.force]
        ids += [step.force for step in self.steps if isinstance(step, Give)]
        ids += [task.force for task in self.lesson.tasks] if self.lesson else []
        ids += [step.lair for step in self.steps if isinstance(step, Reveal)]
        return {number for number in ids if number is not None}


class EditNotice(Struct, frozen=True):
    """What a player is to hear of a GM's edit, with the next turn."""

    text: Annotated[str, written(prose=True, inline=True, most=4000)]
    loss: bool = False
