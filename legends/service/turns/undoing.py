"""Takes back the last turn. Nothing is deleted: the old world is saved again as the newest."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from legends.common.faults import LegendsError
from legends.engine.turn import opening
from legends.service.folder import REPORTS
from legends.service.game import Game
from legends.service.keeping.differences import world_differences
from legends.service.keeping.editing import misfits_under, rule_differences
from legends.service.players.positions import keep_start, seat, unseat
from legends.store import accounts, snapshots, submissions, turns
from legends.store.club import texts
from legends.store.turns import StoredTurn
from legends.world.world import NOBODY, World


class Undone(NamedTuple):
    turn: int
    orders: int  # how many players' orders wait for the turn to be run again
    kept: list[str]  # changes to players and rules, made since the turn, which still hold
    lost: list[str]  # edits of the world that the turn left, which went with it


def undo(game: Game) -> Undone:
    meant = game.turn()
    with game.lock("undo"), game.reports_lock("undo"):
        with game.writing("undo") as db:
            last = game.turn()
            if last.snapshot != meant.snapshot:
                raise LegendsError(
                    f"While this waited, another command ran or took back a turn: the last is now "
                    f"turn {last.turn}. Give `undo` again if that is the one to take back."
                )
            undone = _take_back(db, game, last)
        _put_reports_away(game, last)
    return undone


def _take_back(db: Connection, game: Game, last: StoredTurn) -> Undone:
    start = snapshots.snapshot(db, last.snapshot).parent
    if start is None:
        raise LegendsError(f"There is no turn to take back: the game began at turn {last.turn}.")
    old_world, old_rules = snapshots.load_world(db, start), snapshots.load_rules(db, start)
    world, rules = old_world.copy(), game.rules()
    lost = snapshots.edits_up_to(db, game.present().id, "world")
    if rules != old_rules and misfits_under(world, rules):
        rules = old_rules  # they were changed together with the map
    _keep_players(db, world, last, game.world())
    kept = [*rule_differences(old_rules, rules), *world_differences(old_world, world)]
    if kept:
        world, _ = opening(world, rules)
    lines = [f"Turn {last.turn} was taken back.", *kept]
    snapshots.save_world(db, world, rules, "undo", start, datetime.now(UTC), lines)
    turns.mark_undone(db, last.snapshot)
    texts.mark_unprinted(db, last.snapshot)
    submissions.forget_forecasts(db, last.turn)
    waiting = submissions.standing(db, last.turn).keys() & world.players.keys()
    return Undone(last.turn, len(waiting), kept, [line for line in lost if line not in kept])


def _keep_players(db: Connection, world: World, last: StoredTurn, present: World) -> None:
    """Who plays is not taken back, or reports would go to an old address or a former player."""
    then = snapshots.load_players(db, last.snapshot)
    for id, player in present.players.items():
        if player.faction is not None:
            world.factions.setdefault(player.faction, present.factions[player.faction])
        if id in then:
            was = asdict(then[id])
            changed = {key: value for key, value in asdict(player).items() if value != was[key]}
            player = replace(world.players[id], **changed)
        seat(world, player)
    heirs = accounts.heirs(db)
    for id in sorted(world.players.keys() - present.players.keys()):
        heir = id
        while heir != NOBODY and heir not in present.players:
            heir = heirs.get(heir, NOBODY)
        unseat(world, id, heir)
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
