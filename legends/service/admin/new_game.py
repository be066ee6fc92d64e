"""Starts a game."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.common.disk import sync
from legends.common.progress import UNWATCHED, Watch
from legends.engine.record import TurnRecord
from legends.engine.turn import opening
from legends.records import Member
from legends.service.admin.new_world import drawn_world, secret_seed
from legends.service.club.automation import read_positions
from legends.service.folder.files import DATABASE, SETTINGS, building
from legends.service.folder.settings import new_settings_text
from legends.service.game import Game
from legends.service.reports.publishing import draw, save_checksums
from legends.service.turns.running import Ran, engine_version, header_for, run_turn
from legends.store import accounts, schema, snapshots, turns
from legends.store.club.members import save_member
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def new_game(
    folder: Path,
    world: World,
    rules: Rules,
    *,
    now: datetime | None = None,
    autoplay: Sequence[str] = (),
    level: str | None = None,
    settings: str | None = None,
    watch: Watch = UNWATCHED,
) -> None:
    """Makes the game and its opening reports, or else nothing. A world with no seed gets one."""
    styles = read_positions(autoplay, world.players, level)
    unmailed = {number: replace(world.players[number], email=None) for number in styles}
    world = replace(world, players=world.players | unmailed)
    with (
        _created(folder, world, rules, now or datetime.now(UTC), watch, settings) as game,
        game.writing("new") as db,
    ):
        for number, style in styles.items():
            save_member(db, number, Member(style=str(style)))


def new_demo(folder: Path, watch: Watch = UNWATCHED) -> list[Ran]:
    """Makes the sample game, and runs each turn that it has orders for."""
    world, rules = drawn_world(bundled("templates/sample-world.xml"), None, None)
    played = []
    with _created(folder, world, rules, datetime.now(UTC), watch) as game:
        while (orders := bundled(f"orders/turn-{game.present().turn + 1}")).is_dir():
            played.append(run_turn(game, orders=orders, force=True, watch=watch))
    return played


@contextmanager
def _created(
    folder: Path,
    world: World,
    rules: Rules,
    now: datetime,
    watch: Watch,
    settings: str | None = None,
) -> Iterator[Game]:
    with building(folder) as site:
        (site / SETTINGS).write_text(settings or new_settings_text(), "utf-8")
        sync(site / SETTINGS)
        (site / DATABASE).touch()
        with closing(Game(site)) as game:
            watch.stage("Saving")
            schema.upgrade(game.database)
            if world.seed is None:
                world = replace(world, seed=secret_seed())
            world, events = opening(world, rules)
            record = TurnRecord(world, rules, events, header_for(game.settings))
            with game.writing("new") as db:
                snapshot = snapshots.save_world(db, world, rules, "start", None, now)
                turns.save_turn(db, snapshot, record, {}, now, engine_version())
                turns.mark_reported(db, snapshot)  # no one sees the game until they are
                for player in world.players:
                    accounts.begin_tenure(db, player)
            with game.reports_lock("new"):
                save_checksums(
                    game, game.turn(), draw(game.record(), game.reports_folder(world.turn), watch)
                )
            yield game
