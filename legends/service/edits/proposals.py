"""The world and rules that an edit asks for, with all that has changed since the GM's export."""

from pathlib import Path

from legends.common.faults import Fault, InputError, LegendsError, faulty
from legends.common.prose import shorten
from legends.formats.rules_file import load_rules, read_whole_rules, write_rules
from legends.formats.world.reader import load_world, read_world
from legends.formats.world.writer import write_world
from legends.service.edits.differences import rule_differences, world_differences
from legends.service.edits.exporting import (
    is_before_edits,
    is_export,
    is_sample_seed,
    rules_behind,
    world_behind,
)
from legends.service.edits.merging import merge_rules, merge_worlds
from legends.service.game import Game
from legends.store import snapshots
from legends.world.rules.rule_set import Rules
from legends.world.world import World

Proposal = tuple[World, Rules, list[str]]  # with notes for the GM

_MOST_LINES = 20
_AFRESH = "Make your change in a fresh export."
_REVERT = "To take back the edits since the last turn, give `legends edit GAME --revert`."
_SEED_KEPT = (
    "The file's seed is not used, since others may know it. "
    "To set the dice, put a seed of your own in an export."
)


def from_files(
    game: Game, present: World, world_file: Path | None, rules_file: Path | None
) -> Proposal:
    world, rules = present, game.rules()
    notes, later = list[str](), list[str]()
    if rules_file:
        rules, later = _rules_from(game, rules_file)
    if world_file:
        wanted = load_world(world_file, rules)
        if is_sample_seed(wanted.seed) or not is_export(world_file):
            notes += [_SEED_KEPT] * (wanted.seed not in (None, present.seed))
            wanted.seed = None
        world, more = _world_from(game, world_file, wanted, present, rules)
        later += more
    elif misfits := misfits_under(world, rules):
        cure = "Mend the rules, or give a world that suits them with --world."
        raise InputError(
            Fault(str(rules_file), None, f"the world would not fit: {misfit} {cure}")
            for misfit in misfits
        )
    notes += ["The file is older than these changes, which stand:"] * bool(later)
    return world, rules, notes + _listed(later)


def without_edits(game: Game, present: World) -> Proposal:
    """Takes back each edit since the last turn, but no change of players."""
    world, rules, clashes = present, game.rules(), []
    with game.reading() as db:
        for before, after in reversed(snapshots.edits_since_last_turn(db)):
            then, now = (snapshots.load_world(db, id) for id in (before, after))
            world, left = merge_worlds(now, then, world)
            rules = snapshots.load_rules(db, before)
            clashes += left
    if faults := clashes or misfits_under(world, rules):
        why = "The edits cannot be taken back, since the players have changed too:"
        raise LegendsError("\n".join([why, *_listed(faults), _AFRESH]))
    return world, rules, []


def misfits_under(world: World, rules: Rules) -> list[str]:
    try:
        read_world(write_world(world, rules), "the world", rules)
    except InputError as error:
        return list(dict.fromkeys(fault.message for fault in error.faults))[:10]
    return []


def _rules_from(game: Game, file: Path) -> tuple[Rules, list[str]]:
    present = game.rules()
    with game.reading() as db:
        behind = rules_behind(db, file) or present
    wanted = load_rules(file, behind)
    if behind == present:
        return wanted, []
    if wanted == behind:
        whole = 'To go back to these rules, remove the line that starts "# Rule set".'
        raise faulty(str(file), None, f"this is an older export, and is unchanged. {whole}")
    rules, clashes = merge_rules(behind, wanted, present)
    _refuse_clashes(file, clashes)
    rules = read_whole_rules(write_rules(rules), f"{file}, with the changes since its export")
    return rules, rule_differences(wanted, rules)


def _world_from(
    game: Game, file: Path, wanted: World, present: World, rules: Rules
) -> tuple[World, list[str]]:
    if wanted.turn != present.turn:
        raise faulty(
            str(file),
            None,
            f"this world is at turn {wanted.turn}, but the game is at turn {present.turn}. Edit a "
            f'fresh export, or write turn="{present.turn}" if you mean to replace the world with '
            "this.",
        )
    with game.reading() as db:
        behind = world_behind(db, file, present.turn)
        is_edited = bool(snapshots.edits_since_last_turn(db))
    if wanted.seed is None:
        wanted.seed = behind.seed
    if wanted == behind != present and is_edited:
        if not is_before_edits(file):
            raise faulty(str(file), None, f"this is an older export, and is unchanged. {_REVERT}")
        world, _, _ = without_edits(game, present)
        _refuse_clashes(file, misfits_under(world, rules))
        return world, []
    world, clashes = merge_worlds(behind, wanted, present)
    world.next_id = wanted.next_id = max(world.next_id, wanted.next_id)
    if behind == present:
        return world, []
    _refuse_clashes(file, clashes or misfits_under(world, rules))
    wanted.atlases, wanted.id_block = world.atlases, world.id_block
    return world, list(world_differences(wanted, world))


def _refuse_clashes(file: Path, clashes: list[str]) -> None:
    if clashes:
        why = "the game has changed since this was exported, and that clashes with your changes:"
        raise faulty(str(file), None, "\n".join([why, *_listed(clashes), _AFRESH]))


def _listed(lines: list[str]) -> list[str]:
    more = [f"There are {len(lines) - _MOST_LINES:,} more."] * (len(lines) > _MOST_LINES)
    return [f"  {shorten(line, 200)}" for line in [*lines[:_MOST_LINES], *more]]
