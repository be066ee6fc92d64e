"""Flows headings, paragraphs and drawings down the page, and on to the next."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from legends.pdf.kit.document import MARGIN, Bookmark, Document, Page
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import (
    BODY,
    GOLD,
    GREY,
    LEADING,
    NAVY,
    TINT,
    WHITE,
    Colour,
    Face,
    Printable,
    Styled,
    styled,
)

HEADING = 28.0  # the height of a section's heading, with the space above it


@dataclass
class _Lead:
    """Headings that have nothing under them yet: where they begin and end among a page's marks."""

    marks: int
    bookmarks: int
    end: int = 0
    height: float = 0
    is_section: bool = False  # the last of them
    draws: list[Callable[[], None]] = field(default_factory=list)


class Sheet:
    """`y` is how far down the page the next thing goes; x runs from 0 to `width`."""

    def __init__(
        self, footer: Sequence[str], paper: str = "A4", fallback_font: str | None = None
    ) -> None:
        """`footer` is printed on every page, beside its number: game, player and turn."""
        self._document = Document(", ".join(footer), paper, fallback_font)
        self._footer = footer
        self._pages: list[Page] = []
        self._lead: _Lead | None = None
        self._outer = 0  # bookmark levels above this report's own
        self.width = self._document.width - 2 * MARGIN
        self.height = self._document.height - 2 * MARGIN - 5
        self.y = MARGIN
        self.new_page()

    @property
    def pen(self) -> Pen:
        """The pen of the present page."""
        return self._pages[-1].pen

    @property
    def room(self) -> float:
        """The height left on this page."""
        return MARGIN + self.height - self.y

    @property
    def at_top(self) -> bool:
        return self.y == MARGIN

    def new_page(self, wanted: float = 0) -> None:
        """A heading that would end this one goes over too, if that leaves the `wanted` height."""
        if self._pages and self.at_top:
            return
        lead, self._lead = self._lead, None
        stranded = []
        is_last = lead is not None and 0 < lead.marks < lead.end == len(self.pen.marks)
        if lead and is_last and lead.height + wanted <= self.height:
            del self.pen.marks[lead.marks :], self._pages[-1].bookmarks[lead.bookmarks :]
            stranded = lead.draws
        if self._pages and self.pen.marks:  # as one string, a page takes far less memory
            self.pen.marks[:] = ["\n".join(self.pen.marks)]
        self._pages.append(self._document.new_page())
        self.y = MARGIN
        for draw in stranded:
            draw()

    def need(self, height: float) -> None:
        """Turns the page unless so much is left of it."""
        if height > self.room:
            self.new_page(height)

    def space(self, height: float) -> None:
        if not self.at_top:
            self.y += height

    def bookmark(self, title: str, level: int = 0, topic: str = "", y: float = 0) -> None:
        """It leads to `y`, or else to where the next thing goes."""
        self._pages[-1].bookmarks.append(Bookmark(title, self._outer + level, y or self.y, topic))

    def reserve_contents(self, lines: int = 1) -> Callable[[], None]:
        """Keeps lines free. Call what this gives at the end, to list the later pages' sections."""
        pen, y, first = self.pen, self.y + 5, len(self._pages)
        self.y += 1 + 9.5 * lines

        def fill_in() -> None:
            pages: dict[str, int] = {}
            for number, page in enumerate(self._pages[first:], first + 1):
                for title, level, _, topic in page.bookmarks:
                    if level == self._outer:
                        pages.setdefault(topic or title, number)
            entries = [f"{title} p. {number}" for title, number in pages.items()]
            most = -(-len(entries) // lines)
            for line in range(lines):
                words = "  ·  ".join(entries[line * most : (line + 1) * most])
                words = pen.fit(words, self.width, 7.5)
                pen.text(self.width / 2, y + 9.5 * line, words, 7.5, "regular", GREY, "centre")

        return fill_in

    def masthead(self, title: str, subtitle: str, corner: str = "", below: str = "") -> None:
        """The top of a first page. `corner` and `below` stand at the right."""
        pen, y, inset = self.pen, self.y, 12
        pen.rect((0, y, self.width, 48), NAVY)
        pen.rect((0, y + 48, self.width, 2), GOLD)
        pen.text(self.width - inset, y + 25, corner, 22, "bold", WHITE, "right")
        pen.text(self.width - inset, y + 40, below, 10, "bold", WHITE, "right")
        for words, beside, size, down in ((title, corner, 22.0, 25), (subtitle, below, 10.5, 40)):
            face: Face = "bold" if down == 25 else "regular"
            room = self.width - 3 * inset - pen.measure(beside, size, "bold")
            size = max(7, min(size, int(size * room / max(1, pen.measure(words, size, face)))))
            pen.text(inset, y + down, pen.fit(words, room, size, face), size, face, WHITE)
        self.y += 56

    def heading(self, title: str, aside: str = "", keep: float = 40, topic: str = "") -> None:
        """A section, with a bookmark. It stays with the first `keep` points of what follows."""

        def draw() -> None:
            self.bookmark(title, topic=topic)
            pen, y = self.pen, self.y
            beside = pen.fit(aside, self.width * 0.7)
            room = self.width - pen.measure(beside) - 10
            pen.text(0, y + 12, pen.fit(title, room, 13, "bold"), 13, "bold", NAVY)
            if beside:
                pen.text(self.width, y + 12, beside, colour=GREY, align="right")
            pen.line((0, y + 16), (self.width, y + 16), GOLD, 1)
            self.y += 20

        self.space(HEADING - 20)
        self._lead_with(draw, 20 + keep, is_section=True)

    def subheading(
        self, title: str, keep: float = 36, bookmark: bool = False, size: float = 10
    ) -> None:
        def draw() -> None:
            if bookmark:
                self.bookmark(title, 1)
            self.paragraph(Styled(title, "bold", NAVY), size, after=2)

        self.space(4)
        self._lead_with(draw, 16 + keep, is_section=False)

    def _lead_with(self, draw: Callable[[], None], height: float, *, is_section: bool) -> None:
        """A subheading joins a section's heading just above it. Any other stands for itself."""
        if self._lead and (is_section or not self._lead.is_section):
            self._lead = None
        self.need(height)
        lead, (pen, bookmarks), top = self._lead, self._pages[-1], self.y
        if lead is None or lead.end != len(pen.marks):
            lead = self._lead = _Lead(len(pen.marks), len(bookmarks))
        draw()
        lead.end, lead.is_section = len(pen.marks), is_section
        lead.height += self.y - top
        lead.draws.append(draw)

    def paragraph(
        self, text: Printable, size: float = BODY, indent: float = 0, after: float = 3
    ) -> None:
        words, face, colour = styled(text)
        for line in self.pen.wrap(words, self.width - indent, size, face):
            self.need(size * LEADING)
            self.pen.text(indent, self.y + size, line, size, face, colour)
            self.y += size * LEADING
        self.y += after

    def bullet(self, text: Printable, size: float = BODY) -> None:
        self.need(2 * size * LEADING)
        self.pen.circle((4, self.y + size * 0.68), 1.4, NAVY)
        self.paragraph(text, size, indent=12, after=2)

    def callout(self, label: str, words: str, bar: Colour = NAVY) -> None:
        """A tinted box for what must not be missed."""
        lines = [(label, True)] if label else []
        lines += [(line, False) for line in self.pen.wrap(words, self.width - 22, BODY)]
        step = BODY * LEADING
        while lines:
            self.need(7 + step * min(len(lines), 3))
            count = max(1, int((self.room - 7) / step))
            part, lines = lines[:count], lines[count:]
            pen, height = self.pen, 7 + step * len(part)
            pen.rect((0, self.y, self.width, height), TINT)
            pen.rect((0, self.y, 3, height), bar)
            for index, (line, is_label) in enumerate(part):
                y = self.y + 3 + BODY + index * step
                pen.text(12, y, line, BODY, "bold" if is_label else "regular")
            self.y += height + 4

    @contextmanager
    def drawing(self, height: float) -> Iterator[Pen]:
        """Room for a drawing, `width` wide, with 0,0 at its top left corner."""
        self.need(height)
        with self.pen.moved(0, self.y) as pen:
            yield pen
        self.y += height

    def place(self, drawing: Pen, height: float) -> None:
        with self.drawing(height) as pen:
            pen.marks += drawing.marks

    def begin_report(self, title: str, footer: Sequence[str]) -> None:
        """Starts one of several reports in a file, on a fresh sheet even if printed two-sided."""
        self._flush()
        if self._document.pages % 2:
            self._document.add_blank()
        self._footer, self._outer = footer, 0
        self.new_page()
        self.bookmark(title)
        self._outer = 1

    def finish(self) -> bytes:
        self._flush()
        if not self._document.pages:
            self._document.add_blank()
        return self._document.finish()

    def _flush(self) -> None:
        used = [page for page in self._pages if page.pen.marks]
        self._document.add(used, self._footer)
        self._pages, self._lead = [], None
