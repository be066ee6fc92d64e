"""A PDF file: it numbers the pages it is given and keeps their bookmarks."""

import re
import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfdoc import (
    BasicFonts,
    PDFDictionary,
    PDFName,
    PDFObjectReference,
    PDFStream,
)
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.lettering import Letterings
from legends.pdf.kit.pen import Pen
from legends.pdf.kit.style import GREY, RULE

MARGIN = 36.0
_DEFLATED = PDFDictionary({"Filter": PDFName("FlateDecode")})
_NUMBER = re.compile(r"( \(\w+ \d+\))$")
_PAPERS = {"A4": A4, "Letter": LETTER}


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
        rl_config.useA85 = 0  # a slow second encoding that only makes files larger
        font = typeface("regular", fallback_font).font
        registerFont(font)
        self.width, self.height = _PAPERS[paper]
        self.pages = 0
        self._marks = 0
        self._depth = -1
        # `invariant` leaves out the clock, so that the same turn gives the same bytes.
        self._canvas = Canvas(
            BytesIO(),
            _PAPERS[paper],
            pageCompression=1,
            invariant=1,
            initialFontName=font.fontName,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Legends")
        self._canvas.setCreator("Legends")
        self._canvas.setSubject("")
        self._file = self._canvas._doc  # type: ignore[attr-defined]
        fonts = PDFDictionary({"Font": PDFObjectReference(BasicFonts)})
        self._resources = self._file.Reference(fonts)
        self.letterings = Letterings(self._file, fallback_font)

    def add(self, pages: Sequence[Page], footer: Sequence[str]) -> None:
        """Adds one report's pages, which count from 1."""
        canvas = self._canvas
        for number, page in enumerate(pages, 1):
            self._sign(page.pen, footer, f"page {number} of {len(pages)}")
            for title, level, y, _ in page.bookmarks:
                self._marks += 1
                self._depth = min(level, self._depth + 1)
                canvas.bookmarkPage(str(self._marks), "XYZ", 0, round(self.height - y + 6))
                canvas.addOutlineEntry(title, str(self._marks), self._depth, closed=True)
            self._add_page(page.pen.marks)

    def add_blank(self) -> None:
        self._add_page([])

    def finish(self) -> bytes:
        if self._marks:
            self._canvas.showOutline()
        return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]

    def _add_page(self, marks: list[str]) -> None:
        """Compressed at once and lightly: ReportLab would keep it whole until the end."""
        content = "\n".join([f"1 0 0 -1 {MARGIN:g} {self.height:.2f} cm 1 J 1 j", *marks, ""])
        self._canvas.showPage()
        page = self._file.Pages.pages[-1]
        page.Contents = PDFStream(_DEFLATED, zlib.compress(content.encode("ascii"), 2))
        page.Resources, page.Trans, page.Rotate = self._resources, None, None
        self.pages += 1

    def _sign(self, pen: Pen, footer: Sequence[str], number: str) -> None:
        right, y = self.width - 2 * MARGIN, self.height - MARGIN + 6
        pen.line([(0, y - 10), (right, y - 10)], RULE)
        pen.text(right, y, number, 7.5, colour=GREY, align="right")
        # A long name shrinks, wraps and at worst is cut short; a number in brackets never is.
        room = right - 80
        names = (_NUMBER.split(part) for part in footer)
        words = " · ".join(pen.fit(name, room - 10, 6) + "".join(rest) for name, *rest in names)
        size = 7.5 if pen.measure(words, 7.5) <= room else 6
        for index, line in enumerate(pen.wrap(words, room, size)):
            pen.text(0, y + 7 * index, line, size, colour=GREY)
