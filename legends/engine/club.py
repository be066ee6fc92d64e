"""What the club adds to a turn's reports: messages, standing orders, past figures and the paper.

None of it bears on how a turn plays, so it is stored beside the events and never replayed.
"""

from msgspec import Struct, field

from legends.engine.facts.profit import Dealing

STANDING = "@"  # before an order


class Message(Struct, frozen=True, omit_defaults=True):
    writer: int  # 0 for the GM
    name: str  # the writer's, at the time
    to: str  # in words: "players 2 and 3", "allies"
    date: str
    text: str


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    text: str  # with its @
    refused: int = 0  # turns running


class Handover(Struct, frozen=True):
    """For someone who takes a position over, in the report that they start from."""

    name: str  # that they play under
    lapsed: list[str]  # of the last holder's, in words


class Position(Struct, frozen=True, array_like=True, gc=False):
    """One player's figures as a turn left them."""

    turn: int
    score: int  # the whole side's; 0 in a game that has no standings
    towns: int
    soldiers: int
    crowns: int
    scoring_towns: int
    scoring_heads: int
    profit: int
    conquest: int
    wealth: int
    renown: int


class Post(Struct, omit_defaults=True):
    """One player's part."""

    messages: list[Message] = field(default_factory=list)  # sent and received
    standing: list[StandingOrder] = field(default_factory=list)  # for the next turn
    remarks: list[str] = field(default_factory=list)  # of a stand-in, or an order that lapsed
    handover: Handover | None = None
    inherited: bool = False  # an earlier holder of the position wrote this turn's orders
    past: list[Position] = field(default_factory=list)  # the turns before this one, in order
    dealings: list[Dealing] = field(default_factory=list)


class Article(Struct, frozen=True, omit_defaults=True):
    headline: str
    text: str
    author: str = ""  # empty for news, a rumour and the GM's column


class Paper(Struct, omit_defaults=True):
    """All that the newspaper holds but the standings. Anyone may read any of it."""

    column: list[Article] = field(default_factory=list)
    news: list[Article] = field(default_factory=list)
    articles: list[Article] = field(default_factory=list)
    rumours: list[Article] = field(default_factory=list)


class Club(Struct, omit_defaults=True):
    posts: dict[int, Post] = field(default_factory=dict)  # by the one player who may see it
    paper: Paper = field(default_factory=Paper)
