"""Runs a turn: orders in, the engine, one commit, then the reports."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from legends.common.faults import LegendsError, UnfinishedError, worded
from legends.common.progress import UNWATCHED, Watch
from legends.common.prose import one_line
from legends.common.threads import aside
from legends.engine.record import Header, TurnRecord
from legends.engine.turn import resolve
from legends.pdf.pool import Pool, processes_for
from legends.service.deadlines.coming import deadline_to_print
from legends.service.folder.archive import write_latest, write_routine_archive
from legends.service.folder.settings import Settings
from legends.service.game import Game
from legends.service.orders.handing_in import as_if_stored, store_batch
from legends.service.orders.order_files import Batch, read_batch
from legends.service.orders.readiness import after_waiting_orders, refuse_if_over, refuse_if_too_few
from legends.service.reports.publishing import Begun, draw, is_published, publish
from legends.service.turns.history import add_history, past_positions
from legends.service.turns.stand_ins import TurnInputs, club_of, gather_inputs, store_unstored
from legends.store import snapshots, submissions, turns
from legends.store.club import texts
from legends.store.world.rows import put_in_stored_order
from legends.world.world import Player

NOTE_LENGTH = 2_000


class Ran(NamedTuple):
    """`finished`: only the reports of a turn already run. `nothing`: the turn was done."""

    did: Literal["ran", "tried", "finished", "nothing"]
    turn: int
    folder: Path
    revision: int = 0
    senders: int = 0
    lines: int = 0
    faults: int = 0  # lines refused, or done only in part
    missing: tuple[Player, ...] = ()
    winners: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@contextmanager
def _without_gc() -> Iterator[None]:
    """A turn makes millions of objects and next to no cycles, so the search for those can wait."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_gc()
def run_turn(
    game: Game,
    *,
    orders: Path | None = None,
    turn: int | None = None,
    force: bool = False,
    scratch: Path | None = None,
    note: str | None = None,
    now: datetime | None = None,
    scheduled_after: int | None = None,
    is_due: Callable[[], bool] = lambda: True,
    watch: Watch = UNWATCHED,
    keep: Callable[[object], None] | None = None,
) -> Ran:
    """With `scratch` it is a dry run, which writes its reports there and stores nothing.

    The scheduler gives `scheduled_after`, the snapshot of the turn that its deadline follows.
    Nothing is run if the GM has run or taken back a turn since, or if it no longer `is_due`
    once the lock has been waited for. `keep` is handed the finished turn, which is otherwise freed.
    """
    seen, scheduled = game.turn(), scheduled_after is not None
    with ExitStack() as drawing:
        with after_waiting_orders(game), ExitStack() as locked:
            # Kept after the game's lock is let go: orders come in while the reports are drawn,
            # but no one else draws them or takes the turn back.
            drawing.enter_context(game.reports_lock("run"))
            last = game.turn()
            if scheduled and (last.snapshot != scheduled_after or game.is_paused() or not is_due()):
                return Ran("nothing", last.turn, game.reports_folder(last.turn))
            if turn is None and (last.snapshot > seen.snapshot or not seen.reported):
                # This is the turn that another process ran while we waited, or that was cut short.
                turn = last.turn
            if ran := _already_run(game, turn, scratch is not None, watch):
                return ran
            refuse_if_over(game)
            now = now or datetime.now(UTC)
            with game.reading() as db:
                revision = turns.times_run(db, last.turn + 1)
            header = header_for(game.settings, deadline_to_print(game, now), note, revision)
            watch.stage("Reading orders")
            batch = read_batch(game, [orders] if orders else [])
            with as_if_stored(game, batch, now) as handed_in:
                inputs = gather_inputs(game, handed_in, now)
            if not force:
                refuse_if_too_few(game, inputs.present, scheduled)
            # The backup is taken while the turn is played, and reports drawn while it is saved.
            kept = 0 if scratch else game.settings.keep_backups
            again = f"-revision-{header.revision}" if header.revision else ""
            occasion = f"turn-{last.turn + 1:04}{again}"
            backup = locked.enter_context(
                aside(lambda: write_routine_archive(game.database, occasion, kept))
            )
            record, pool = _play(game, inputs, header, watch, drawing)
            ran = _summary(record, batch, scratch or game.reports_folder(last.turn + 1))
            begun = _begin(record, pool, ran.folder, is_stored=not scratch)
            if not scratch:
                watch.stage("Backing up")
                backup.result()
                _store(game, record, batch, inputs, now, watch)
        if scratch:
            draw(record, scratch, watch, begun and begun.pool)
            return ran._replace(did="tried")
        del record, batch, handed_in, inputs
        publish(game, watch=watch, begun=begun)
        if keep:
            keep(begun)
        return ran


def header_for(
    settings: Settings, deadline: str | None = None, note: str | None = None, revision: int = 0
) -> Header:
    note, address = one_line(note or ""), settings.mail.address
    if len(note) > NOTE_LENGTH:
        raise LegendsError(f"The note is over the limit of {NOTE_LENGTH:,} characters. Shorten it.")
    return Header(deadline, address, note or None, revision, settings.paper, settings.fallback_font)


def engine_version() -> str:
    return version("legends")


def _already_run(game: Game, wanted: int | None, dry: bool, watch: Watch) -> Ran | None:
    """Deals with a turn that has been run already. None if a new one is to be run."""
    last = game.turn()
    if wanted is not None and wanted > last.turn + 1:
        raise LegendsError(f"Turn {wanted} cannot be run yet: the next turn is {last.turn + 1}.")
    done = wanted is not None and wanted <= last.turn
    asked = game.turn(wanted) if done else last
    folder = game.reports_folder(asked.turn)
    if is_published(game, asked):
        return Ran("nothing", asked.turn, folder) if done else None
    if dry:
        raise LegendsError(
            f"The reports of turn {asked.turn} are unfinished. Finish them first"
            + worded(f", with `legends run GAME --turn {asked.turn}`.", page=".")
        )
    write_latest(game.database, lambda: game.settings.keep_backups)  # it follows the reports
    publish(game, asked.turn, watch)
    if wanted is not None and not done:
        raise UnfinishedError(
            f"The reports of turn {last.turn} were unfinished, and have now been written. "
            f"Give the command again to run turn {wanted}."
        )
    return Ran("finished", asked.turn, folder)


def _play(
    game: Game, inputs: TurnInputs, header: Header, watch: Watch, drawing: ExitStack
) -> tuple[TurnRecord, Pool]:
    """Gives the turn just as the store will give it back, and a pool that is ready to draw it."""
    watch.stage("Loading the world")
    with game.reading() as db:
        world, rules = game.world(), game.rules()
        edits = snapshots.edits_up_to(db, game.present().id)
    pool = drawing.enter_context(Pool(processes_for(world, world.players)))
    watch.stage("Playing the turn")
    past = past_positions(game, world, rules)
    world, events = resolve(world, inputs.orders, rules)
    put_in_stored_order(world)
    record = TurnRecord(world, rules, events, header, edits)
    record.club = club_of(game, inputs, record)
    add_history(record, past)
    return record, pool


def _begin(record: TurnRecord, pool: Pool, folder: Path, is_stored: bool) -> Begun | None:
    """Gives reports a head start if it can. If not, they are drawn from the store."""
    # A font of the GM's is read back with the turn, since its file may change.
    if not (record.header.fallback_font and is_stored):
        with suppress(OSError):  # a folder that cannot be written must not stop the turn
            pool.begin(record, record.world.players, folder)
            return Begun(record, pool)
    pool.close()
    return None


def _store(
    game: Game, record: TurnRecord, batch: Batch, inputs: TurnInputs, now: datetime, watch: Watch
) -> None:
    world = record.world
    watch.stage("Saving")
    with game.writing("run") as db:
        store_batch(game, batch, foresee=False, now=now)
        store_unstored(game, inputs, now)
        standing = submissions.standing(db, world.turn)
        used = {player: each.id for player, each in standing.items() if player in world.players}
        snapshot = snapshots.save_world(db, world, record.rules, "turn", game.present().id, now)
        turns.save_turn(db, snapshot, record, used, now, engine_version())
        texts.mark_printed(db, snapshot)


def _summary(record: TurnRecord, batch: Batch, folder: Path) -> Ran:
    world, outcomes = record.world, record.events.outcomes
    return Ran(
        "ran",
        world.turn,
        folder,
        record.header.revision,
        senders=len(outcomes),
        lines=sum(map(len, outcomes.values())),
        faults=sum(each.is_fault for lines in outcomes.values() for each in lines),
        missing=tuple(player for player in world.players.values() if player.missed),
        winners=tuple(map(world.side_name, world.winners)),
        warnings=tuple(batch.warnings),
    )
