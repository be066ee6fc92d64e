"""Changes the world or the rules between turns, and records what changed."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from legends.common.faults import LegendsError, UnfinishedError, worded
from legends.common.nouns import plurals
from legends.common.prose import listing, one_line
from legends.engine.diplomacy.sides import keep_treaties
from legends.engine.story.happening import forget_players
from legends.engine.turn import opening
from legends.formats.slips.finding import slips_in
from legends.formats.slips.naming import slip_warnings
from legends.records import Cause
from legends.service.edits.differences import rule_differences
from legends.service.edits.edit_notices import TELL_LENGTH, add_edit_notices
from legends.service.edits.plain_changes import plain_changes
from legends.service.edits.proposals import Proposal, from_files, without_edits
from legends.service.folder.lock import BusyError
from legends.service.game import Game
from legends.service.reports.publishing import publish_player_changes
from legends.store import accounts, snapshots, submissions
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World


class Edited(NamedTuple):
    changes: list[str]  # the differences, in words
    notes: list[str]  # later changes that still stand, and who is told
    warnings: list[str]
    touched: list[str]  # the players who hear whatever the GM says


def edit(
    game: Game,
    world_file: Path | None,
    rules_file: Path | None,
    tell: str | None = None,
    *,
    dry: bool = False,
) -> Edited:
    """With neither file, it takes back the edits since the last turn."""

    def propose(world: World, _: Rules) -> Proposal:
        if world_file or rules_file:
            return from_files(game, world, world_file, rules_file)
        return without_edits(game, world)

    return edit_by(game, propose, tell, dry=dry, files=(world_file, rules_file))


def edit_by(
    game: Game,
    propose: Callable[[World, Rules], Proposal],
    tell: str | None = None,
    *,
    dry: bool = False,
    files: tuple[Path | None, Path | None] | None = None,
) -> Edited:
    """`propose` is given the present world and rules, which it must not change.

    Those touched hear `tell` next turn. A `dry` edit stores nothing. Warnings name the `files`.
    """
    tell = one_line(tell or "")
    if len(tell) > TELL_LENGTH:
        words = worded("--tell", page="What you say")
        raise LegendsError(f"{words} is over the limit of {TELL_LENGTH:,} characters. Shorten it.")
    with game.lock("edit"):
        old_world, old_rules = old = game.world(), game.rules()
        world, rules, notes = propose(*old)
        if files:
            warnings = slip_warnings(world, rules, files[0], files[1:], old)
        else:
            known = {slip.message for slip in slips_in(*old)}
            found = dict.fromkeys(slip.message for slip in slips_in(world, rules))
            warnings = [f"Warning: {each}" for each in found if each not in known]
        of_world = plain_changes(old_world, world, rules)
        changes = [*rule_differences(old_rules, rules), *of_world]
        touched: list[int] = []
        if changes:
            world = world.copy()
            with plurals(rules.plurals):
                told, touched = add_edit_notices(
                    old_world,
                    world,
                    tell,
                    everyone=rules != old_rules,
                    is_revert=files == (None, None),
                )
            notes += _told(world, told, tell)
            if not files or files[0]:
                keep_treaties(old_world, world)
        if changes and not dry:
            world, _ = opening(world, rules)  # whatever was moved or added looks about it
            save_change(game, world, rules, "world" if of_world else "rules", changes)
    if changes and not dry:
        greet_newcomers(game)
    return Edited(changes, notes, warnings, [world.players[id].label for id in touched])


def _told(world: World, players: list[int], tell: str) -> list[str]:
    if not players:
        return ["The edit touches no player, so no one is told."] if tell else []
    who = listing(world.players[player].label for player in players)
    silent = "what they lost" + worded(". To say why, use --tell", page="")
    return [f"The next report tells {who} {'your words, and what they lost' if tell else silent}."]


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
        publish_player_changes(game)
    except (OSError, BusyError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise UnfinishedError(
            f"The change is stored, but new players' reports are not written: {cause}. "
            "Mend that, then write them with `legends report`."
        ) from None
