"""Checks what is stored of each turn, replays it from its start, and compares the facts."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from msgspec import UNSET, Struct
from msgspec.structs import replace
from packaging.version import Version

from legends.common.progress import UNWATCHED, Watch
from legends.common.wording import factual_fields
from legends.engine.economy.ledger import census
from legends.engine.events import Events, Ledger
from legends.engine.facts.fact import fact_types
from legends.engine.turn import resolve
from legends.records import StoredTurn
from legends.service.edits.differences import differences, world_differences
from legends.service.game import Game
from legends.service.turns.running import engine_version
from legends.store import snapshots, submissions, turns
from legends.store.packing import DamageError
from legends.world.world import World


class Verdict(NamedTuple):
    replayed: int
    faults: list[str]
    corrected: list[str]  # turns of an earlier release that this one would run otherwise


def verify(game: Game, watch: Watch = UNWATCHED) -> Verdict:
    """It needs no lock, since what is stored of a turn never changes."""
    watch.stage("Checking the database")
    try:
        if damage := game.database.damage():
            raise DamageError("; ".join(damage))
        with game.reading():
            played = game.turns()[1:]
            if game.present().turn != game.turn().turn:
                raise DamageError("the last turn is gone")
    except DamageError as error:
        return Verdict(0, [str(error)], [])
    verdict, ours = Verdict(len(played), [], []), Version(engine_version())
    watch.stage("Replaying turns", len(played))
    for stored in played:
        try:
            theirs = Version(stored.engine)
            difference = _first_difference(game, stored, is_earlier=theirs < ours)
        except DamageError as error:
            verdict.faults.append(f"Turn {stored.turn} cannot be read. {error}")
            continue
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            # The engine trusts what was stored, so an altered row can trip it anywhere.
            verdict.faults.append(
                f"Turn {stored.turn} cannot be replayed. {DamageError(repr(error))}"
            )
            continue
        finally:
            watch.step()
        if difference and theirs < ours:
            verdict.corrected.append(
                f"Turn {stored.turn} was run by release {theirs}, and stands as it was run. "
                f"Release {ours} would run it otherwise. {difference}"
            )
        elif difference:
            later = f" It was run by release {theirs}. Upgrade Legends to replay it."
            verdict.faults.append(
                f"Turn {stored.turn} differs when replayed. {difference}{later * (theirs > ours)}"
            )
    return verdict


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
    """Rumours and findings hold the only wording that a turn leaves in the world."""
    players = {
        number: replace(
            each,
            rumours=tuple(replace(r, creatures="") for r in each.rumours),
            findings=tuple(replace(f, learned="") for f in each.findings),
        )
        for number, each in world.players.items()
    }
    return replace(world, players=players)


def changed_facts(old: Events, new: Events) -> Iterator[str]:
    """Wording does not count, nor do types of fact that the stored turn's release did not know."""
    known = {each for name, each in fact_types().items() if name in old.recorded}
    topics = {each.topic for each in known}
    topics.update(notice.kind for told in old.notices.values() for notice in told)
    for player in sorted(old.outcomes.keys() | new.outcomes.keys()):
        before, after = ({o.line: o for o in e.outcomes.get(player, [])} for e in (old, new))
        yield from _changed(f"Player {player}: line", before, after)
    for player in sorted(old.notices.keys() | new.notices.keys()):
        told = [
            notice if type(notice.fact) in known else replace(notice, fact=None)
            for notice in new.notices.get(player, [])
            if notice.kind in topics
        ]
        yield from _unmatched(f"Player {player}: a notice", old.notices.get(player, []), told)
    yield from _unmatched("A fact", old.facts, [fact for fact in new.facts if type(fact) in known])
    rest = replace(new, outcomes=old.outcomes, notices=old.notices, facts=old.facts)
    yield from _changed("The turn:", old, replace(rest, recorded=old.recorded))


def _unmatched(path: str, old: Sequence[Struct], new: Sequence[Struct]) -> Iterator[str]:
    """The order in which things are told is a matter of wording too."""
    gone, come = [], list(new)
    for each in old:
        if twin := next((other for other in come if not any(_changed("", each, other))), None):
            come.remove(twin)
        else:
            gone.append(each)
    for before, after in zip_longest(gone, come):
        yield from _changed(path, before, after)


def _changed(path: str, old: object, new: object) -> Iterator[str]:
    if old == new or old is UNSET:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for name in factual_fields(type(old)):
            yield from _changed(f"{path} {name}", getattr(old, name), getattr(new, name))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _changed(f"{path} {key}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _changed(path, dict(enumerate(old, 1)), dict(enumerate(new, 1)))
    else:
        yield from differences(path, old, new)
