"""Finds and reads the order files that a GM hands in."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import Fault, InputError
from legends.common.files import read_text
from legends.common.prose import clean
from legends.language.scanner import read_order_file
from legends.language.sections import OrderFile, OrderSection, needless_warnings
from legends.service.club.redaction import screen_section
from legends.service.game import Game
from legends.service.orders.club_lines import CLUB_WORDS

_CLUTTER = re.compile(
    r"\..*|~\$.*|.*~|#.*#|.*\.(bak|orig|sw[op]|tmp)|thumbs\.db|desktop\.ini|__macosx",
    re.IGNORECASE | re.DOTALL,
)


class Batch(NamedTuple):
    files: list[OrderFile]
    skipped: list[Path]  # hidden files and editors' backups

    @property
    def sections(self) -> Iterator[tuple[OrderFile, OrderSection]]:
        return ((file, each) for file in self.files for each in file.sections if each.is_orders)

    @property
    def asks_the_club(self) -> bool:
        return any(asks_the_club(section) for file in self.files for section in file.sections)

    @property
    def warnings(self) -> list[str]:
        ignored = "RESEND, PASSWORD, ADDRESS and NOTIFY work only by mail. Use `legends player`."
        forgot = "FORGOT works only by mail. Use `legends player password` instead."
        return [
            *(str(warning) for file in self.files for warning in file.warnings),
            *(
                str(Fault(file.name, request.line, forgot if request.word == "FORGOT" else ignored))
                for file in self.files
                for section in file.sections
                for request in section.requests
                if request.word not in CLUB_WORDS
            ),
        ]


def asks_the_club(section: OrderSection) -> bool:
    return bool(section.blocks) or any(each.word in CLUB_WORDS for each in section.requests)


def read_batch(game: Game, paths: Iterable[Path]) -> Batch:
    """Reads files, and folders with all below them. Refuses them all if any is faulty."""
    batch, seen = Batch([], []), set[Path]()
    faults: list[Fault] = []
    for path in paths:
        for found in _walk(path, seen, batch.skipped, faults, named=True):
            try:
                text = read_text(found, limits.ORDER_FILE_BYTES, "an order file")
                file = read_order_file(text, clean(str(found)))
            except InputError as error:
                faults += error.faults
            else:
                batch.files.append(file)
    faults += [*misfits(game, batch.files), *_repeats(batch)]
    if faults:
        raise InputError(faults)
    for file in batch.files:
        for section in file.sections:
            file.text = screen_section(game, section, file.text, quick=True)
            if section.commented:
                needless = needless_warnings(section, game.result(section.player).world)
                file.warnings = [each for each in file.warnings if each not in needless]
    return batch


def misfits(game: Game, files: Iterable[OrderFile]) -> list[Fault]:
    """Why those files cannot be taken for the coming turn."""
    present, players = game.present(), game.players()
    return [f for file in files for f in file.mismatches(present.name, present.turn + 1, players)]


def _walk(
    path: Path, seen: set[Path], skipped: list[Path], faults: list[Fault], named: bool = False
) -> Iterator[Path]:
    if _CLUTTER.fullmatch(path.name) and not (named and (path.is_dir() or not path.exists())):
        skipped.append(path)
    elif not path.exists():
        yield path  # to be refused when it is read
    elif (real := path.resolve()) not in seen:
        seen.add(real)
        if path.is_dir():
            try:
                inside = sorted(path.iterdir())
            except OSError as error:
                faults.append(Fault(str(path), None, f"it cannot be read ({error.strerror})."))
                return
            for each in inside:
                yield from _walk(each, seen, skipped, faults)
        elif named or path.is_file():
            yield path
        else:  # reading a pipe would wait for ever
            faults.append(Fault(str(path), None, "this is no ordinary file. Move it away."))


def _repeats(batch: Batch) -> Iterator[Fault]:
    first: dict[int, OrderFile] = {}
    for file, section in batch.sections:
        if (other := first.setdefault(section.player, file)) is not file:
            message = f"player {section.player} also has orders in {other.name}."
            yield Fault(file.name, section.line, f"{message} Keep one, or join the two.")
