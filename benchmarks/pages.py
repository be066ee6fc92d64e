"""Counts the pages of all a turn's reports, against an earlier release's.

python -m benchmarks.pages PROGRAM [benchmark] [campaign] [systems]
"""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2  # type: ignore[import-untyped]

from benchmarks.big_game import big_world, write_orders
from benchmarks.release import Release
from legends.formats.rules_file import standard_rules
from legends.service.admin.new_game import new_game

TARGET = 0.55
TURNS = (8, 14)
FOUNDING = ("--players", 12, "--seed", 1)


def pages(game: Path, turn: int) -> int:
    files = (game / "reports" / f"turn-{turn:04}").glob("*.pdf")
    return sum(len(pypdfium2.PdfDocument(file.read_bytes())) for file in files)


def row(what: str, before: int, after: int) -> bool:
    print(f"| {what} | {before:,} | {after:,} | {after / before:.0%} |", flush=True)
    return after <= TARGET * before


def redrawn(what: str, ours: Release, game: str, turn: int) -> bool:
    """The very turn that the earlier release stored."""
    before = pages(ours.folder / game, turn)
    ours("report", game, "--turn", turn)
    return row(what, before, pages(ours.folder / game, turn))


def benchmark(old: Release, ours: Release) -> list[bool]:
    world = big_world(100)
    new_game(ours.folder / "source", world, standard_rules())
    write_orders(world, ours.folder / "orders")
    (ours.folder / "world.xml").write_bytes(ours("export", "source"))
    old("new", "big", "--world", "world.xml", "--seed", 1)
    old("run", "big", "--orders", "orders")
    return [redrawn("The benchmark turn", ours, "big", 1)]


def campaign(old: Release, ours: Release) -> list[bool]:
    old("new", "same", *FOUNDING)
    old("autoplay", "same", "--turns", max(TURNS))
    return [redrawn(f"A campaign's turn {turn}", ours, "same", turn) for turn in TURNS]


def systems(old: Release, ours: Release) -> list[bool]:
    """Each release's own campaign. These are different games, so no target is held."""
    for release, game in ((old, "old"), (ours, "new")):
        release("new", game, *FOUNDING)
        release("autoplay", game, "--turns", max(TURNS))
    for turn in TURNS:
        counts = (pages(ours.folder / game, turn) for game in ("old", "new"))
        row(f"Turn {turn} of each release's own campaign", *counts)
    return []


PARTS: dict[str, Callable[[Release, Release], list[bool]]] = {
    part.__name__: part for part in (benchmark, campaign, systems)
}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[2:]) <= PARTS.keys():
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        releases = Release(Path(sys.argv[1]), Path(scratch)), Release(None, Path(scratch))
        met = [each for name in sys.argv[2:] or PARTS for each in PARTS[name](*releases)]
    sys.exit(not all(met))
