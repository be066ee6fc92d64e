"""Changes the world or the rules between turns, and records what changed."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from legends.common.faults import Fault, InputError, LegendsError, UnfinishedError, faulty
from legends.common.nouns import plurals
from legends.common.prose import listing, one_line
from legends.engine.story.telling import forget_players
from legends.engine.turn import opening
from legends.formats.rules_file import load_rules
from legends.formats.world.reader import load_world, read_world
from legends.formats.world.writer import write_world
from legends.service.game import Game
from legends.service.keeping.differences import differences, world_differences
from legends.service.keeping.tidings import TELL_LENGTH, add_tidings, keep_tidings
from legends.service.lock import BusyError
from legends.service.turns.publishing import publish_newcomers
from legends.store import accounts, snapshots, submissions
from legends.store.snapshots import Cause
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World


class Edited(NamedTuple):
    changes: list[str]  # the differences, in words
    notes: list[str]  # what the file held that was not taken


def edit(
    game: Game, world_file: Path | None, rules_file: Path | None, tell: str | None = None
) -> Edited:
    """A rules file is laid over the rules in force. Those touched hear `tell` next turn."""
    tell = one_line(tell or "")
    if len(tell) > TELL_LENGTH:
        raise LegendsError(f"--tell is over the limit of {TELL_LENGTH:,} characters. Shorten it.")
    with game.lock("edit"):
        old_world, old_rules = game.world(), game.rules()
        rules = load_rules(rules_file, old_rules) if rules_file else old_rules
        world = _edited_world(world_file, old_world, rules) if world_file else old_world
        if not world_file and (misfits := misfits_under(world, rules)):
            cure = "Mend the rules, or give a world that suits them with --world."
            raise InputError(
                Fault(str(rules_file), None, f"the world would not fit: {misfit} {cure}")
                for misfit in misfits
            )
        notes = _keep_new_addresses(game, world, old_world)
        of_world = list(world_differences(old_world, world))
        changes = [*rule_differences(old_rules, rules), *of_world]
        if changes:
            world = world.copy()
            with plurals(rules.plurals):
                told = add_tidings(old_world, world, tell, everyone=rules != old_rules)
            notes += _told(world, told, tell)
            world, _ = opening(world, rules)  # whatever was moved or added looks about it
            save_change(game, world, rules, "world" if of_world else "rules", changes)
    if changes:
        greet_newcomers(game)
    return Edited(changes, notes)


def _told(world: World, players: list[int], tell: str) -> list[str]:
    if not players:
        return ["The edit touches no player, so no one is told."] if tell else []
    who = listing(world.players[player].label for player in players)
    what = "your words, and what they lost" if tell else "what they lost. To say why, use --tell"
    return [f"The next report tells {who} {what}."]


def rule_differences(old: Rules, new: Rules) -> list[str]:
    return list(differences("The rules:", old, new))


def misfits_under(world: World, rules: Rules) -> list[str]:
    try:
        read_world(write_world(world, rules), "the world", rules)
    except InputError as error:
        return list(dict.fromkeys(fault.message for fault in error.faults))[:10]
    return []


def save_change(
    game: Game,
    world: World,
    rules: Rules,
    cause: Cause,
    changes: Sequence[str],
    heirs: Mapping[int, int] | None = None,
) -> None:
    """Makes this the present world. Those who are no longer in it lose password and orders."""
    forget_players(world, heirs)
    with game.writing("edit") as db:
        before, parent = game.players(), game.present().id
        snapshot = snapshots.save_world(db, world, rules, cause, parent, datetime.now(UTC), changes)
        for player in world.players.keys() - before.keys():
            accounts.begin_tenure(db, player)
        for player in before.keys() - world.players.keys():
            accounts.set_password_hash(db, player, None)
            accounts.save_departure(db, snapshot, player, (heirs or {}).get(player, NOBODY))
            submissions.lapse(db, player, world.turn + 1)
        if cause != "players" or before.keys() != world.players.keys():
            submissions.forget_forecasts(db, world.turn + 1)


def greet_newcomers(game: Game) -> None:
    """Brings up to date the reports of those who have joined since the last turn."""
    try:
        publish_newcomers(game)
    except (OSError, BusyError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise UnfinishedError(
            f"The change is stored, but new players' reports are not written: {cause}. "
            "Mend that, then write them with `legends report`."
        ) from None


def _keep_new_addresses(game: Game, world: World, present: World) -> list[str]:
    """An export made before an address changed must not send reports to the old one again."""
    with game.reading() as db:
        former = snapshots.former_addresses(db)
    notes = []
    for id, player in world.players.items():
        now = present.players.get(id)
        if now and now.email != player.email and (id, player.email) in former:
            world.players[id] = replace(player, email=now.email)
            notes.append(
                f"{now.label} keeps the address {now.email or 'none'}, which is newer than the "
                "file's. To change it, use `legends player set`."
            )
    return notes


def _edited_world(file: Path, old: World, rules: Rules) -> World:
    world = load_world(file, rules)
    if world.turn != old.turn:
        raise faulty(
            str(file),
            None,
            f"this world is at turn {world.turn}, but the game is at turn {old.turn}. Edit a "
            f'fresh export, or write turn="{old.turn}" if you mean to replace the world with this.',
        )
    world.next_id = max(world.next_id, old.next_id)  # an id is never used again
    world.id_block = old.id_block
    keep_tidings(old, world)
    if world.seed is None:
        world.seed = old.seed
    world.tidy()
    return world
