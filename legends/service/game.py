"""An open game: its folder, settings, database and locks, and what it holds now."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import Connection

from legends.common.faults import LegendsError, worded
from legends.engine.club import Club
from legends.engine.events import Events
from legends.engine.record import Result, TurnRecord
from legends.engine.view import Views
from legends.records import Snapshot, StoredTurn
from legends.service.folder.archive import backed_up_after, write_routine_archive
from legends.service.folder.files import BACKUPS, DATABASE, privately, reports_folder
from legends.service.folder.games_folder import GamesFolder
from legends.service.folder.lock import Lock
from legends.service.folder.settings import Settings
from legends.service.folder.sharing import mail_sharer, settings_of
from legends.store import accounts, reissues, schema, snapshots, turns
from legends.store.club.handover import for_holders
from legends.store.database import Database
from legends.world.rules.rule_set import Rules
from legends.world.world import Player, World

_VIEWS_KEPT = 4  # enough for the last turn, an edit since, and a backlog of reports
_UMASK = threading.Lock()  # it is the whole process's

# The position and tenure of whoever a door has signed in, while it works for them.
ASKER: ContextVar[tuple[int, int] | None] = ContextVar("asker", default=None)


class Game:
    """Get one from `open_game`. Threads may share it. Within a thread, locks and transactions nest.

    `lock` keeps other writers out. Slow work that need not has a lock of its own. To rule out a
    deadlock, take them in the order that `__init__` lists them, and all before a transaction.
    """

    def __init__(self, folder: Path, on_wait: Callable[[str], None] | None = None) -> None:
        def lock(name: str) -> Lock:
            return Lock(folder / f"{name}.lock", lambda: self.settings.wait_seconds, on_wait)

        self.folder = folder
        self.is_among_others = False  # in this process: see `turns/apart.py`
        self.database = Database(folder / DATABASE)
        self.tick_lock = lock("tick")
        self.inbox_lock = lock("inbox")
        self.outbox_lock = lock("outbox")
        self.lock = lock("game")
        self.reports_lock = lock("reports")
        self._views: dict[tuple[int, int], Views] = {}
        self._views_lock = threading.Lock()  # never held while the database is read

    def close(self) -> None:
        self.database.close()

    def rest(self) -> None:
        """Lets this thread's hold on the database go, so that a server's idle games hold none."""
        self.database.release()

    @cached_property
    def settings(self) -> Settings:
        return settings_of(self.folder)

    @cached_property
    def shared_mail(self) -> GamesFolder | None:
        """The folder of games whose mailbox it shares, if any."""
        return mail_sharer(self.folder)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All that is read within is of one instant. It needs no lock; do not write within it."""
        with self.database.transaction(writing=False) as db:
            yield db

    @contextmanager
    def writing(self, purpose: str) -> Iterator[Connection]:
        """The lock, and a transaction that is committed whole or not at all."""
        with self.lock(purpose), backed_up_after(self.database, lambda: self.settings.keep_backups):
            try:
                with self.database.transaction(writing=True) as db:
                    # The position may have changed hands while this waited for the lock.
                    if (asker := ASKER.get()) and accounts.tenure(db, asker[0]) != asker[1]:
                        raise LegendsError("The position has changed hands. Nothing is stored.")
                    yield db
            except BaseException:
                with self._views_lock:
                    self._views.clear()  # a snapshot that was rolled back gives up its id
                raise

    @contextmanager
    def atomically(self, purpose: str) -> Iterator[None]:
        """For a door: all that it asks of the service within is stored whole or not at all."""
        with self.writing(purpose):
            yield

    @contextmanager
    def at_one_instant(self) -> Iterator[None]:
        """For a door: all that it asks of the service within sees the same state of the game."""
        with self.reading():
            yield

    def present(self) -> Snapshot:
        """The game's name, last turn and winners, among other things."""
        with self.reading() as db:
            return snapshots.present(db)

    def world(self) -> World:
        with self.reading() as db:
            return snapshots.load_world(db, self.present().id)

    def rules(self) -> Rules:
        with self.reading() as db:
            return snapshots.load_rules(db, self.present().id)

    def players(self) -> dict[int, Player]:
        with self.reading() as db:
            return snapshots.load_players(db, self.present().id)

    def player(self, number: int) -> Player:
        if player := self.players().get(number):
            return player
        cure = worded("`legends status`", page="The week's page")
        raise LegendsError(f"There is no player {number}. {cure} lists the players.")

    def players_out(self) -> set[int]:
        """Those who own nothing. No one waits for them."""
        return self.world().players_out()

    def tenure(self, player: int) -> int:
        """Counts up each time that the position changes hands."""
        with self.reading() as db:
            return accounts.tenure(db, player)

    def winners(self) -> list[str]:
        """By name. Empty while the game goes on."""
        sides = self.present().winners
        return list(map(self.world().side_name, sides)) if sides else []

    def turns(self) -> list[StoredTurn]:
        """From the opening on, without those that were taken back."""
        with self.reading() as db:
            return turns.standing_turns(db)

    def turn(self, number: int | None = None) -> StoredTurn:
        """That turn as it stands, or else the last."""
        standing = self.turns()
        first, last = standing[0].turn, standing[-1].turn
        if number is not None and not first <= number <= last:
            span = f"turns {first} to {last}" if first < last else f"only turn {last}"
            raise LegendsError(f"There is no turn {number}: the game holds {span}.")
        return standing[-1 if number is None else number - first]

    def first_turn(self) -> int:
        return self.turns()[0].turn

    def record(self, number: int | None = None) -> TurnRecord:
        """Without what earlier holders of positions wrote or were sent."""
        with self.reading() as db:
            record = turns.load_record(db, snapshot := self.turn(number).snapshot)
            return replace(record, club=for_holders(db, record.club, snapshot))

    def present_record(self) -> TurnRecord:
        """The world with any edits since the last turn, as if nothing had happened in it."""
        with self.reading() as db:
            last = self.turn().snapshot
            header, club = turns.load_header(db, last), for_holders(db, Club(), last)
            return TurnRecord(self.world(), self.rules(), Events(), header, club=club)

    def reissued_record(self, snapshot: int) -> TurnRecord:
        """The last turn's news with a later world: see `store/reissues.py`."""
        with self.reading() as db:
            world, rules = snapshots.load_world(db, snapshot), snapshots.load_rules(db, snapshot)
            return replace(self.record(), world=world, rules=rules)

    def result(self, player: int, turn: int | None = None) -> Result:
        """What the player's report of that turn held, or else of the last.

        One who has joined since the last turn has a report of the present world.
        """
        with self.reading() as db:
            stored = self.turn(turn)
            if stored == self.turn() and (later := reissues.reissued(db).get(player)):
                return self._result(player, -later, lambda: self.reissued_record(later))
            if player in snapshots.load_players(db, stored.snapshot):
                return self._result(player, stored.snapshot, lambda: self.record(turn))
            if stored != self.turn():
                raise LegendsError(f"There was no player {player} in turn {turn}.")
            return self.present_result(player)

    def present_result(self, player: int) -> Result:
        """The player's sight of the world with any edits. It may hold what they were never told."""
        with self.reading():
            present = self.present()
            load = self.record if present.cause in ("start", "turn") else self.present_record
            return self._result(self.player(player).id, present.id, load)

    def is_paused(self) -> bool:
        """After an undo, `tick` runs no turn until the GM has."""
        with self.reading() as db:
            return snapshots.was_undone_since_last_run(db) and not self.is_practice()

    def is_closed_to_mail(self, turn: int) -> bool:
        """Whether players have seen an outcome of that turn, though it may have been undone."""
        with self.reading() as db:
            was_run = turns.times_run(db, turn) > 0
            return was_run and (turn <= self.present().turn or not self.is_practice())

    def is_practice(self) -> bool:
        """One player with lessons, who runs each turn, and may take it back and try again."""
        with self.reading():
            return len(self.players()) == 1 and any(each.lesson for each in self.world().events)

    def reports_folder(self, turn: int) -> Path:
        return reports_folder(self.folder, turn)

    def _result(self, player: int, snapshot: int, load: Callable[[], TurnRecord]) -> Result:
        """`snapshot` is negative for a reissue."""
        key = snapshot, self.present().id  # a change of hands changes old results too
        views = self._views.get(key) or Views(load())
        with self._views_lock:
            views = self._views.pop(key, views)
            self._views = dict([*self._views.items(), (key, views)][-_VIEWS_KEPT:])
            return views.result(player)


@contextmanager
def open_game(
    folder: Path, on_wait: Callable[[str], None] | None = None, backed_up: bool = False
) -> Iterator[Game]:
    """Upgrades an older game, after a backup unless it is `backed_up` already.

    `on_wait` is told who holds the game, whenever this process must wait for it.
    """
    if not (folder / DATABASE).is_file():
        cure = "Check the name, or start a game there with `legends new`."
        if (folder / BACKUPS).is_dir():
            cure = f"Give the newest file in {folder / BACKUPS} to `legends restore`."
        elif (several := GamesFolder.at(folder)) and (games := several.games()):
            cure = f"It is a folder of games, so name one, such as {min(games.values())}."
        raise LegendsError(f"{folder} is no game: it has no {DATABASE}. {cure}")
    with closing(Game(folder, on_wait)) as game:
        if _is_behind(game):
            with game.lock("(upgrading the game)"):
                if _is_behind(game):  # another process may have seen to it meanwhile
                    occasion = f"upgrade-from-{schema.revision_of(game.database)}"
                    keep = 0 if backed_up else game.settings.keep_backups
                    write_routine_archive(game.database, occasion, keep)
                    schema.upgrade(game.database)
        yield game


def among_others(folder: Path) -> Game:
    """Opens a game in a process that works on several. Faulty settings are raised at once."""
    with _UMASK, privately(folder):
        pass
    with open_game(folder):
        game = Game(folder)
    game.is_among_others, game.settings = True, settings_of(folder)
    return game


def speaker_for_mailbox(folder: GamesFolder) -> str | None:
    """The name of the one game that tells the GM when the shared mailbox is down."""
    for name, path in folder.games().items():
        with suppress(LegendsError, OSError), open_game(path) as game:
            if game.shared_mail:
                return name
    return None


def _is_behind(game: Game) -> bool:
    age = schema.age_of(game.database)
    if age == "newer":
        raise LegendsError(
            "This game was saved by a newer version of Legends, and has not been touched. "
            "Upgrade Legends to open it."
        )
    return age == "older"
