"""A PDF file: it numbers the pages it is given and keeps their bookmarks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from legends.pdf.kit.lettering import Cuts
from legends.pdf.kit.pdf_file import PdfFile, stream, string
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import GREY, RULE

MARGIN = 36.0
CREATOR = "/Creator(Legends)"  # it stands unpacked in every file
_NUMBER = re.compile(r"( \(\w+ \d+\))$")
_PAPERS = {"A4": A4, "Letter": LETTER}
_LARGE = 16_000  # characters in one mark


class Bookmark(NamedTuple):
    title: str
    level: int
    y: float
    topic: str  # its name in the list of contents, if that is not its title


class Page(NamedTuple):
    pen: Pen
    bookmarks: list[Bookmark]
    packed: list[int]  # the objects that hold what was drawn before the pen's present marks


class _Entry(NamedTuple):
    """A bookmark as the file holds it."""

    number: int
    about: str
    within: list["_Entry"]


class Document:
    def __init__(self, title: str, paper: str, fallback_font: str | None) -> None:
        self.width, self.height = _PAPERS[paper]
        self._fallback = fallback_font
        self._title, self._cuts, self._file = title, Cuts(fallback_font), PdfFile()
        self._tree = self._file.add()
        self._pages: list[int] = []
        self._open: list[list[_Entry]] = [[]]  # where the next bookmark of each level goes

    @property
    def pages(self) -> int:
        return len(self._pages)

    def add(self, pages: Sequence[Page], footer: Sequence[str]) -> None:
        """Adds one report's pages, which count from 1."""
        right, foot = self.width - 2 * MARGIN, self.height - MARGIN + 6
        signature = self._signature(footer, right, foot)
        for number, page in enumerate(pages, 1):
            count = f"page {number} of {len(pages)}"
            page.pen.text(right, foot, count, 7.5, colour=GREY, align="right")
            page.pen.marks += signature.marks
            self._add_page(page)
            for title, level, y, _ in page.bookmarks:
                place = f"{self._pages[-1]} 0 R/XYZ 0 {round(self.height - y + 6)} null"
                entry = _Entry(self._file.add(), f"/Title{string(title)}/Dest[{place}]", [])
                del self._open[level + 1 :]
                self._open[-1].append(entry)
                self._open.append(entry.within)

    def add_blank(self) -> None:
        self._add_page(self.new_page())

    def new_page(self) -> Page:
        return Page(Pen(self._fallback), [], [])

    def pack(self, page: Page) -> None:
        """Moves what is drawn so far into the file, where it takes far less memory."""
        start = [] if page.packed else [f"1 0 0 -1 {MARGIN:g} {self.height:.2f} cm 1 J 1 j"]
        for content, packed in _streams([*start, *page.pen.marks]):
            self._cuts.note(content)
            page.packed.append(self._file.add(packed))
        page.pen.marks.clear()

    def finish(self) -> bytes:
        file, cuts = self._file, self._cuts.by_name()
        fonts = "".join(f"/{name} {file.add_font(*cut)} 0 R" for name, cut in cuts.items())
        kids = " ".join([f"{page} 0 R" for page in self._pages])
        file.fill(
            self._tree,
            f"<</Type /Pages/Count {self.pages}/Kids[{kids}]/Resources<</Font<<{fonts}>>>>"
            f"/MediaBox[0 0 {self.width:.4f} {self.height:.4f}]>>",
        )
        root = f"/Type /Catalog/Pages {self._tree} 0 R"
        if entries := self._open[0]:
            top = file.add()
            file.fill(top, f"<</Type /Outlines{self._outline(top, entries)}/Count {len(entries)}>>")
            root += f"/Outlines {top} 0 R/PageMode/UseOutlines"
        info = f"<</Title{string(self._title)}/Author(Legends){CREATOR}>>"
        return file.finish(file.add(f"<<{root}>>"), file.add(info))

    def _add_page(self, page: Page) -> None:
        self.pack(page)
        parts = " ".join([f"{part} 0 R" for part in page.packed])
        drawn = f"[{parts}]" if page.packed[1:] else parts
        self._pages.append(
            self._file.add(f"<</Type /Page/Parent {self._tree} 0 R/Contents {drawn}>>")
        )

    def _outline(self, parent: int, entries: list[_Entry]) -> str:
        """Links the entries, each closed, and gives what their parent says of them."""
        for index, (number, about, within) in enumerate(entries):
            links = f"/Parent {parent} 0 R"
            if index:
                links += f"/Prev {entries[index - 1].number} 0 R"
            if index + 1 < len(entries):
                links += f"/Next {entries[index + 1].number} 0 R"
            if within:
                links += f"{self._outline(number, within)}/Count {-len(within)}"
            self._file.fill(number, f"<<{about}{links}>>")
        return f"/First {entries[0].number} 0 R/Last {entries[-1].number} 0 R"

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


def _streams(marks: list[str]) -> Iterator[tuple[str, bytes]]:
    """A large mark is the land of a map, which allies share, so it is compressed once, apart."""
    start = 0
    for end in [*[index for index, mark in enumerate(marks) if len(mark) > _LARGE], len(marks)]:
        if start < end:
            content = "\n".join(marks[start:end])
            yield content, _stream(content)
        if end < len(marks):
            yield marks[end], _shared_stream(marks[end])
        start = end + 1


def _stream(content: str) -> bytes:
    return stream(f"{content}\n".encode("latin-1"))


_shared_stream = lru_cache(maxsize=16)(_stream)
