"""Small line charts of a figure over the turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from legends.present.shapes import GREY, NAVY, RULE, Colour, Disc, Group, Label, Shape, Trace, lines

_SIZE = 6.5


class Series(NamedTuple):
    points: Sequence[tuple[int, int]]  # turns and figures, in order
    colour: Colour = NAVY
    end: Shape = Disc((0, 0), 1.5, NAVY)  # about 0,0


def chart(series: Sequence[Series], width: float, height: float) -> Iterator[Shape]:
    """The scale runs from 0 to the highest figure. The first series lies on top."""
    turns = [turn for each in series for turn, _ in each.points]
    first, last = min(turns), max(turns)
    most = max(1, *(figure for each in series for _, figure in each.points))
    left, right, top, bottom = 5 + 3.8 * len(f"{most:,}"), width - 8, 4.0, height - 10
    across, up = (right - left) / max(1, last - first), (bottom - top) / most
    yield Trace(lines([((left, y), (right, y)) for y in (top, bottom)]), None, RULE)
    yield Label((left - 3, top + 2.3), f"{most:,}", _SIZE, GREY, "right")
    yield Label((left - 3, bottom + 2.3), "0", _SIZE, GREY, "right")
    yield Label((left, height - 2), f"turn {first}", _SIZE, GREY)
    yield Label((right, height - 2), str(last), _SIZE, GREY, "right")
    for each in reversed(series):
        run = [(left + (turn - first) * across, bottom - n * up) for turn, n in each.points]
        yield Trace(lines([run]), None, each.colour, 1)
        yield Group([each.end], run[-1:])
