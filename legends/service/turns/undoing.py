"""Takes back the last turn. Nothing is deleted: the old world is saved again as the newest."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from legends.common.faults import LegendsError, worded
from legends.common.nouns import plurals
from legends.common.prose import shorten
from legends.engine.story.happening import forget_players
from legends.engine.turn import opening
from legends.records import Cause, StoredTurn
from legends.service.edits.differences import rule_differences, world_differences
from legends.service.edits.edit_notices import add_edit_notices
from legends.service.edits.merging import merge_rules, merge_worlds
from legends.service.edits.positions import keep_start, seat, unseat
from legends.service.edits.proposals import misfits_under
from legends.service.folder.files import REPORTS
from legends.service.game import Game
from legends.store import accounts, snapshots, submissions, turns
from legends.store.club import texts
from legends.world.rules.rule_set import Rules
from legends.world.story import EditNotice
from legends.world.world import NOBODY, World

_PERSONAL = "name", "email", "faction", "missed"  # what `legends player` changes of a player

_Notices = dict[int, tuple[EditNotice, ...]]  # by player


class Undone(NamedTuple):
    turn: int
    orders: int  # how many players' orders wait for the turn to be run again
    kept: list[str]  # changes made since the turn, which still hold
    lost: list[str]  # edits made since the turn, which do not fit the world before it


def undo(game: Game, turn: int | None = None) -> Undone:
    """Given a `turn`, it takes back no other."""
    meant = game.turn()
    if turn not in (None, meant.turn):
        raise LegendsError(f"The last turn is {meant.turn}, not {turn}, so none was taken back.")
    with game.lock("undo"), game.reports_lock("undo"):
        with game.writing("undo") as db:
            last = game.turn()
            if last.snapshot != meant.snapshot:
                again = worded("Give `undo` again", page="Undo again")
                raise LegendsError(
                    f"While this waited, another command ran or took back a turn: the last is now "
                    f"turn {last.turn}. {again} if that is the one to take back."
                )
            undone = _take_back(db, game, last)
        _put_reports_away(game, last)
    return undone


def _take_back(db: Connection, game: Game, last: StoredTurn) -> Undone:
    start = snapshots.snapshot(db, last.snapshot).parent
    if start is None:
        raise LegendsError(f"There is no turn to take back: the game began at turn {last.turn}.")
    old_world, old_rules = snapshots.load_world(db, start), snapshots.load_rules(db, start)
    (edits, said), now, seated = _standing_edits(db), datetime.now(UTC), old_world.copy()
    _keep_players(db, seated, last, game.world())
    if kept := list(world_differences(old_world, seated)):
        seated, _ = opening(seated, old_rules)
    lines = [f"Turn {last.turn} was taken back.", *kept]
    snapshot = snapshots.save_world(db, seated, old_rules, "undo", start, now, lines)
    world, rules, lost = _with_notices(seated, said), old_rules, []
    for before, after in edits:
        world, rules, left_out = _edit_again(db, before, after, world, rules)
        lost += left_out
    of_world = list(world_differences(seated, world))
    if edited := [*rule_differences(old_rules, rules), *of_world]:
        # An edit of its own, so that a second undo keeps it too, and `edit --revert` finds it.
        world, _ = opening(world, rules)
        cause: Cause = "world" if of_world else "rules"
        snapshots.save_world(db, world, rules, cause, snapshot, now, edited)
    turns.mark_undone(db, last.snapshot)
    texts.mark_unprinted(db, last.snapshot)
    submissions.forget_forecasts(db, last.turn)
    waiting = submissions.standing(db, last.turn).keys() & world.players.keys()
    # Whole, a new force's line lists all that it holds; gm.pdf prints that.
    kept, lost = ([shorten(line, 120) for line in lines] for lines in (kept + edited, lost))
    return Undone(last.turn, len(waiting), kept, lost)


def _standing_edits(db: Connection) -> tuple[list[tuple[int, int]], _Notices]:
    """Those since the last turn, less any that were all taken back, and the GM's words on these.

    Made again, an edit and its taking back might each fit only in part, and leave a rest.
    """
    edits, first = snapshots.edits_since_last_turn(db), 0
    said: _Notices = {}
    if len(edits) < 2:
        return edits, said
    unedited = world = snapshots.load_world(db, edits[0][0])
    rules = snapshots.load_rules(db, edits[0][0])
    for number, (before, after) in enumerate(edits, 1):
        # Between two edits lie only changes of players.
        unedited, _ = merge_worlds(world, snapshots.load_world(db, before), unedited)
        world = snapshots.load_world(db, after)
        if snapshots.load_rules(db, after) == rules:
            reverted, _ = opening(replace(unedited, next_id=world.next_id), rules)
            words = {
                id: player.edit_notices[len(reverted.players[id].edit_notices) :]
                for id, player in world.players.items()
                if id in reverted.players
            }
            if not any(world_differences(_with_notices(reverted, words), world)):
                first, said = number, words
    return edits[first:], said


def _with_notices(world: World, more: _Notices) -> World:
    players = {
        id: replace(player, edit_notices=player.edit_notices + more.get(id, ()))
        for id, player in world.players.items()
    }
    return replace(world, players=players)


def _edit_again(
    db: Connection, before: int, after: int, onto: World, rules: Rules
) -> tuple[World, Rules, list[str]]:
    """Makes an edit in an earlier world as far as it fits, and words what does not."""
    old, new = (snapshots.load_world(db, id) for id in (before, after))
    old_rules, new_rules = (snapshots.load_rules(db, id) for id in (before, after))
    # Maps carry only what the GM wrote in them: what forces saw as the turn left them is news.
    # Both look around afresh, since the release that stored the edit may have noted less.
    old.atlases = opening(replace(new, atlases=old.atlases), new_rules)[0].atlases
    new.atlases = opening(new, new_rules)[0].atlases
    for id in old.players.keys() ^ new.players.keys():
        old.players.pop(id, None)
        new.players.pop(id, None)
    for id, player in new.players.items():
        old.players[id] = replace(old.players[id], **{k: getattr(player, k) for k in _PERSONAL})
    wanted, lost_rules = merge_rules(old_rules, new_rules, rules)
    world, lost = merge_worlds(old, new, onto)
    if misfits_under(world, wanted):
        world, lost = onto.copy(), list(world_differences(old, new))
        if misfits_under(world, wanted):
            wanted, lost_rules = rules, rule_differences(old_rules, new_rules)
    elif lost:  # listed as the GM saw them when they were made
        made = set(world_differences(onto, world))
        lost = [line for line in world_differences(old, new) if line not in made]
    if lost:  # the players must not be told of a loss that they do not bear
        for id, player in world.players.items():
            world.players[id] = replace(player, edit_notices=onto.players[id].edit_notices)
        with plurals(wanted.plurals):
            add_edit_notices(onto, world, None, everyone=False)
    return world, wanted, [*lost_rules, *(line for line in lost if ": edit notices " not in line)]


def _keep_players(db: Connection, world: World, last: StoredTurn, present: World) -> None:
    """Who plays is not taken back, or reports would go to an old address or a former player."""
    then = snapshots.load_players(db, last.snapshot)
    for id, player in present.players.items():
        if player.faction is not None:
            world.factions.setdefault(player.faction, present.factions[player.faction])
        if id in then:
            changed = {k: v for k in _PERSONAL if (v := getattr(player, k)) != getattr(then[id], k)}
            player = replace(world.players[id], **changed)
        seat(world, player)
    heirs = accounts.heirs(db)
    for id in sorted(world.players.keys() - present.players.keys()):
        heir = id
        while heir != NOBODY and heir not in present.players:
            heir = heirs.get(heir, NOBODY)
        unseat(world, id, heir)
        forget_players(world, {id: heir})
    for id in sorted(present.players.keys() - then.keys()):
        if present.players[id].peace_until:  # given a start, which is as lasting as the seat
            keep_start(world, present, id)
    world.tidy()


def _put_reports_away(game: Game, turn: StoredTurn) -> None:
    """They are kept, since players may have seen them, but where no one would send them."""
    folder = game.reports_folder(turn.turn)
    shelf = game.folder / REPORTS / "undone"
    with suppress(OSError):  # if they stay, running the turn again clears them
        shelf.mkdir(exist_ok=True)
        folder.rename(shelf / f"{folder.name}-revision-{turn.revision}")
