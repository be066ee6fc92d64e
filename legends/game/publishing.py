"""Writes reports from what is stored: never from the engine, the settings or the clock."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from legends.common.faults import LegendsError, UnfinishedError
from legends.engine.record import TurnRecord
from legends.game.game import Game
from legends.game.watch import UNWATCHED, Watch
from legends.store import snapshots, turns
from legends.store.turns import StoredTurn

_ENDINGS = (".pdf", ".xml", "-orders.txt")


def publish(game: Game, turn: int | None = None, watch: Watch = UNWATCHED) -> None:
    """Writes every report of that turn, or else of the last. A failure can be resumed."""
    with game.lock("report"):
        stored = game.turn(turn)
        try:
            write_turn(game, stored, watch)
        except (OSError, LegendsError) as error:
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            raise UnfinishedError(
                f"Turn {stored.turn} is stored, but its reports are not finished: {cause}.\n"
                f"Mend that, then finish them with `legends run GAME --turn {stored.turn}`."
            ) from None


def write_turn(game: Game, stored: StoredTurn, watch: Watch) -> None:
    watch.stage("Reading back")
    record, folder = game.record(stored.turn), game.reports_folder(stored.turn)
    if not stored.reported:
        _clear(folder)
    draw(record, folder, watch)
    if stored.turn == game.present().turn:
        publish_newcomers(game, game.players().keys() - record.world.players.keys())
    if not stored.reported:
        with game.writing("report") as db:
            turns.mark_reported(db, stored.snapshot)


def draw(record: TurnRecord, folder: Path, watch: Watch) -> None:
    from legends.reports.write import write_reports  # slow to import

    watch.stage("Writing reports", len(record.world.players) + 1)
    write_reports(record, folder, progress=watch.step)


def publish_newcomers(game: Game, players: Iterable[int]) -> None:
    """Those who joined after the last turn get a report of the world as they now see it."""
    if players := sorted(players):
        _draw_some(game, game.present_record(), players)


def publish_player(game: Game, player: int, turn: int | None = None) -> TurnRecord:
    """Writes one player's files, and gives the record that they were drawn from."""
    with game.lock("report"):
        record = game.record(turn)
        if player not in record.world.players:
            if record.world.turn != game.present().turn or player not in game.players():
                raise LegendsError(f"There was no player {player} in turn {record.world.turn}.")
            record = game.present_record()
        _draw_some(game, record, [player])
        return record


def report_files(game: Game, player: int, turn: int | None = None) -> list[Path]:
    """A player's PDF, XML and order form for that turn, or else the last; written if missing."""
    stored = game.turn(turn)
    files = _files(game.reports_folder(stored.turn), player)
    if not stored.reported or not all(file.exists() for file in files):
        publish_player(game, player, stored.turn)
    return files


def is_published(game: Game, stored: StoredTurn) -> bool:
    """Whether a turn's reports were finished, and are all still there."""
    with game.reading() as db:
        players = snapshots.load_players(db, stored.snapshot)
    folder = game.reports_folder(stored.turn)
    files = [folder / "gm.pdf", *(file for player in players for file in _files(folder, player))]
    return stored.reported and all(file.exists() for file in files)


def _files(folder: Path, player: int) -> list[Path]:
    return [folder / f"player-{player}{ending}" for ending in _ENDINGS]


def _draw_some(game: Game, record: TurnRecord, players: list[int]) -> None:
    from legends.reports.write import write_reports

    write_reports(record, game.reports_folder(record.world.turn), players)


def _clear(folder: Path) -> None:
    """Removes what a killed run left, so that reports of two revisions never lie side by side."""
    for pattern in "gm.pdf", ".*.part", *(f"player-*{ending}" for ending in _ENDINGS):
        for file in folder.glob(pattern):
            with suppress(FileNotFoundError):
                file.unlink()
