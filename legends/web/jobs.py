"""Work done on threads: the GM's long jobs, which the page follows, and the sending of mail."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from legends.common.faults import ON_PAGE, LegendsError
from legends.common.progress import Watch
from legends.mail.inbox.fetching import fetch_any, fetch_first
from legends.service.delivery.sending import send_notices
from legends.service.folder.lock import BusyError
from legends.service.game import Game
from legends.service.mail_records import MailboxError
from legends.service.notices.channels import can_send
from legends.service.turns.apart import apart
from legends.service.turns.running import run_turn
from legends.service.turns.summary import describe_run

_BACKLOG = 100


class Job(Watch):
    def __init__(self, title: str) -> None:
        self.title, self.doing = title, "Starting"
        self.steps: int | None = None
        self.done = 0
        self.words: list[str] = []
        self.running, self.failed = True, False
        self.snapshot: int | None = None  # of the last turn, as the work ended
        self.printed = ""  # the note that it put in the reports
        self.scratch: TemporaryDirectory[str] | None = None  # removed with the job

    def stage(self, name: str, steps: int | None = None) -> None:
        self.doing, self.steps, self.done = name, steps, 0

    def step(self) -> None:
        self.done += 1

    def reports(self) -> dict[str, Path]:
        """The reports of a turn that was only tried."""
        if self.running or self.failed or not self.scratch:
            return {}
        files = sorted(Path(self.scratch.name).glob("*.pdf"), key=lambda f: (len(f.name), f.name))
        return {file.name: file for file in files}


class Jobs:
    def __init__(self, game: Game) -> None:
        self._last: Job | None = None
        self._game, self._lock = game, threading.Lock()

    @property
    def is_busy(self) -> bool:
        return bool(self._last and self._last.running)

    def current(self) -> Job | None:
        """The last, unless a turn has since been run or taken back in some other way."""
        job = self._last
        return job if job and (job.running or job.snapshot == self._game.turn().snapshot) else None

    def start(self, title: str, work: Callable[[Job], Iterator[str]]) -> None:
        with self._lock:
            self.clear()
            self._last = job = Job(title)
        threading.Thread(
            target=_carry_out, args=(self._game, job, work), name="job", daemon=True
        ).start()

    def clear(self) -> None:
        if self._last and self._last.running:
            raise BusyError(f"{self._last.title} is still under way. Wait for it to end.")
        if self._last and self._last.scratch:
            self._last.scratch.cleanup()
        self._last = None


def trying(game: Game, turn: int, note: str, job: Job) -> Iterator[str]:
    job.scratch = TemporaryDirectory(prefix="legends-dry-run-")
    scratch = Path(job.scratch.name)
    with _on_page():
        ran = apart(game, partial(run_turn, turn=turn, force=True, scratch=scratch, note=note), job)
    yield from describe_run(ran)


def running(
    game: Game, turn: int, note: str, job: Job, *, force: bool, unfetched: bool
) -> Iterator[str]:
    """Orders may wait in the mailbox, so one that cannot be read stops all but `unfetched`."""
    job.stage("Fetching mail")
    try:
        fetch_first(game, datetime.now(UTC), job.words.append)
    except MailboxError as error:
        if not unfetched:
            cure = 'Mend that, or tick "Run without the mail that cannot be fetched".'
            raise LegendsError(f"{error}\nThe turn was not run. {cure}") from None
        yield str(error)
    with _on_page():
        ran = apart(game, partial(run_turn, turn=turn, force=force, note=note), job)
    job.printed = note if ran.did == "ran" else ""
    yield from describe_run(ran)
    yield from _sending(game, False, job)


def posting(game: Game, job: Job) -> Iterator[str]:
    job.stage("Fetching mail")
    fetch_any(game, datetime.now(UTC), job.words.append)
    if not job.words:
        yield "There is no new mail."
    yield from _sending(game, True, job)


def _sending(game: Game, again: bool, job: Job) -> Iterator[str]:
    if can_send(game):
        job.stage("Sending mail")
        sent = send_notices(game, datetime.now(UTC), again)
        yield from [*sent.lines(), *sent.put_off] or ["There is no mail to send."]


@contextmanager
def _on_page() -> Iterator[None]:
    """Not for the whole job, since what answers a mail is read in a mail."""
    token = ON_PAGE.set(True)
    try:
        yield
    finally:
        ON_PAGE.reset(token)


def _carry_out(game: Game, job: Job, work: Callable[[Job], Iterator[str]]) -> None:
    try:
        for line in work(job):
            job.words.append(line)
    except (LegendsError, OSError) as error:
        job.failed = True
        job.words += str(error).splitlines()
    except Exception:  # the page must not wait for ever
        logging.getLogger(__name__).exception("%s failed.", job.title)
        job.failed = True
        job.words.append("Legends has met a fault of its own. The server's output tells of it.")
    finally:
        with suppress(Exception):  # then no page can be shown either
            job.snapshot = game.turn().snapshot
        job.running = False


class BackgroundMail:
    """Sends the notices that a request has queued, once the request is answered."""

    def __init__(self, game: Game) -> None:
        self._game, self._worker = game, ThreadPoolExecutor(1, "mail")
        self._room = threading.Semaphore(_BACKLOG)

    def send_soon(self, first: Callable[[], bool] = lambda: True) -> None:
        """`first` says whether there is anything to send. What cannot go stays queued."""
        if can_send(self._game) and self._room.acquire(blocking=False):
            self._worker.submit(self._round, first)

    def wait(self) -> None:
        """Until the rounds that were called for are done."""
        self._worker.submit(lambda: None).result()

    def _round(self, first: Callable[[], bool]) -> None:
        game = self._game
        try:
            if first():
                send_notices(game, datetime.now(UTC))
        except LegendsError as error:
            logging.getLogger(__name__).warning("%s", error)
        except Exception:  # no one else would hear of it
            logging.getLogger(__name__).exception("Sending failed.")
        finally:
            game.rest()
            self._room.release()
