"""Draws Markdown: headings, paragraphs, lists, tables and code.

The fonts have no italic, so emphasis is bold. A link is its words. A table's cell has one face.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import BODY, LEADING, NAVY, SMALL, Face, Styled
from legends.pdf.kit.table import table
from legends.present.blocks import Column

_INDENT = 14
_MONO = SMALL / BODY  # code is so much smaller than the words around it


def draw_markdown(sheet: Sheet, markdown: str, size: float = BODY) -> None:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    for block in Node(parser.parse(markdown)).children:
        _block(sheet, block, 0, size)


def _block(sheet: Sheet, node: Node, indent: float, size: float) -> None:
    match node.type:
        case "heading" if node.tag <= "h2":
            sheet.heading(_whole(node).words)
        case "heading":
            sheet.subheading(_whole(node).words, keep=60, bookmark=True, size=size + 1)
        case "paragraph":
            _paragraph(sheet, node, indent, size)
            sheet.space(2 if indent else 4)
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                sheet.need(2 * size * LEADING)
                if node.type == "ordered_list":
                    sheet.pen.text(indent, sheet.y + size, f"{number}.", size, "bold", NAVY)
                else:
                    sheet.pen.circle((indent + 4, sheet.y + size * 0.68), 1.4, NAVY)
                for child in item.children:
                    _block(sheet, child, indent + _INDENT, size)
            sheet.space(2)
        case "fence" | "code_block":
            sheet.need(min(node.content.count("\n"), 12) * size * _MONO * LEADING)
            sheet.paragraph(Styled(node.content.rstrip(), "mono"), size * _MONO, indent + _INDENT)
        case "table":
            _table(sheet, node)
        case _:
            raise ValueError(f"A PDF cannot show Markdown's {node.type}. Write it another way.")


def _runs(node: Node, face: Face = "regular") -> Iterator[Styled]:
    for child in node.children:
        if child.children:
            yield from _runs(child, "bold" if child.type in ("strong", "em") else face)
        elif child.type.endswith("break"):
            yield Styled(" ", face)
        elif child.content:
            yield Styled(child.content, "mono" if child.type == "code_inline" else face)


def _whole(node: Node) -> Styled:
    """All of a heading or cell, in the face that its words share."""
    runs = list(_runs(node))
    faces = {run.face for run in runs if run.words.strip()}
    return Styled("".join(run.words for run in runs), faces.pop() if len(faces) == 1 else "regular")


def _paragraph(sheet: Sheet, node: Node, indent: float, size: float) -> None:
    sizes: dict[Face, float] = {"regular": size, "bold": size, "mono": size * _MONO}

    def width(runs: list[Styled]) -> float:
        return sum(sheet.pen.measure(run.words, sizes[run.face], run.face) for run in runs)

    # A word may change face, as a code in brackets does, and is still not broken there.
    words: list[list[Styled]] = [[]]
    for run in _runs(node):
        for part in re.findall(r"[^ ]{1,40} *| +", run.words):
            words[-1].append(Styled(part, run.face))
            if part.endswith(" ") or len(part) == 40:
                words.append([])
    lines: list[list[Styled]] = [[]]
    for word in words:
        if lines[-1] and width(lines[-1] + word) > sheet.width - indent:
            lines.append([])
        lines[-1] += word
    for line in lines:
        sheet.need(size * LEADING)
        x = indent
        for face, parts in groupby(line, lambda part: part.face):
            run = Styled("".join(part.words for part in parts), face)
            sheet.pen.text(x, sheet.y + size, run.words, sizes[face], face)
            x += width([run])
        sheet.y += size * LEADING


def _table(sheet: Sheet, node: Node) -> None:
    """Each column has room for its longest word, and shares what is left by its longest cell."""
    head, *body = [row.children for part in node.children for row in part.children]
    titles = [Styled(_whole(cell).words, "bold") for cell in head]
    rows = [[_whole(cell) for cell in row] for row in body]
    measure, least, wanted = sheet.pen.measure, [], []
    for cells in zip(titles, *rows, strict=True):
        words = [measure(word, SMALL, cell.face) for cell in cells for word in cell.words.split()]
        least.append(min(max(words, default=0), 120) + 9)
        wanted.append(min(max(measure(cell.words, SMALL, cell.face) for cell in cells), 750) + 10)
    spare = min(1, max(0, sheet.width - sum(least)) / (sum(wanted) - sum(least)))
    columns = [
        Column(title.words, a + spare * (b - a), "right" if "right" in str(cell.attrs) else "left")
        for title, cell, a, b in zip(titles, head, least, wanted, strict=True)
    ]
    if len(rows) < 10:  # a short table is not worth splitting between pages
        sheet.need((len(rows) + 1) * (SMALL * LEADING + 4))
    table(sheet, columns, rows)
