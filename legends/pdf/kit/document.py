"""A PDF file: it numbers the pages it is given and keeps their bookmarks."""

import re
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from legends.pdf.kit.lettering import new_canvas
from legends.pdf.kit.page_writer import PageWriter
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import GREY, RULE

MARGIN = 36.0
CREATOR = "/Creator (Legends)"  # it stands unpacked in every file
_NUMBER = re.compile(r"( \(\w+ \d+\))$")
_PAPERS = {"A4": A4, "Letter": LETTER}
_SAVING = Lock()  # documents share their fonts, which only one thread at a time can cut


class Bookmark(NamedTuple):
    title: str
    level: int
    y: float
    topic: str  # its name in the list of contents, if that is not its title


class Page(NamedTuple):
    pen: Pen
    bookmarks: list[Bookmark]


class Document:
    def __init__(self, title: str, paper: str, fallback_font: str | None) -> None:
        self.width, self.height = _PAPERS[paper]
        self._fallback = fallback_font
        self._canvas = canvas = new_canvas()
        canvas.setPageSize((self.width, self.height))
        canvas.setTitle(_storable(title))
        canvas.setAuthor("Legends")
        canvas.setCreator("Legends")
        canvas.setSubject("")
        self._writer = PageWriter(canvas)
        self._bookmarks, self._level = 0, -1  # how many there are, and the level of the last

    @property
    def pages(self) -> int:
        return self._canvas.getPageNumber() - 1

    def add(self, pages: Sequence[Page], footer: Sequence[str]) -> None:
        """Adds one report's pages, which count from 1."""
        right, foot = self.width - 2 * MARGIN, self.height - MARGIN + 6
        signature = self._signature(footer, right, foot)
        for number, page in enumerate(pages, 1):
            count = f"page {number} of {len(pages)}"
            page.pen.text(right, foot, count, 7.5, colour=GREY, align="right")
            page.pen.marks += signature.marks
            for bookmark in page.bookmarks:
                self._add_bookmark(bookmark)
            origin = f"1 0 0 -1 {MARGIN:g} {self.height:.2f} cm 1 J 1 j"
            self._writer.write("\n".join([origin, *page.pen.marks]))
            page.pen.marks.clear()

    def add_blank(self) -> None:
        self._canvas.showPage()

    def new_page(self) -> Page:
        return Page(Pen(self._fallback), [])

    def finish(self) -> bytes:
        if self._bookmarks:
            self._canvas.showOutline()
        with _SAVING:
            data: bytes = self._canvas.getpdfdata()  # type: ignore[no-untyped-call]
        return data

    def _add_bookmark(self, bookmark: Bookmark) -> None:
        self._bookmarks, self._level = self._bookmarks + 1, min(bookmark.level, self._level + 1)
        key, top = str(self._bookmarks), round(self.height - bookmark.y + 6)
        self._canvas.bookmarkPage(key, "XYZ", left=0, top=top)
        self._canvas.addOutlineEntry(_storable(bookmark.title), key, self._level, closed=True)

    def _signature(self, footer: Sequence[str], right: float, y: float) -> Pen:
        pen = Pen(self._fallback)
        pen.line((0, y - 10), (right, y - 10), RULE)
        # A long name shrinks, wraps and at worst is cut short; a number in brackets never is.
        room = right - 80
        names = (_NUMBER.split(part) for part in footer)
        words = " · ".join(pen.fit(name, room - 10, 6) + "".join(rest) for name, *rest in names)
        size = 7.5 if pen.measure(words, 7.5) <= room else 6
        for index, line in enumerate(pen.wrap(words, room, size)):
            pen.text(0, y + 7 * index, line, size, colour=GREY)
        return pen


def _storable(title: str) -> str:
    """Half of a surrogate pair would stop the whole file."""
    return title.encode(errors="replace").decode()
