"""The GM's long work, done one piece at a time on a thread, while the page follows it."""

import logging
import threading
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from legends.common.faults import LegendsError
from legends.mail.inbox.fetching import fetch, has_mailbox
from legends.mail.outbox.carriers import Smtp
from legends.mail.outbox.sending import send
from legends.service.game import Game
from legends.service.gm.accounts import account_of_run
from legends.service.lock import BusyError
from legends.service.turns.running import run_turn
from legends.service.watch import Watch


class Job(Watch):
    def __init__(self, title: str) -> None:
        self.title, self.doing = title, "Starting"
        self.steps: int | None = None
        self.done = 0
        self.words: list[str] = []
        self.running, self.failed = True, False
        self.scratch: TemporaryDirectory[str] | None = None  # removed with the job

    def stage(self, name: str, steps: int | None = None) -> None:
        self.doing, self.steps, self.done = name, steps, 0

    def step(self) -> None:
        self.done += 1

    def papers(self) -> dict[str, Path]:
        """The reports of a turn that was only tried."""
        if self.running or self.failed or not self.scratch:
            return {}
        files = sorted(Path(self.scratch.name).glob("*.pdf"), key=lambda f: (len(f.name), f.name))
        return {file.name: file for file in files}


class Jobs:
    def __init__(self) -> None:
        self.last: Job | None = None
        self._lock = threading.Lock()

    def start(self, title: str, work: Callable[[Job], Iterator[str]]) -> None:
        with self._lock:
            self.clear()
            self.last = job = Job(title)
        threading.Thread(target=_carry_out, args=(job, work), name="job", daemon=True).start()

    def clear(self) -> None:
        if self.last and self.last.running:
            raise BusyError(f"{self.last.title} is still under way. Wait for it to end.")
        if self.last and self.last.scratch:
            self.last.scratch.cleanup()
        self.last = None


def trying(game: Game, turn: int, note: str, job: Job) -> Iterator[str]:
    job.scratch = TemporaryDirectory(prefix="legends-dry-run-")
    scratch = Path(job.scratch.name)
    ran = run_turn(game, turn=turn, force=True, scratch=scratch, note=note, watch=job)
    yield from account_of_run(ran)


def running(game: Game, turn: int, note: str, force: bool, job: Job) -> Iterator[str]:
    """Orders may be waiting in the mailbox, so a mailbox that cannot be read stops the turn."""
    yield from _fetching(game, job)
    yield from account_of_run(run_turn(game, turn=turn, force=force, note=note, watch=job))
    yield from _sending(game, False, job)


def posting(game: Game, job: Job) -> Iterator[str]:
    yield from _fetching(game, job)
    yield from _sending(game, True, job)


def _fetching(game: Game, job: Job) -> Iterator[str]:
    if has_mailbox(game):
        job.stage("Fetching mail")
        if not fetch(game, datetime.now(UTC), job.words.append):
            yield "There is no new mail."


def _sending(game: Game, again: bool, job: Job) -> Iterator[str]:
    if game.settings.mail.smtp:
        job.stage("Sending mail")
        sent = send(game, Smtp(game.settings.mail, game.folder), datetime.now(UTC), again)
        yield from [*sent.lines(), *sent.put_off] or ["There is no mail to send."]


def _carry_out(job: Job, work: Callable[[Job], Iterator[str]]) -> None:
    try:
        for line in work(job):
            job.words.append(line)
    except (LegendsError, OSError) as error:
        job.failed = True
        job.words += str(error).replace("with --force", 'by ticking "Run even if"').splitlines()
    except Exception:  # the page must not wait for ever
        logging.getLogger(__name__).exception("%s failed.", job.title)
        job.failed = True
        job.words.append("Legends has met a fault of its own. The server's output tells of it.")
    finally:
        job.running = False
