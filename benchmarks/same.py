"""Shows that this checkout plays as an earlier release did.

    python -m benchmarks.same PROGRAM FOLDER

Both play the sample game and an autoplayed campaign. Every export and result XML must be the same,
sentences and all, but for additions. The earlier release's side is kept in FOLDER and used again.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.additions import Earlier
from benchmarks.release import ROOT, Release

PLAYERS, FACTIONS, TURNS, SEED = 12, 3, 20, 1066
GAMES = "sample", "campaign"
MOST_SHOWN = 20


def found(legends: Release, game: str) -> None:
    if game == "sample":
        legends("new", game, "--world", ROOT / "templates/sample-world.xml", "--seed", 1066)
    else:
        legends("new", game, "--players", PLAYERS, "--factions", FACTIONS, "--seed", SEED)


def play(legends: Release, game: str, autoplayed: Path | None = None) -> None:
    """The campaign's orders are those in the folder `autoplayed`, or else the release's own."""
    orders = ROOT / "orders" if game == "sample" else autoplayed
    if orders is None:
        legends("autoplay", game, "--turns", TURNS)
    else:
        for turn in sorted(orders.glob("turn-*")):
            legends("run", game, "--force", "--orders", turn)


def earlier_side(program: Path, folder: Path, game: str) -> Path:
    """A folder with the game as founded, its autoplay orders and its XML."""
    folder.mkdir(parents=True, exist_ok=True)
    version = Release(program, folder)("--version").decode().split()[-1]
    kept = folder / f"{version}-{game}"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            legends, side = Release(program, Path(scratch)), Path(scratch, "side")
            found(legends, game)
            shutil.copytree(legends.folder / game, side / "founded")
            play(legends, game)
            for name, data in legends.papers(game).items():
                (side / "xml" / name).parent.mkdir(parents=True, exist_ok=True)
                (side / "xml" / name).write_bytes(data)
            if game == "campaign":
                (legends.folder / game / "autoplay").rename(side / "autoplay")
            side.rename(kept)
    return kept


def this_side(earlier: Path, game: str, old_start: bool, old_orders: bool) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        legends = Release(None, Path(scratch))
        if old_start:
            shutil.copytree(earlier / "founded", legends.folder / game)
            shutil.rmtree(legends.folder / game / "reports")
            legends("report", game)
        else:
            found(legends, game)
        play(legends, game, earlier / "autoplay" if old_orders else None)
        return legends.papers(game)


def differences(old: dict[str, bytes], new: dict[str, bytes]) -> Iterator[str]:
    earlier = Earlier(old, sentences=True)
    for name in sorted(old.keys() | new.keys()):
        if name in old and name in new:
            yield from earlier.differences(name, new[name])
        else:
            yield f"{name}: only {'the earlier release' if name in old else 'this one'} gave it"


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare this checkout with an earlier release.")
    add = parser.add_argument
    add("program", type=Path, help="the earlier release's `legends` program")
    add("folder", type=Path, help="where the earlier release's side is kept")
    add("--only", choices=GAMES, help="play just this game")
    add("--old-start", action="store_true", help="go on from the game that the earlier one founded")
    add("--old-orders", action="store_true", help="run the orders that its autoplay wrote")
    asked = parser.parse_args()
    if not asked.program.is_file():
        parser.error(f"{asked.program} is no program. Give the path of a release's bin/legends.")
    is_same = True
    for game in [asked.only] if asked.only else GAMES:
        kept = earlier_side(asked.program, asked.folder.absolute(), game)
        xml = kept / "xml"
        old = {file.relative_to(xml).as_posix(): file.read_bytes() for file in xml.glob("*/*.xml")}
        new = this_side(kept, game, asked.old_start, asked.old_orders)
        changed = list(differences(old, new))
        identical = sum(new.get(name) == data for name, data in old.items())
        print(f"{game}: {len(old)} files, {identical} byte for byte; {len(changed)} differences")
        for line in changed[:MOST_SHOWN]:
            print(f"  {line}")
        is_same &= not changed
    sys.exit(0 if is_same else 1)


if __name__ == "__main__":
    main()
