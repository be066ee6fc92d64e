"""An open game: its folder, settings, database and lock, and what it holds now."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

from sqlalchemy import Connection

from legends.common.faults import LegendsError
from legends.engine.events import Events
from legends.engine.record import Result, TurnRecord
from legends.engine.view import Views
from legends.service import lock
from legends.service.archive import write_routine_archive
from legends.service.folder import BACKUPS, DATABASE, SETTINGS, reports_folder
from legends.service.settings import Settings, load_settings
from legends.store import schema, snapshots, turns
from legends.store.database import Database
from legends.store.snapshots import Snapshot
from legends.store.turns import StoredTurn
from legends.world.rules.rule_set import Rules
from legends.world.world import Player, World


class Game:
    """Get one from `open_game`. Locks and transactions nest, and share the one connection."""

    def __init__(self, folder: Path, on_wait: Callable[[str], None] = lambda words: None) -> None:
        self.folder = folder
        self.database = Database(folder / DATABASE)
        self._on_wait = on_wait
        self._locked = False
        self._views: dict[int, Views] = {}  # by snapshot

    def close(self) -> None:
        self.database.close()

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.folder / SETTINGS)

    @contextmanager
    def lock(self, purpose: str) -> Iterator[None]:
        """Keeps other writers out. `purpose` is the command, which they are told of."""
        if self._locked:
            yield
            return
        with lock.hold(self.folder, purpose, lambda: self.settings.wait_seconds, self._on_wait):
            self._locked = True
            try:
                yield
            finally:
                self._locked = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All that is read within is of one instant. It needs no lock; do not write within it."""
        with self.database.transaction(writing=False) as db:
            yield db

    @contextmanager
    def writing(self, purpose: str) -> Iterator[Connection]:
        """The lock, and a transaction that is committed whole or not at all."""
        try:
            with self.lock(purpose), self.database.transaction(writing=True) as db:
                yield db
        except BaseException:
            self._views.clear()  # a snapshot that was rolled back gives up its id
            raise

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
        raise LegendsError(f"There is no player {number}. `legends status` lists the players.")

    def turn(self, number: int | None = None) -> StoredTurn:
        """That turn as it stands, or else the last."""
        with self.reading() as db:
            standing = turns.standing_turns(db)
        first, last = standing[0].turn, standing[-1].turn
        if number is not None and not first <= number <= last:
            span = f"turns {first} to {last}" if first < last else f"only turn {last}"
            raise LegendsError(f"There is no turn {number}: the game holds {span}.")
        return standing[-1 if number is None else number - first]

    def record(self, number: int | None = None) -> TurnRecord:
        with self.reading() as db:
            return turns.load_record(db, self.turn(number).snapshot)

    def present_record(self) -> TurnRecord:
        """The world with any edits since the last turn, as if nothing had happened in it."""
        with self.reading() as db:
            header = turns.load_header(db, self.turn().snapshot)
            return TurnRecord(self.world(), self.rules(), Events(), header)

    def result(self, player: int) -> Result:
        """What the player's last report held; for one who has joined since, what they see now."""
        with self.reading() as db:
            last = self.turn().snapshot
            if player not in snapshots.load_players(db, last):
                return self.views().result(player)
            return self._cached_views(last, self.record).result(player)

    def views(self) -> Views:
        """Each player's sight of the present world."""
        with self.reading():
            present = self.present()
            load = self.record if present.cause in ("start", "turn") else self.present_record
            return self._cached_views(present.id, load)

    def is_paused(self) -> bool:
        """After an undo, `tick` runs no turn until the GM has."""
        with self.reading() as db:
            return snapshots.was_undone_since_last_run(db)

    def is_closed_to_mail(self, turn: int) -> bool:
        """Whether players have seen an outcome of that turn, though it may have been undone."""
        with self.reading() as db:
            return turns.times_run(db, turn) > 0

    def reports_folder(self, turn: int) -> Path:
        return reports_folder(self.folder, turn)

    def _cached_views(self, snapshot: int, load: Callable[[], TurnRecord]) -> Views:
        if snapshot not in self._views:
            self._views = {snapshot: Views(load())}
        return self._views[snapshot]


@contextmanager
def open_game(
    folder: Path, on_wait: Callable[[str], None] = lambda words: None, backed_up: bool = False
) -> Iterator[Game]:
    """Upgrades an older game, after a backup unless it is `backed_up` already.

    `on_wait` is told who holds the game, whenever this process must wait for it.
    """
    if not (folder / DATABASE).is_file():
        cure = "Check the name, or start a game there with `legends new`."
        if (folder / BACKUPS).is_dir():
            cure = f"Give the newest file in {folder / BACKUPS} to `legends restore`."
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


def _is_behind(game: Game) -> bool:
    age = schema.age_of(game.database)
    if age == "newer":
        raise LegendsError(
            "This game was saved by a newer version of Legends, and has not been touched. "
            "Upgrade Legends to open it."
        )
    return age == "older"
