"""The games that `benchmarks.turn` times. Each is set up once, and kept in a folder."""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from benchmarks.big_game import big_world, write_orders
from benchmarks.release import Release
from legends.formats.rules_file import standard_rules
from legends.formats.world.writer import write_world
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from legends.store import turns


def opened(shelf: Path, players: int, maker: Path | None, *, crowded: bool = False) -> Path:
    """A folder with `game`, as that release makes it, and the `orders` for its first turn."""

    def make(folder: Path) -> None:
        world = big_world(players, crowded=crowded)
        (folder / "world.xml").write_bytes(write_world(world, standard_rules()))
        Release(maker, folder)("new", "game", "--world", "world.xml", "--seed", world.seed)
        write_orders(world, folder / "orders")
        for file in (folder / "orders").iterdir() if crowded else ():  # no one marches off
            file.write_text(re.sub("MOVE.*\n", "", file.read_text()))

    return _kept(shelf / f"{'crowd' if crowded else 'older' if maker else 'new'}-{players}", make)


def aged(shelf: Path, start: Path, turn: int) -> Path:
    """The same game once that turn has been run. The turns up to it have no reports."""

    def make(folder: Path) -> None:
        shutil.copytree(start, folder, dirs_exist_ok=True)
        with (
            patch("legends.service.turns.running.is_published", return_value=True),
            patch("legends.service.turns.running.write_routine_archive"),
            patch("legends.service.folder.archive.write_routine_archive"),
            open_game(folder / "game") as game,
        ):
            while game.present().turn < turn:
                with suppress(_StoredError), patch(_PUBLISH, side_effect=_StoredError):
                    run_turn(game, orders=folder / "orders", turn=game.present().turn + 1)
                with game.writing("run") as db:
                    turns.mark_reported(db, game.turn().snapshot)
                write_orders(game.world(), folder / "orders", attacks=False)

    return _kept(shelf / f"{start.name.partition('-turn')[0]}-turn-{turn}", make)


def upgraded(start: Path, folder: Path) -> Path:
    """A copy of the game that this checkout has opened, so that no upgrade is timed."""
    game = shutil.copytree(start / "game", folder / "game")
    with open_game(game, backed_up=True):
        return game


class _StoredError(Exception):
    """Ends a run before its reports."""


_PUBLISH = "legends.service.turns.running.publish"


def _kept(folder: Path, make: Callable[[Path], None]) -> Path:
    if not folder.exists():
        part = folder.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        part.mkdir(parents=True)
        make(part)
        part.rename(folder)
    return folder
