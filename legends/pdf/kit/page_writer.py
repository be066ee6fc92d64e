"""Hands a page's operators to ReportLab's canvas, with their blanks filled."""

from reportlab.pdfgen.canvas import Canvas

from legends.pdf.kit.lettering import set_by
from legends.pdf.kit.pen import COPY, STAMP

_REACH = 1000  # points from its origin, beyond which nothing of a form shows


class PageWriter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._letters: dict[str, str] = {}  # the operators for each blank
        self._forms: dict[str, str] = {}  # the name of each drawing

    def write(self, operators: str) -> None:
        canvas = self._canvas
        operators = self._filled(operators)
        # Most pages have no stamp, and looking for one is far quicker than splitting.
        start, *stamps = operators.split(STAMP) if STAMP in operators else [operators]
        names = [*map(self._form, stamps[::3])]
        canvas.addLiteral(start)
        for name, moves, rest in zip(names, stamps[1::3], stamps[2::3], strict=True):
            first, _, others = moves.partition(COPY)
            canvas.addLiteral(first)
            canvas.doForm(name)
            # Once the page is known to use the form, it is quicker to repeat what the canvas wrote.
            copy = canvas.getCurrentPageContent().rpartition("\n")[2] + "\n"
            canvas.addLiteral(others.replace(COPY, copy) + copy + rest)
        canvas.showPage()

    def _filled(self, operators: str) -> str:
        if "\f" not in operators:
            return operators
        parts = operators.split("\f")
        if new := [blank for blank in dict.fromkeys(parts[1::2]) if blank not in self._letters]:
            fields = (blank.split(" ", 2) for blank in new)
            runs = [(font, float(size), letters) for font, size, letters in fields]
            drawn = set_by(self._canvas, f"letters{self._canvas.getPageNumber()}", runs)
            self._letters.update(zip(new, drawn, strict=True))
        parts[1::2] = [self._letters[blank] for blank in parts[1::2]]
        return "".join(parts)

    def _form(self, drawing: str) -> str:
        if drawing not in self._forms:
            name = self._forms[drawing] = str(len(self._forms))
            self._canvas.beginForm(name, -_REACH, -_REACH, _REACH, _REACH)
            self._canvas.addLiteral(drawing)
            self._canvas.endForm()
        return self._forms[drawing]
