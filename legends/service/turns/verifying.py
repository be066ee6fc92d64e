"""Checks what is stored of each turn, replays it from its start, and compares the facts."""

from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from packaging.version import Version

from legends.common.progress import UNWATCHED, Watch
from legends.engine.economy.ledger import census
from legends.engine.events import Ledger
from legends.engine.turn import resolve
from legends.records import StoredTurn
from legends.service.edits.differences import world_differences
from legends.service.game import Game
from legends.service.turns.changed_facts import changed_facts
from legends.service.turns.running import engine_version
from legends.store import snapshots, submissions, turns
from legends.store.packing import DamageError
from legends.world.world import World


class Audit(NamedTuple):
    replayed: int
    faults: list[str]
    corrected: list[str]  # turns of an earlier release that this one would run otherwise


def verify(game: Game, watch: Watch = UNWATCHED) -> Audit:
    """It needs no lock, since what is stored of a turn never changes."""
    watch.stage("Checking the database")
    try:
        if damage := game.database.damage():
            raise DamageError("; ".join(damage))
        with game.reading() as db:
            played = turns.standing_turns(db)[1:]
            if game.present().turn != game.turn().turn:
                raise DamageError("the last turn is gone")
    except DamageError as error:
        return Audit(0, [str(error)], [])
    audit, ours = Audit(len(played), [], []), Version(engine_version())
    watch.stage("Replaying turns", len(played))
    for stored in played:
        try:
            theirs = Version(stored.engine)
            difference = _first_difference(game, stored, is_earlier=theirs < ours)
        except DamageError as error:
            audit.faults.append(f"Turn {stored.turn} cannot be read. {error}")
            continue
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            # The engine trusts what was stored, so an altered row can trip it anywhere.
            audit.faults.append(
                f"Turn {stored.turn} cannot be replayed. {DamageError(repr(error))}"
            )
            continue
        finally:
            watch.step()
        if difference and theirs < ours:
            audit.corrected.append(
                f"Turn {stored.turn} was run by release {theirs}, and stands as it was run. "
                f"Release {ours} would run it otherwise. {difference}"
            )
        elif difference:
            later = f" It was run by release {theirs}. Upgrade Legends to replay it."
            audit.faults.append(
                f"Turn {stored.turn} differs when replayed. {difference}{later * (theirs > ours)}"
            )
    return audit


def _first_difference(game: Game, stored: StoredTurn, is_earlier: bool) -> str | None:
    with game.reading() as db:
        start = snapshots.snapshot(db, stored.snapshot).parent
        if start is None:
            raise DamageError("the turn has no start")
        before, record = snapshots.load_world(db, start), turns.load_record(db, stored.snapshot)
        used = submissions.used_in(db, stored.snapshot)
        if altered := turns.first_altered_line(db, stored.snapshot, record.events):
            raise DamageError("player {}'s line {} in order_lines was altered".format(*altered))
    orders = {player: each.lines for player, each in used.items()}
    world, events = resolve(before, orders, record.rules)
    world.tidy()
    if is_earlier:
        _leave_out_town_details(world, record.world)
    changes = world_differences(_unworded(record.world), _unworded(world))
    difference = next(chain(changes, changed_facts(record.events, events)), None)
    if is_earlier or not difference:  # any other difference is a fault, and says more
        _check_totals(record.events.ledger, before, record.world)
    return difference


def _check_totals(ledger: Ledger, start: World, end: World) -> None:
    """These hold whichever release ran the turn, so they tell damage from a correction."""
    had, has = census(start), census(end)
    columns = had, has, ledger.before, ledger.made, ledger.used, ledger.lost, ledger.after
    for kind in sorted(set().union(*columns)):
        first, last, before, made, used, lost, after = (each.get(kind, 0) for each in columns)
        if (first, last, last) != (before, after, before + made - used - lost):
            raise DamageError(
                f"the world had {first:,} {kind} before the turn and {last:,} after it, but the "
                f"totals say {before:,} + {made:,} made - {used:,} used - {lost:,} lost = {after:,}"
            )


def _leave_out_town_details(world: World, stored: World) -> None:
    """Where the stored maps keep no town's size or walls, their being kept now is no news."""
    if any(t.size for atlas in stored.atlases.values() for p in atlas.values() for t in p.towns):
        return
    world.atlases = {side: dict(atlas) for side, atlas in world.atlases.items()}
    for atlas in world.atlases.values():
        for place, province in atlas.items():
            towns = tuple(replace(town, size=None, walls=0) for town in province.towns)
            atlas[place] = replace(province, towns=towns)


def _unworded(world: World) -> World:
    """Rumours hold the only wording that a turn leaves in the world."""
    players = {
        number: replace(each, rumours=tuple(replace(r, creatures="") for r in each.rumours))
        for number, each in world.players.items()
    }
    return replace(world, players=players)
