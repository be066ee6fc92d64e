"""The rulebook for a page: whole, and as what its tables say of each word."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt


class Piece(NamedTuple):
    """One of Markdown's tokens. A page builds from these, and never trusts a string of HTML."""

    nesting: int
    tag: str
    content: str
    type: str


@lru_cache(maxsize=2)
def pieces(markdown: str) -> list[Piece]:
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    flat = (each for token in tokens for each in token.children or [token] if not each.hidden)
    return [Piece(each.nesting, each.tag, each.content, each.type) for each in flat]


def glossary(markdown: str) -> dict[str, list[str]]:
    """By the word that a row is about, the rest of that row with its headings."""
    entries = defaultdict(list)
    for headings, *rows in _tables(markdown):
        for row in rows:
            cells = [pair for pair in zip(headings, row, strict=True) if pair[1]]
            cells = [pair for pair in cells if pair[0] not in ("No.", "Number")]
            if cells[1:]:
                words = "; ".join(f"{heading}: {cell}" for heading, cell in cells[1:])
                entries[cells[0][1].lower()].append(words)
    return entries


def paragraphs(markdown: str) -> list[str]:
    """The prose, without its markup, for a page to search."""
    found: list[str] = []
    is_open = False
    for piece in pieces(markdown):
        if piece.tag in ("p", "li"):
            is_open = piece.nesting > 0
            found.append("")
        elif is_open:
            found[-1] += " " if piece.type.endswith("break") else piece.content
    return [each for each in found if each]


def _tables(markdown: str) -> list[list[list[str]]]:
    tables: list[list[list[str]]] = []
    in_cell = False
    for piece in pieces(markdown):
        if piece.type == "table_open":
            tables.append([])
        elif piece.type == "tr_open":
            tables[-1].append([])
        elif piece.tag in ("th", "td"):
            in_cell = piece.nesting > 0
            tables[-1][-1] += [""] * in_cell
        elif in_cell:
            tables[-1][-1][-1] += piece.content
    return tables
