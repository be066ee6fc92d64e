"""What the commands share: the GAME argument, and how they speak."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.common import limits
from legends.common.faults import LegendsError
from legends.common.progress import UNWATCHED, Watch
from legends.service.folder.files import DATABASE, privately

if TYPE_CHECKING:
    from legends.service.game import Game

# Whether a path can be read is left to whoever reads it, who can say more.
PATH = click.Path(path_type=Path, readable=False)
TURN = click.IntRange(0, limits.COUNT)
PLAYER = click.IntRange(1, limits.ID)
PORT = click.IntRange(0, 65_535)

game_argument = click.argument("folder", metavar="GAME", type=PATH)


@contextmanager
def opened(folder: Path) -> Iterator["Game"]:
    """The game. If it has to be waited for, a person at the terminal is told who holds it."""
    from legends.service.game import open_game

    _copy_afterwards(folder)
    with (
        privately(folder) if (folder / DATABASE).is_file() else nullcontext(),
        open_game(folder, warn if sys.stderr.isatty() else None) as game,
    ):
        yield game


def _copy_afterwards(folder: Path) -> None:
    """What a command changes goes off the machine as it ends, when it holds no lock."""
    from legends.service.folder.copy_sources import Source

    def copy() -> None:
        if source.stamp() != before:
            from legends.service.admin.copies import copy_away

            try:
                with privately(folder):
                    copy_away(folder)
            except LegendsError as error:
                warn(f"Warning: {error}")

    context = click.get_current_context(silent=True)
    # The first two see to it themselves, and a mail server's user may not reach the place.
    if context and context.info_name not in ("tick", "serve", "take"):
        before = (source := Source(folder)).stamp()
        context.call_on_close(copy)


def hide_output() -> None:
    """Before secrets are printed: a file that the shell made for them becomes private."""
    with suppress(OSError):
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode) and os.name == "posix":
            os.fchmod(sys.stdout.fileno(), 0o600)


def is_logged() -> bool:
    """Whether what is printed goes to systemd's journal."""
    with suppress(OSError):
        output = os.fstat(sys.stdout.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


def say(*lines: str) -> None:
    """Tells of work that is done. It stays done, and the exit status 0, if no one can be told."""
    with suppress(OSError):
        for line in lines:
            click.echo(line)


def warn(*lines: str) -> None:
    with suppress(OSError):
        for line in lines:
            click.echo(line, err=True)


@contextmanager
def progress() -> Iterator[Watch]:
    """A progress bar on a terminal, and silence under cron."""
    if not sys.stderr.isatty():
        yield UNWATCHED
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:

        class Bar(Watch):
            def stage(self, name: str, steps: int | None = None) -> None:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(name, total=steps)

            def step(self) -> None:
                bar.advance(bar.task_ids[0])

        yield Bar()
