"""Sets a table column's cells as lines of PDF operators, placed from the top of their row."""

from collections.abc import Iterable, Sequence

from legends.pdf.kit.fonts import Typeface
from legends.pdf.kit.lettering import Lettering, Letterings
from legends.pdf.kit.style import LEADING, Align, Printable, rgb, styled

_REMEMBERED = 4096  # cells
_APART, _HANG = 8.0, 7.0  # between entries on one line; before the later lines of an entry


class ColumnSetter(dict[Printable, list[str]]):
    """Look a cell up in it to have its lines. Labels and figures repeat, so it remembers them."""

    def __init__(
        self,
        letterings: Letterings,
        size: float,
        top: float,
        left: float,
        room: float,
        align: Align,
    ) -> None:
        self._letterings, self._size = letterings, size
        self._room, self._share = room, {"left": 0, "centre": 0.5, "right": 1}[align]
        self._x = left + self._room * self._share
        self._place = f"{self._x:.1f}"
        self._known: dict[Printable, tuple[str, Lettering, str, float]] = {}
        self._levels = _Levels(top + size, size * LEADING)

    def __missing__(self, text: Printable) -> list[str]:
        lines = self.set([text])
        if len(lines) <= 1 and len(self) < _REMEMBERED:
            self[text] = lines
        return lines

    def set(self, paragraphs: Iterable[Printable]) -> list[str]:
        lines: list[str] = []
        size, x = self._size, self._place
        for text in paragraphs:
            words, face, colour = styled(text)
            lettering, ink = self._letterings[face], rgb(colour)
            for line in lettering.face.wrap(words, size, self._room) if words else ():
                if self._share:
                    x = f"{self._x - lettering.face.width(line, size) * self._share:.2f}"
                level = self._levels[len(lines)]
                lines.append(f"{ink} rg 1 0 0 -1 {x} {level} Tm{lettering.show(line, size)}")
        return lines

    def run_on(self, passages: Iterable[Printable]) -> list[str]:
        """One after another. One that a line can hold is not broken, but after a short label."""
        return self.entries(([passage] for passage in passages), hang=0)

    def entries(
        self, entries: Iterable[Sequence[Printable]], hang: float = _HANG, first: int = 0
    ) -> list[str]:
        """An entry follows the last on its line if it fits there. They begin at line `first`."""
        lines: list[list[str]] = []
        size, room = self._size, self._room
        x = room
        for entry in entries:
            parts = [self._measured(part) for part in entry if part]
            width = sum(part[3] for part in parts) + size * 0.3 * (len(parts) - 1)
            x += _APART
            flows = not hang and (width > room or x < room / 5)
            if not lines or (x + width > room and not flows):
                lines.append([])
                x = 0
            for words, lettering, ink, wide in parts:
                pieces: Sequence[str] = (words,)
                if x + wide > room or "\n" in words:
                    pieces = self._broken(words, lettering.face, room - x, room - hang)
                    wide = lettering.face.width(pieces[-1], size)
                for index, piece in enumerate(pieces):
                    if index:
                        lines.append([])
                        x = hang
                    if piece:
                        place = f"{self._x + x:.1f} {self._levels[first + len(lines) - 1]}"
                        lines[-1].append(
                            f"{ink} rg 1 0 0 -1 {place} Tm{lettering.show(piece, size)}"
                        )
                x += wide + size * 0.3
        return [" ".join(line) for line in lines]

    def _measured(self, text: Printable) -> tuple[str, Lettering, str, float]:
        if (known := self._known.get(text)) is None:
            words, face, colour = styled(text)
            lettering = self._letterings[face]
            known = words, lettering, rgb(colour), lettering.face.width(words, self._size)
            if len(self._known) < _REMEMBERED:
                self._known[text] = known
        return known

    def _broken(self, words: str, face: Typeface, left: float, room: float) -> list[str]:
        """What fits in the room `left` on this line, and then whole lines."""
        size, end, start = self._size, 0, words.partition("\n")[0]
        for word in start.split(" "):
            if (left := left - face.width(f"{word} ", size)) < -size / 4:
                break
            end += len(word) + 1
        rest = words[end:]
        return [words[: max(0, end - 1)], *(face.wrap(rest, size, room) if rest else ())]


class _Levels(dict[int, str]):
    """The baseline of each line in a row."""

    def __init__(self, first: float, step: float) -> None:
        self._first, self._step = first, step

    def __missing__(self, line: int) -> str:
        self[line] = f"{self._first + line * self._step:.2f}"
        return self[line]
