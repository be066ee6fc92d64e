"""Starts a game."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.common.disk import sync
from legends.common.faults import Fault, InputError
from legends.common.limits import NAME_LENGTH
from legends.common.progress import UNWATCHED, Watch
from legends.common.prose import listing, one_line
from legends.engine.movement.pace import hindrance
from legends.engine.record import TurnRecord
from legends.engine.turn import opening
from legends.formats.rules_file import load_rules, standard_rules
from legends.formats.world.reader import load_world
from legends.records import Member
from legends.service.admin.campaign_rules import over_campaign
from legends.service.club.automation import read_positions
from legends.service.edits.exporting import is_export, is_published
from legends.service.folder.files import DATABASE, SETTINGS, building
from legends.service.folder.settings import new_settings_text
from legends.service.game import Game
from legends.service.reports.checksums import save_checksums
from legends.service.reports.publishing import draw
from legends.service.turns.running import Ran, engine_version, header_for, run_turn
from legends.store import accounts, schema, snapshots, turns
from legends.store.club.members import save_member
from legends.world.rules.economy import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_ITS_RULES = "Save them with `legends export GAME --rules`, and give that file with --rules."


def new_game(
    folder: Path,
    world: World,
    rules: Rules,
    *,
    now: datetime | None = None,
    autoplay: Sequence[str] = (),
    watch: Watch = UNWATCHED,
) -> None:
    """Makes the game and its opening reports, or else nothing. A world with no seed gets one."""
    styles = read_positions(autoplay, world.players)
    unmailed = {number: replace(world.players[number], email=None) for number in styles}
    world = replace(world, players=world.players | unmailed)
    with (
        _founded(folder, world, rules, now or datetime.now(UTC), watch) as game,
        game.writing("new") as db,
    ):
        for number, style in styles.items():
            save_member(db, number, Member(style=style))


def drawn_world(file: Path, rules_file: Path | None, seed: int | None) -> tuple[World, Rules]:
    rules = load_rules(rules_file) if rules_file else standard_rules()
    try:
        world = load_world(file, rules)
    except InputError as error:
        if rules_file or not is_export(file):
            raise
        needs = Fault(str(file), None, f"this is an export, and needs its rules. {_ITS_RULES}")
        raise InputError([needs, *error.faults[:2]]) from None
    return (world if seed is None else replace(world, seed=seed)), rules


def generated_world(
    folder: Path, players: int, factions: int | None, rules_file: Path | None, seed: int | None
) -> tuple[World, Rules]:
    """The game is named after its folder."""
    from legends.worldgen.generate import campaign_rules, generate_world

    rules = campaign_rules(players, factions)
    if rules_file:
        rules = over_campaign(rules_file, rules)
    name = one_line(folder.resolve().name)[:NAME_LENGTH].strip() or "Legends"
    seed = _secret_seed() if seed is None else seed
    return generate_world(name, players, factions, seed, rules), rules


def seeded(world: World, file: Path | None, seed: int | None) -> World:
    """Others may hold a world's file, so only an export's seed is played unless the GM gives one.

    The key to the new ids is as public as the seed that it came from.
    """
    if seed is not None or world.seed is None or (file and is_export(file)):
        return world
    return replace(world, seed=None, id_block=None)


def export_warning(file: Path | None, rules_file: Path | None) -> str | None:
    if rules_file or not (file and is_export(file)):
        return None
    return (
        "Warning: an export holds no rules, so the standard ones apply. If its game has others, "
        f"make this one again with those. {_ITS_RULES}"
    )


def seed_warning(world: World) -> str | None:
    if not is_published(world.seed):
        return None
    return (
        f"Warning: the seed {world.seed} is the sample world's. It is published, so anyone can "
        "foresee the dice. For a real game, delete this folder, take any seed out of the world "
        "file, and create the game again with no --seed: a secret one is then drawn."
    )


def load_warning(world: World, rules: Rules) -> str | None:
    """A world that was drawn for the standard rules may hold more food than a campaign lets go."""
    stuck = [
        force.label
        for force in world.forces.values()
        if rules.campaign.supply and force.owner in world.players and hindrance(force, rules)
        if not hindrance(replace(force, items=force.items | {FOOD: 0}), rules)
    ]
    if not stuck:
        return None
    return (
        f"Warning: food weighs {rules.items[FOOD].weight:,} under these rules, so {listing(stuck)} "
        "cannot move. Give less food or more wagons, with `legends export` and `legends edit`."
    )


def new_demo(folder: Path, watch: Watch = UNWATCHED) -> list[Ran]:
    """Makes the sample game, and runs each turn that it has orders for."""
    world, rules = drawn_world(bundled("templates/sample-world.xml"), None, None)
    played = []
    with _founded(folder, world, rules, datetime.now(UTC), watch) as game:
        while (orders := bundled(f"orders/turn-{game.present().turn + 1}")).is_dir():
            played.append(run_turn(game, orders=orders, force=True, watch=watch))
    return played


@contextmanager
def _founded(
    folder: Path, world: World, rules: Rules, now: datetime, watch: Watch
) -> Iterator[Game]:
    with building(folder) as site:
        (site / SETTINGS).write_text(new_settings_text(), "utf-8")
        sync(site / SETTINGS)
        (site / DATABASE).touch()
        with closing(Game(site)) as game:
            watch.stage("Saving")
            schema.upgrade(game.database)
            if world.seed is None:
                world = replace(world, seed=_secret_seed())
            world, events = opening(world, rules)
            record = TurnRecord(world, rules, events, header_for(game.settings, now))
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


def _secret_seed() -> int:
    return secrets.randbits(63)
