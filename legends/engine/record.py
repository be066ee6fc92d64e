"""All that a turn's reports are drawn from, for the GM and for one player."""

from typing import Literal

from msgspec import Struct, field

from legends.battle.log.record import Battle
from legends.engine.club import Club, Post
from legends.engine.events import Events, Notice, Outcome
from legends.world.rules.rule_set import Rules
from legends.world.story import Lesson
from legends.world.world import Side, World


class Header(Struct, frozen=True):
    """What reports print beside the turn. It is stored, so they never read a clock or setting."""

    deadline: str | None = None  # the next one, in words
    orders_to: str | None = None  # the game's mail address
    note: str | None = None
    revision: int = 0  # how often this turn had been run before
    paper: Literal["A4", "Letter"] = "A4"
    fallback_font: str | None = None  # a TTF file, for scripts that the bundled font lacks


class TurnRecord(Struct):
    """The whole truth about a turn: for the GM's eyes only."""

    world: World  # as the turn left it
    rules: Rules
    events: Events
    header: Header = Header()
    edits: list[str] = field(default_factory=list)  # what the GM changed before it, in words
    club: Club = field(default_factory=Club)


class Standing(Struct, frozen=True):
    side: Side  # in a result, empty for a rival: its number is not public
    name: str
    towns: int
    heads: int  # 0 where wealth and renown score too
    score: int
    winner: bool = False


class StatedGoal(Struct, frozen=True):
    text: str
    state: Literal["open", "done", "closed"]
    progress: str = ""  # in words
    wins: bool = False  # the game
    # Its terms, as far as the player has been told them.
    foe: str | None = None  # to defeat
    item: str | None = None  # to hold
    count: int = 0
    where: str | None = None  # to be


class StatedLesson(Struct, frozen=True):
    """Of one that is still to come, the player knows only that there is one."""

    state: Literal["coming", "open", "done", "closed"] = "coming"
    name: str = ""
    goal: str = ""
    lesson: Lesson = Lesson()
    done_in: int = 0  # the turn


class Standings(Struct, frozen=True):
    towns: int  # in the whole world
    needed: int | None  # to win by share
    sides: list[Standing]  # the leader first
    goal: int | None = None  # the score that wins, in the next turn in which any can
    story: str | None = None  # how a story can end the game, in words
    story_turn: int | None = None  # with which it does, if that is before the rules' last turn
    goals: list[StatedGoal] = field(default_factory=list)


class Result(Struct):
    """Everything that one player may be sent about a turn, and no more."""

    player: int
    world: World  # the player's view
    rules: Rules
    outcomes: list[Outcome] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    standings: Standings | None = None  # only where the rules or a story can end the game
    header: Header = Header()
    post: Post = field(default_factory=Post)
    lessons: list[StatedLesson] = field(default_factory=list)  # for the guide, so in no file
