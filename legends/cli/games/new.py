from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, progress, say, warn
from legends.common.prose import several
from legends.service.folder.files import SETTINGS, refuse_if_used, reports_folder


@click.command()
@game_argument
@click.option("--world", "world_file", type=PATH, metavar="FILE", help="A world, or an export.")
@click.option("--scenario", type=PATH, metavar="NAME", help="drowned-bell, or your own folder.")
@click.option("--players", type=int, metavar="N", help="Generate a world for N players, or seat N.")
@click.option("--factions", type=int, metavar="K", help="Band those players into K factions.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="Rules that differ.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Else a secret one.")
@click.option(
    "--autoplay", multiple=True, metavar="WHO", help="The autoplayer's positions: 2-6, or 3=trader."
)
def command(
    folder: Path,
    world_file: Path | None,
    scenario: Path | None,
    players: int | None,
    factions: int | None,
    rules_file: Path | None,
    seed: int | None,
    autoplay: tuple[str, ...],
) -> None:
    """Create a game in the new folder GAME, with its opening reports."""
    if scenario and (world_file or factions is not None):
        raise click.UsageError("A scenario has its own world and factions. Leave those out.")
    if not scenario and (world_file is None) == (players is None):
        raise click.UsageError("Give either --world FILE or --players N, or --scenario NAME.")
    if factions is not None and players is None:
        raise click.UsageError("--factions goes with --players. A world file names its own.")
    refuse_if_used(folder)
    from legends.formats.slips.naming import slip_warnings
    from legends.service.admin.new_game import (
        drawn_world,
        export_warning,
        generated_world,
        load_warning,
        new_game,
        seed_warning,
        seeded,
    )
    from legends.service.admin.scenarios import scenario_files, scenario_world

    with progress() as watch:
        watch.stage("Making the world")
        if scenario:
            world, rules = scenario_world(scenario, players, rules_file, seed)
            world = seeded(world, None, seed)
        elif world_file:
            world, rules = drawn_world(world_file, rules_file, seed)
            world = seeded(world, world_file, seed)
        else:
            world, rules = generated_world(folder, players or 0, factions, rules_file, seed)
        drawn, own_rules = scenario_files(scenario) if scenario else (world_file, None)
        warnings = [
            seed_warning(world),
            export_warning(world_file, rules_file),
            load_warning(world, rules),
            *slip_warnings(world, rules, drawn, [own_rules, rules_file]),
        ]
        new_game(folder, world, rules, autoplay=autoplay, watch=watch)
    size = f"{several(len(world.players), 'player')} and {several(len(world.forces), 'force')}"
    say(
        f"Created {world.name}: {size} on a map of {world.map.width} by {world.map.height}.",
        f"The opening reports are in {reports_folder(folder, world.turn)}",
        f"The settings are in {folder / SETTINGS}",
    )
    for warning in filter(None, warnings):
        warn(warning)
