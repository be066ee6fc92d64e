"""Runs the scheduler with the mailbox that is set, for a game or for a folder of games."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import listing
from legends.mail.inbox.fetching import fetch_any
from legends.mail.inbox.mailboxes import open_mailbox
from legends.mail.inbox.sorting import games_with_mail
from legends.mail.inbox.sources import has_mailbox, has_pipe
from legends.mail.outbox.carriers import Smtp
from legends.service.folder.games_folder import GamesFolder
from legends.service.folder.lock import BusyError, Lock
from legends.service.game import Game, among_others, speaker_for_mailbox
from legends.service.scheduler import tick as ticking
from legends.service.scheduler.idle_games import is_idle, note_idle, state_of
from legends.service.scheduler.tick import NOTHING_SET, Say

_AT_ONCE = 6  # each may hold two connections to the mailbox, and Gmail allows fifteen


def tick(game: Game, now: datetime, say: Say) -> None:
    """With no mailbox, mail is piped to `mail take`. With no server, it waits for `mail send`."""
    mail = game.settings.mail
    has_mail = has_mailbox(game) or has_pipe(game)
    fetching = partial(fetch_any, game, now, say) if has_mail else None
    if mail.smtp:
        Smtp(mail, game.folder)  # refuses settings that cannot send, before any turn is run
    ticking.tick(game, now, say, fetching)


class FolderTicker:
    """Ticks games side by side, so that one that is slow or faulty stops no other.

    Each line that it says begins with its game's name. A lasting trouble is told once.
    """

    def __init__(
        self,
        folder: GamesFolder,
        say: Say,
        warn: Say,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._folder, self._say, self._warn, self._clock = folder, say, warn, clock
        self._threads = ThreadPoolExecutor(_AT_ONCE, "tick")
        self._ticks: dict[str, Future[None]] = {}
        self._troubles: dict[str, str] = {}  # by game, as of its last tick

    def start(self) -> None:
        """Begins a tick of each game where something may be due, unless one is under way."""
        self._folder.settings()  # a fault in them is told once, and not for each game
        games, now = self._folder.games(), self._clock()
        active = {name for name, path in games.items() if not is_idle(self._folder, path, now)}
        self._begin(active, games)  # first, since the mailbox may be slow to answer
        self._begin(self._with_mail() - active, games)

    def tick(self) -> None:
        """Starts, and waits for the end. Raises UnfinishedError if any game had trouble."""
        try:
            self.start()
            wait(self._ticks.values())
        finally:
            for each in self._ticks.values():  # after Ctrl-C
                each.cancel()
        if names := sorted(self._troubles.keys() & self._folder.games().keys()):
            raise UnfinishedError(
                f"The tick is unfinished in {listing(names)}, and in no other game."
            )

    def _begin(self, names: set[str], games: dict[str, Path]) -> None:
        for name in sorted(names & games.keys()):
            if name not in self._ticks or self._ticks[name].done():
                self._ticks[name] = self._threads.submit(self._tick_and_tell, games[name])

    def _with_mail(self) -> set[str]:
        mail = self._folder.settings().mail
        if not (mail.imap or mail.maildir):
            return set()
        with suppress(LegendsError, OSError), open_mailbox(mail, self._folder.path) as deliveries:
            return games_with_mail(self._folder, deliveries)
        speaker = speaker_for_mailbox(self._folder)  # it meets the trouble too, and tells of it
        return {speaker} if speaker else set()

    def _tick_and_tell(self, path: Path) -> None:
        name, trouble = path.name, ""
        try:
            with closing(among_others(path)) as game:
                self._tick(game)
        except (LegendsError, OSError) as error:
            trouble = str(error)
        except Exception:
            logging.getLogger(__name__).exception("%s: the tick failed.", name)
            trouble = "Legends has met a fault of its own."
        if trouble != self._troubles.pop(name, "") and trouble:
            self._warn("\n".join(f"{name}: {line}" for line in trouble.splitlines()))
        if trouble:
            self._troubles[name] = trouble

    def _tick(self, game: Game) -> None:
        folder, mail = self._folder, game.settings.mail

        def say(line: str) -> None:
            if line != NOTHING_SET:  # a club may well have a game that is run by hand
                self._say(f"{game.folder.name}: {line}")

        game.tick_lock = Lock(game.folder / "tick.lock", lambda: 0)
        with ExitStack() as locked:
            try:
                locked.enter_context(game.tick_lock("tick"))
            except BusyError:
                return  # an earlier tick is still at work there
            for _ in range(2):  # a game rests only after a tick that has changed nothing
                state, now = state_of(folder, game.folder), self._clock()
                tick(game, now, say)
                if (mail.imap or mail.maildir) and not game.shared_mail:
                    return  # its own mailbox must be looked at every time
                if state == state_of(folder, game.folder):
                    note_idle(folder, game, state, now)
                    return
