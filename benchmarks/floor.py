"""The floor: the least that any program with our libraries does to write so many pages.

`python -m benchmarks.floor FOLDER PAGES…` writes one document for each count of pages.
"""

import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pymupdf_fonts
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

ROWS, CELLS = 55, 6


def main(folder: Path, documents: list[int]) -> None:
    import_module("sqlalchemy")
    import_module("lxml.etree")
    rl_config.useA85 = 0
    registerFont(TTFont("Noto", BytesIO(pymupdf_fonts.myfont("notos"))))
    for number, pages in enumerate(documents):
        canvas = Canvas(str(folder / f"{number}.pdf"), invariant=1)
        for page in range(pages):
            text = canvas.beginText()
            text.setFont("Noto", 8)
            for row in range(ROWS):
                for cell in range(CELLS):
                    text.setTextOrigin(40 + 88 * cell, 800 - 14 * row)
                    text.textOut(f"cell {page * row + cell}")
            canvas.drawText(text)
            canvas.showPage()
        canvas.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(pages) for pages in sys.argv[2:]])
