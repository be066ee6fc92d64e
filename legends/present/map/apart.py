"""Sets the numbers on a small map where none covers another."""

from collections.abc import Iterator, Sequence

from legends.present.map.signs import figure_width
from legends.present.shapes import BLACK, WHITE, XY, Box, Boxes, Label, Shape, Trace, lines

_SIZE, HEIGHT = 6.5, 8.0
# How far a number may stand from its spot, in its own widths and heights; the nearest first.
_SHIFTS = sorted(
    ((x, y) for x in range(-3, 4) for y in range(-3, 4)), key=lambda by: by[0] ** 2 + by[1] ** 2
)


def numbered(spots: Sequence[tuple[int, XY]], width: float, height: float) -> Iterator[Shape]:
    """Each has its top left corner at its spot, or a line to it. One with no room is left out."""
    taken: list[Box] = []
    pointers, labels = [], []
    for number, (x, y) in spots:
        wide = figure_width(str(number), _SIZE) + 3
        for east, south in _SHIFTS:
            left = max(0, min(x + east * (wide + 1), width - wide))
            top = max(0, min(y + south * (HEIGHT + 1), height - HEIGHT))
            if not any(i - wide < left < i + w and abs(top - j) < HEIGHT for i, j, w, _ in taken):
                taken.append((left, top, wide, HEIGHT))
                labels.append(Label((left + 1.5, top + 6.3), str(number), _SIZE, bold=True))
                pointers += [((x, y), (left + wide / 2, top + HEIGHT / 2))] * bool(east or south)
                break
    if pointers:
        yield Trace(lines(pointers), None, BLACK, 0.4)
    if taken:
        yield Boxes(taken, WHITE, BLACK, 0.6)
    yield from labels
