"""Writes reports from what is stored, or has just been: never from the settings or the clock."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from legends.common.disk import digest, write_whole
from legends.common.faults import LegendsError, UnfinishedError, worded
from legends.common.progress import UNWATCHED, Watch
from legends.engine.record import TurnRecord
from legends.pdf.names import CHRONICLE, NEWSPAPER, player_files, turn_files
from legends.records import StoredTurn
from legends.service.folder.files import DRAFTS, REPORTS
from legends.service.game import Game
from legends.service.reports.chronicling import chronicle_of
from legends.store import holders, reissues, snapshots, turns

if TYPE_CHECKING:
    from legends.pdf.pool import Pool
_ENDINGS = {".pdf": b"%%EOF", ".xml": b"</result>"}


class Begun(NamedTuple):
    """A turn that is still in memory, and the pool that is drawing it."""

    record: TurnRecord
    pool: "Pool"


def publish(
    game: Game, turn: int | None = None, watch: Watch = UNWATCHED, begun: Begun | None = None
) -> None:
    """Writes every report of that turn, or else of the last. A failure can be resumed."""
    with game.reports_lock("report"):
        stored = game.turn(turn)
        try:
            write_turn(game, stored, watch, begun)
        except (OSError, LegendsError) as error:
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            cure = worded(
                f"finish them with `legends run GAME --turn {stored.turn}`",
                page='press "Finish them"',
            )
            raise UnfinishedError(
                f"Turn {stored.turn} is stored, but its reports are not finished: {cause}.\n"
                f"Mend that, then {cure}."
            ) from None


def write_turn(game: Game, stored: StoredTurn, watch: Watch, begun: Begun | None = None) -> None:
    if not begun:
        watch.stage("Reading back")
    record = begun.record if begun else game.record(stored.turn)
    folder = game.reports_folder(stored.turn)
    if not stored.reported:
        _clear(folder)
    with _font_at_hand(game, record) as record:
        save_checksums(game, stored, draw(record, folder, watch, begun.pool if begun else None))
    if stored.turn == game.present().turn:
        publish_player_changes(game)
    if record.world.winners:
        chronicle_files(game, stored.turn)
    if not stored.reported:
        # Without the game's lock, whose holder may be waiting for these reports.
        with game.database.transaction(writing=True) as db:
            turns.mark_reported(db, stored.snapshot)


def draw(
    record: TurnRecord, folder: Path, watch: Watch, begun: "Pool | None" = None
) -> dict[str, str]:
    from legends.pdf.write import write_reports  # slow to import

    watch.stage("Writing reports", len(record.world.players) + 1)
    return write_reports(record, folder, progress=watch.step, begun=begun)


def publish_player_changes(game: Game) -> None:
    """Those who joined after the last turn get a report of the world as they now see it.

    So do heirs, and everyone if a name has changed before the first turn. Those who have taken
    a position over get their own.
    """
    with game.reports_lock("report"):
        _clear_after_former_holders(game)
        with game.reading() as db:
            last = game.turn()
            veterans = snapshots.load_players(db, last.snapshot)
            players = sorted(game.players().keys() - veterans.keys())
            record = game.present_record() if players else None
            shown, opening = reissues.reissued(db), reissues.renamed_opening(db)
            fresh = {n for n, held in holders.successors(db).items() if held.turn >= last.turn}
            fresh &= game.players().keys()
        if opening:
            _draw_some(game, game.reissued_record(opening), None)
        for heir, snapshot in shown.items():
            if snapshot != opening:
                _draw_some(game, game.reissued_record(snapshot), [heir])
        if record:
            _draw_some(game, record, players)
        if successors := sorted(fresh - {*players, *shown}):
            _draw_some(game, game.record(), successors)


def _clear_after_former_holders(game: Game) -> None:
    """Deletes their drafts, and rewrites every turn's report without their words."""
    with game.reading() as db:
        former, successors = holders.uncleared(db), holders.successors(db)
    replaced = {each.player for each in former} & successors.keys()
    for turn in game.turns() if replaced else ():
        record = game.record(turn.turn)
        if players := sorted(replaced & record.world.players.keys()):
            _draw_some(game, record, players)
    for name in (name for player in replaced for name in player_files(player)):
        for file in (game.folder / REPORTS).glob(f"undone/*/{name}"):  # none can be written again
            file.unlink(missing_ok=True)
    for each in former:
        drafts = f"player-{each.player}-holder-{each.tenure}[.-]*"
        for file in (game.folder / DRAFTS).rglob(drafts):
            file.unlink(missing_ok=True)
        with game.database.transaction(writing=True) as db:
            holders.mark_cleared(db, each)


def publish_player(game: Game, player: int, turn: int | None = None) -> None:
    with game.reports_lock("report"):
        _draw_some(game, _record_for(game, player, turn), [player])


def gather(game: Game, file: Path, turn: int | None = None, player: int | None = None) -> None:
    """Writes that player's report, or else everyone's, as one PDF to print."""
    from legends.pdf.write import write_print_file

    record = _record_for(game, player, turn)
    everyone = game.players() if game.turn(turn) == game.turn() else record.world.players
    with _font_at_hand(game, record) as record:
        results = (game.result(each, turn) for each in ([player] if player else everyone))
        write_print_file(record, file, results)


def report_files(game: Game, player: int, turn: int | None = None) -> list[Path]:
    """A player's PDF, XML and order form for that turn, or else the last; written if damaged."""
    stored = game.turn(turn)
    with game.reading() as db:  # a change may have been stored, and killed before it was drawn
        changed = stored == game.turn() and player in reissues.reissued(db)
        changed |= game.tenure(player) > 1  # the files may be as an earlier holder had them
    if changed or not (stored.reported and _are_whole(game, stored, player_files(player), True)):
        publish_player(game, player, stored.turn)
    return [game.reports_folder(stored.turn) / name for name in player_files(player)]


def newspaper_file(game: Game, turn: int | None = None) -> Path:
    """The newspaper of that turn, or else of the last; written if missing."""
    stored = game.turn(turn)
    file = game.reports_folder(stored.turn) / NEWSPAPER
    if not (stored.reported and _are_whole(game, stored, [NEWSPAPER], surely=True)):
        from legends.pdf.write import paper_pdf

        with (
            game.reports_lock("report"),
            _font_at_hand(game, _record_for(game, None, turn)) as record,
        ):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, paper := paper_pdf(record))
            save_checksums(game, stored, {NEWSPAPER: digest(paper)})
    return file


def chronicle_files(game: Game, turn: int) -> list[Path]:
    """The chronicle if the game ended with that turn, or else nothing; written if missing."""
    stored, file = game.turn(turn), game.reports_folder(turn) / CHRONICLE
    if not game.present().winners:
        return []
    if not _are_whole(game, stored, [CHRONICLE], surely=True):
        from legends.pdf.report import report_pdf

        with game.reports_lock("report"), _font_at_hand(game, game.record(turn)) as record:
            if not (told := chronicle_of(game, turn)):
                return []
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, data := report_pdf(told, header=record.header))
            save_checksums(game, stored, {CHRONICLE: digest(data)})
    return [file]


def is_published(game: Game, stored: StoredTurn) -> bool:
    """Whether a turn's reports were finished, and are all still whole."""
    with game.reading() as db:
        due = {each.player for each in holders.uncleared(db)}  # to be rewritten in any case
        players = snapshots.load_players(db, stored.snapshot).keys() - due
    return stored.reported and _are_whole(game, stored, turn_files(players))


def _record_for(game: Game, player: int | None, turn: int | None) -> TurnRecord:
    """What that player's report is drawn from, or else what is drawn for everyone."""
    with game.reading() as db:
        later = reissues.reissued(db).get(player) if player else reissues.renamed_opening(db)
        if later and game.turn(turn) == game.turn():
            return game.reissued_record(later)
    record = game.record(turn)
    if player is None or player in record.world.players:
        return record
    if record.world.turn == game.present().turn and player in game.players():
        return game.present_record()
    raise LegendsError(f"There was no player {player} in turn {record.world.turn}.")


def _draw_some(game: Game, record: TurnRecord, players: list[int] | None) -> None:
    from legends.pdf.write import write_reports

    with _font_at_hand(game, record) as record:
        digests = write_reports(record, game.reports_folder(record.world.turn), players)
    save_checksums(game, game.turn(record.world.turn), digests)


@contextmanager
def _font_at_hand(game: Game, record: TurnRecord) -> Iterator[TurnRecord]:
    """A stored record, with its fallback font as a file again."""
    if record.header.fallback_font is None:
        yield record
        return
    with TemporaryDirectory(prefix="legends-") as folder:
        font = Path(folder, "fallback.ttf")
        with game.reading() as db:
            font.write_bytes(turns.load_font(db, record.header.fallback_font))
        yield replace(record, header=replace(record.header, fallback_font=str(font)))


def _clear(folder: Path) -> None:
    """Removes what a killed run left, so that reports of two revisions never lie side by side."""
    for pattern in ".*.part", CHRONICLE, NEWSPAPER, *turn_files("*"):
        for file in folder.glob(pattern):
            with suppress(FileNotFoundError):
                file.unlink()


def save_checksums(game: Game, turn: StoredTurn, digests: dict[str, str]) -> None:
    with game.reading() as db:
        if digests.items() <= turns.checksums(db, turn.snapshot).items():
            return
    # Without the game's lock, whose holder may be waiting for these reports.
    with game.database.transaction(writing=True) as db:
        turns.save_checksums(db, turn.snapshot, digests)


def _are_whole(game: Game, turn: StoredTurn, names: Iterable[str], surely: bool = False) -> bool:
    """A file with no stored checksum is judged by how it ends, but is never `surely` whole."""
    with game.reading() as db:
        known = turns.checksums(db, turn.snapshot)

    def is_whole(file: Path) -> bool:
        try:
            data = file.read_bytes()
        except OSError:
            return False
        if file.name in known:
            return known[file.name] == digest(data)
        return not surely and bool(data) and data.rstrip().endswith(_ENDINGS.get(file.suffix, b""))

    folder = game.reports_folder(turn.turn)
    return all(is_whole(folder / name) for name in names)
