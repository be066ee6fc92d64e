"""Pours what has been set into one or more columns, which end level."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from legends.pdf.kit.sheet import Sheet

GUTTER = 11.0


class Slug(Struct, frozen=True, gc=False):
    """A strip of a column that is never split."""

    height: float
    marks: str  # PDF operators, placed from its top left corner
    keep: bool = False  # it stays with the next
    resume: "Callable[[], Slug] | None" = None  # gives what goes above it, should it begin a column
    bookmark: str = ""


def column_width(sheet: Sheet, count: int) -> float:
    return (sheet.width - GUTTER * (count - 1)) / count


def pour(sheet: Sheet, slugs: Sequence[Slug], count: int = 1, head: Slug | None = None) -> None:
    """`head` stands at the top of every column."""
    start, above = 0, head.height if head else 0.0
    while start < len(slugs):
        room = sheet.room - above
        ends = _ends(slugs, start, room, count, must=sheet.at_top)
        if count > 1 and ends[-1] == len(slugs):
            ends = _level(slugs, start, room, count) or ends
        top = bottom = sheet.y
        for column, end in enumerate(ends):
            if start < end:
                strips = [*filter(None, (head, _resumed(slugs, start))), *slugs[start:end]]
                sheet.y = top
                _print(sheet, strips, column * (column_width(sheet, count) + GUTTER))
                start, bottom = end, max(bottom, sheet.y)
        sheet.y = bottom
        if start < len(slugs):
            sheet.new_page()


def _resumed(slugs: Sequence[Slug], start: int) -> Slug | None:
    return resume() if start < len(slugs) and (resume := slugs[start].resume) else None


def _print(sheet: Sheet, slugs: Sequence[Slug], left: float) -> None:
    marks = sheet.pen.marks
    marks.append(f"q 1 0 0 1 {left:.2f} {sheet.y:.2f} cm q")
    for slug in slugs:
        if slug.bookmark:
            sheet.bookmark(slug.bookmark, 1)
        marks += slug.marks, _down(slug.height)
        sheet.y += slug.height
    marks.append("Q Q")


@lru_cache(maxsize=256)
def _down(height: float) -> str:
    """Moving on by the same words after each row is quick to write, and to compress."""
    return f"Q 1 0 0 1 0 {height:g} cm q"


def _level(slugs: Sequence[Slug], start: int, room: float, count: int) -> list[int] | None:
    height = sum(slug.height for slug in slugs[start:]) / count + 0.01
    while height < room:
        if (ends := _ends(slugs, start, height, count))[-1] == len(slugs):
            return ends
        height += 4
    return None


def _ends(
    slugs: Sequence[Slug], start: int, room: float, count: int, *, must: bool = False
) -> list[int]:
    """Where each column ends. If it `must`, it takes something, whatever has to be parted."""
    ends, last = [], len(slugs)
    for _ in range(count):
        resume = _resumed(slugs, start)
        end, loose, left = start, start, room - (resume.height if resume else 0)
        while end < last and (left := left - slugs[end].height) >= 0:
            end += 1
            if end == last or not slugs[end - 1].keep:
                loose = end
        start = min(last, max(end, start + 1)) if must and loose == start else loose
        ends.append(start)
    return ends
