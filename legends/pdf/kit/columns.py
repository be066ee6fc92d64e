"""Pours what has been set into one or more columns, which end level."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec import Struct

from legends.pdf.kit.sheet import Sheet

GUTTER = 11.0
_LISTED = 12  # where there are more bookmarks, a column has one for all that it holds


class Strip(Struct, frozen=True, gc=False):
    """A part of a column that is never split."""

    height: float
    marks: str = ""  # PDF operators, placed from its top left corner
    keep: bool = False  # it stays with the next
    resume: "Callable[[], Strip] | None" = None  # gives what goes above it, if it begins a column
    bookmark: str = ""


def column_width(sheet: Sheet, count: int) -> float:
    return (sheet.width - GUTTER * (count - 1)) / count


def pour(sheet: Sheet, strips: Sequence[Strip], count: int = 1, head: Strip | None = None) -> None:
    """`head` stands at the top of every column."""
    start, above = 0, head.height if head else 0.0
    bookmarks = len([strip for strip in strips if strip.bookmark])
    while start < len(strips):
        room = sheet.room - above
        ends = column_ends(strips, start, room, count, must=sheet.at_top)
        if count > 1 and ends[-1] == len(strips):
            ends = _level(strips, start, room, count) or ends
        top = bottom = sheet.y
        for column, end in enumerate(ends):
            if start < end:
                shown = [*filter(None, (head, _resumed(strips, start))), *strips[start:end]]
                sheet.y = top
                if bookmarks:
                    _bookmark(sheet, shown, as_one=bookmarks > _LISTED)
                _print(sheet, shown, column * (column_width(sheet, count) + GUTTER))
                start, bottom = end, max(bottom, sheet.y)
        sheet.y = bottom
        if start < len(strips):
            sheet.new_page()


def _resumed(strips: Sequence[Strip], start: int) -> Strip | None:
    return resume() if start < len(strips) and (resume := strips[start].resume) else None


def _bookmark(sheet: Sheet, column: Sequence[Strip], *, as_one: bool) -> None:
    tops = accumulate((strip.height for strip in column), initial=sheet.y)
    marks = [(strip.bookmark, y) for strip, y in zip(column, tops, strict=False) if strip.bookmark]
    if as_one and marks[1:]:
        marks = [(f"{marks[0][0]} to {marks[-1][0]}", sheet.y)]
    for title, y in marks:
        sheet.bookmark(title, 1, y=y)


def _print(sheet: Sheet, strips: Sequence[Strip], left: float) -> None:
    marks = sheet.pen.marks
    marks.append(f"q 1 0 0 1 {left:.2f} {sheet.y:.2f} cm q")
    for strip in strips:
        # Moving on by the same words after each row is quick to compress.
        marks += strip.marks, f"Q 1 0 0 1 0 {strip.height:g} cm q"
        sheet.y += strip.height
    marks.append("Q Q")


def _level(strips: Sequence[Strip], start: int, room: float, count: int) -> list[int] | None:
    height = sum(strip.height for strip in strips[start:]) / count + 0.01
    while height < room:
        if (ends := column_ends(strips, start, height, count))[-1] == len(strips):
            return ends
        height += 4
    return None


def column_ends(
    strips: Sequence[Strip], start: int, room: float, count: int, *, must: bool = False
) -> list[int]:
    """Where each column ends. If it `must`, it takes something, whatever has to be parted."""
    ends, last = [], len(strips)
    for _ in range(count):
        resume = _resumed(strips, start)
        end, loose, left = start, start, room - (resume.height if resume else 0)
        while end < last and (left := left - strips[end].height) >= 0:
            end += 1
            if end == last or not strips[end - 1].keep:
                loose = end
        start = min(last, max(end, start + 1)) if must and loose == start else loose
        ends.append(start)
    return ends
