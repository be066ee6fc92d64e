"""Runs a turn in a process of its own, so that it holds up no other game in this one."""

import gc
import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from legends.common.faults import ON_PAGE, LegendsError, UnfinishedError
from legends.common.progress import UNWATCHED, Watch
from legends.service.folder.files import privately
from legends.service.game import Game, open_game

T = TypeVar("T")

_ROOM = threading.Semaphore(4)  # a club's deadlines may all fall at once, and each takes memory
_DIED = "The process that ran the turn died, perhaps for want of memory. Nothing is lost."


def apart(game: Game, work: Callable[..., T], watch: Watch = UNWATCHED) -> T:
    """Gives `work(game, watch=watch)`. A game that is alone in its process is worked on there.

    `work` must be picklable, and the caller must hold neither the game's lock nor its reports'.
    """
    if not game.is_among_others:
        return work(game, watch=watch)
    # Spawned: a forked process would inherit every game's locks and database.
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe(duplex=False)
    process = spawning.Process(target=_work, args=(game.folder, work, ON_PAGE.get(), theirs))
    with _ROOM, ours:
        with theirs:
            process.start()
        try:
            while (told := ours.recv())[0] in ("stage", "step"):
                getattr(watch, told[0])(*told[1:])
        except EOFError:
            raise UnfinishedError(_DIED) from None
        finally:
            process.join()
    if told[0] == "raised":
        raise told[1]
    result: T = told[1]
    return result


class _Telling(Watch):
    def __init__(self, pipe: Any) -> None:
        self._pipe = pipe

    def stage(self, name: str, steps: int | None = None) -> None:
        self.tell("stage", name, steps)

    def step(self) -> None:
        self.tell("step")

    def tell(self, *news: object) -> None:
        with suppress(OSError):  # the turn is finished even if no one is left to hear of it
            self._pipe.send(news)


class _Copy:
    """Unpickles as that error, without the __init__ that would word it a second time."""

    def __init__(self, error: LegendsError) -> None:
        self._error = error

    def __reduce__(self) -> tuple[Any, ...]:
        error = self._error
        return _rebuilt, (type(error), error.args), vars(error)


def _rebuilt(kind: type[LegendsError], args: tuple[object, ...]) -> LegendsError:
    return kind.__new__(kind, *args)


def _work(folder: Path, work: Callable[..., object], on_page: bool, pipe: Any) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # those who play other games come first
    gc.set_threshold(1_000_000)
    ON_PAGE.set(on_page)
    parent = _Telling(pipe)
    try:
        with privately(folder), open_game(folder) as game:
            result = work(game, watch=parent)
    except LegendsError as error:
        parent.tell("raised", _Copy(error))
    except OSError as error:
        parent.tell("raised", error)
    except (KeyboardInterrupt, MemoryError):
        pass
    except Exception:
        parent.tell("raised", RuntimeError(traceback.format_exc()))
    else:
        parent.tell("gave", result)
    gc.freeze()
