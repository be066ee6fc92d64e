"""The vocabulary of a report: plain data that every medium can draw.

Whatever is told in these blocks appears in every medium. A new kind of block needs a drawing in
each, so add one only for a thing that none of these can hold.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from legends.present.shapes import Align, Shape

# `typed` is what a player wrote, and `quoted` the same where it is only recalled.
Emphasis = Literal["strong", "quiet", "alarm", "title", "typed", "quoted"]
Detail = Literal["main", "minor", "fine"]  # how closely a reader must look to want it
# How paper sets a table. Fitted: by what it holds, in columns abreast if it is narrow. Wide: by the
# shares. Prose: so too, and a cell's paragraphs run on. Log: as prose, two abreast and unruled.
Layout = Literal["fitted", "wide", "prose", "log"]


class Phrase(Struct, frozen=True, gc=False):
    """Words with an emphasis, wherever a plain string would do."""

    words: str
    emphasis: Emphasis


def strong(words: str) -> Phrase:
    return Phrase(words, "strong")


def quiet(words: str) -> Phrase:
    return Phrase(words, "quiet")


def alarm(words: str) -> Phrase:
    return Phrase(words, "alarm")


Passage = str | Phrase
Cell = str | Phrase | list[Passage]  # a list is paragraphs, one under another
Row = Sequence[Cell]
CardRow = tuple[Passage, Passage, Passage]  # a label, a figure and the words or sum behind it


class Column(Struct, frozen=True):
    title: str
    share: float  # of the width, against the other columns' shares
    align: Align = "left"


class Band(Struct):
    """A row that spans a table, and heads the rows under it."""

    words: str


class NewsItem(Struct, omit_defaults=True):
    label: str
    words: str
    order: str = ""  # the line that it answers
    elsewhere: bool = False  # a later section tells it too


class Drawing(Struct):
    """Shapes, with the words that name them."""

    words: str
    shapes: Sequence[Shape]


class _Block(Struct, tag=str.lower, omit_defaults=True):
    pass


class Subheading(_Block):
    title: str
    listed: bool = False  # a reader can jump to it


class Paragraph(_Block):
    text: Passage
    detail: Detail = "main"


class Bullets(_Block):
    items: Sequence[Passage]
    detail: Detail = "main"


class Callout(_Block):
    """What must not be missed."""

    words: str
    label: str = ""
    tone: Literal["note", "milestone", "alarm"] = "note"


class Table(_Block):
    columns: Sequence[Column]
    rows: Sequence[Row | Band]
    detail: Detail = "main"
    layout: Layout = "fitted"


class Card(_Block):
    """One force in full."""

    force: int
    title: str
    about: str
    groups: Sequence[Sequence[CardRow]]


class Figures(_Block):
    """A few figures to take in at a glance, each with what it counts."""

    items: Sequence[tuple[str, str]]


class News(_Block):
    """The weightiest items come first, so a medium that is short of room may cut from the end."""

    items: Sequence[NewsItem]
    empty: str  # said if there are none
    urgent: bool = False


class MapView(_Block):
    """Where the map goes. A medium picks windows of the reader's `Scene`, and has each drawn."""

    key: Sequence[Drawing]
    note: str


class Battlefield(_Block):
    """The same ground at several moments. In the keys, a sign is `square` wide and tall."""

    across: int
    down: int
    square: float
    ground: Sequence[Shape]
    moments: Sequence[Drawing]
    sides: Sequence[Drawing]
    note: str
    key: Sequence[Drawing]
    chief: int = 0  # the moment to show, where there is room for only one


class Pictures(_Block):
    """Small drawings of one size, each under its words, as many abreast as fit."""

    width: float
    height: float
    items: Sequence[Drawing]


Block = (
    Subheading | Paragraph | Bullets | Callout | Table | Card | Figures | News | MapView
    | Battlefield | Pictures
)  # fmt: skip


class Section(Struct, omit_defaults=True):
    kind: str  # a fixed name for programs: "forces", "battle"
    title: str
    blocks: Sequence[Block]
    aside: str = ""
    topic: str = ""  # what a list of contents calls it and its like, if not by its title


class Masthead(Struct):
    title: str
    reader: str
    turn: str = ""
    marks: str = ""  # "Final report"


class Report(Struct):
    masthead: Masthead
    footer: Sequence[str]  # what tells a stray page from those of other reports
    lead: Sequence[Block]  # before any section
    sections: Sequence[Section]
