"""Replays each turn from its stored start, orders and rules, and compares the facts."""

from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from legends.engine.editions import LATEST
from legends.engine.turn import resolve
from legends.service.game import Game
from legends.service.keeping.differences import world_differences
from legends.service.turns.changed_facts import changed_facts
from legends.service.turns.running import engine_version
from legends.service.watch import UNWATCHED, Watch
from legends.store import snapshots, submissions, turns
from legends.store.packing import DamageError
from legends.store.turns import StoredTurn
from legends.world.world import World


class Audit(NamedTuple):
    replayed: int
    faults: list[str]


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
        return Audit(0, [str(error)])
    audit, ours = Audit(len(played), []), engine_version()
    watch.stage("Replaying turns", len(played))
    for stored in played:
        try:
            difference = _first_difference(game, stored)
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
        if difference:
            by = "" if stored.engine == ours else f" It was run by version {stored.engine}."
            audit.faults.append(f"Turn {stored.turn} differs when replayed. {difference}{by}")
    return audit


def _first_difference(game: Game, stored: StoredTurn) -> str | None:
    with game.reading() as db:
        start = snapshots.snapshot(db, stored.snapshot).parent
        if start is None:
            raise DamageError("the turn has no start")
        world, record = snapshots.load_world(db, start), turns.load_record(db, stored.snapshot)
        used = submissions.used_in(db, stored.snapshot)
        if altered := turns.first_altered_line(db, stored.snapshot, record.events):
            raise DamageError("player {}'s line {} in order_lines was altered".format(*altered))
    if record.events.edition > LATEST:
        return "A later edition of the engine ran it. Upgrade Legends to replay it."
    orders = {player: each.lines for player, each in used.items()}
    world, events = resolve(world, orders, record.rules, record.events.edition)
    world.tidy()
    changes = world_differences(_unworded(record.world), _unworded(world))
    return next(chain(changes, changed_facts(record.events, events)), None)


def _unworded(world: World) -> World:
    """Rumours hold the only wording that a turn leaves in the world."""
    players = {
        number: replace(each, rumours=tuple(replace(r, creatures="") for r in each.rumours))
        for number, each in world.players.items()
    }
    return replace(world, players=players)
