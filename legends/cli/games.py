"""Commands that start, change, copy and check a whole game."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from legends.cli.browser import serve
from legends.cli.console import (
    PATH,
    PORT,
    TURN,
    game_argument,
    hide_output,
    opened,
    progress,
    say,
    warn,
)
from legends.common.prose import several
from legends.service.folder.files import DATABASE, SETTINGS, refuse_if_used, reports_folder


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default=Path("demo"))
@click.option("--serve", "serves", is_flag=True, help="Then serve it, with a link for each player.")
@click.option("--port", type=PORT, default=8000, show_default=True, help="For --serve.")
def demo_command(folder: Path, serves: bool, port: int) -> None:
    """Create the sample game in DIR (by default, demo) and run its turns."""
    # A second visit finds the game as it was left.
    if not (serves and (folder / DATABASE).exists()):
        _make_demo(folder)
    if serves:
        serve(folder, "127.0.0.1", port, players_links=True)


def _make_demo(folder: Path) -> None:
    from legends.service.admin.new_game import new_demo

    with progress() as watch:
        played = new_demo(folder, watch)
    for ran in played:
        orders = f"{several(ran.lines, 'order')} from {several(ran.senders, 'player')}"
        say(f"Turn {ran.turn}: {orders}. The PDFs are in {reports_folder(folder, ran.turn)}")
    first = reports_folder(folder, played[0].turn)
    say(f"Open {first / 'player-1.pdf'} to see a player's report, or gm.pdf beside it for all.")


@click.command()
@game_argument
@click.option("--world", "world_file", type=PATH, metavar="FILE", help="A world, or an export.")
@click.option(
    "--scenario", type=PATH, metavar="NAME", help="drowned-bell, gannet-light, or your own folder."
)
@click.option("--players", type=int, metavar="N", help="Generate a world for N players, or seat N.")
@click.option("--factions", type=int, metavar="K", help="Band those players into K factions.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="Rules that differ.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Else a secret one.")
@click.option(
    "--autoplay", multiple=True, metavar="WHO", help="The autoplayer's positions: 2-6, or 3=trader."
)
@click.option("--level", metavar="LEVEL", help="The autoplayer's: easy, normal or hard.")
def new_command(
    folder: Path,
    world_file: Path | None,
    scenario: Path | None,
    players: int | None,
    factions: int | None,
    rules_file: Path | None,
    seed: int | None,
    autoplay: tuple[str, ...],
    level: str | None,
) -> None:
    """Create a game in the new folder GAME, with its opening reports."""
    if scenario and (world_file or factions is not None):
        raise click.UsageError("A scenario has its own world and factions. Leave those out.")
    if not scenario and (world_file is None) == (players is None):
        raise click.UsageError("Give either --world FILE or --players N, or --scenario NAME.")
    if factions is not None and players is None:
        raise click.UsageError("--factions goes with --players. A world file names its own.")
    if level and not autoplay:
        raise click.UsageError("--level goes with --autoplay.")
    refuse_if_used(folder)
    from legends.service.admin.new_game import new_game
    from legends.service.admin.new_world import new_world

    with progress() as watch:
        watch.stage("Making the world")
        world, rules, warnings = new_world(
            folder, world_file, scenario, players, factions, rules_file, seed
        )
        new_game(folder, world, rules, autoplay=autoplay, level=level, watch=watch)
    size = f"{several(len(world.players), 'player')} and {several(len(world.forces), 'force')}"
    say(
        f"Created {world.name}: {size} on a map of {world.map.width} by {world.map.height}.",
        f"The opening reports are in {reports_folder(folder, world.turn)}",
        f"The settings are in {folder / SETTINGS}",
    )
    warn(*warnings)


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="As turn N left it, before any later edit.")
@click.option("--rules", "only_rules", is_flag=True, help="Print the rules instead.")
def export_command(folder: Path, turn: int | None, only_rules: bool) -> None:
    """Print the whole world as XML, secrets and all, or the rules in force."""
    from legends.service.edits.exporting import export

    with opened(folder) as game:
        data = export(game, turn, only_rules)
    if not only_rules:
        hide_output()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _change(name: str, words: str, help: str) -> Callable[[Callable[..., None]], Any]:
    return click.option(name, nargs=len(words.split()), multiple=True, metavar=words, help=help)


@click.command()
@game_argument
@click.option("--world", type=PATH, metavar="FILE", help="An export, as you have edited it.")
@click.option("--rules", type=PATH, metavar="FILE", help="What is to differ from the rules now.")
@_change("--give", "WHO ITEM COUNT", "Give items or people to a force, or items to a character.")
@_change("--take", "WHO ITEM COUNT", "Take them away. COUNT may be `all`.")
@_change("--move", "FORCE X,Y", "Put a force in another province.")
@_change("--walls", "TOWN COURSES", "Set a town's walls.")
@_change("--province", "X,Y WHAT", "Set its terrain, or give road, river, barrier, no-road, etc.")
@click.option("--tell", metavar="TEXT", help="Words for the players whom the edit touches.")
@click.option("--revert", is_flag=True, help="Take back the edits since the last turn.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and store nothing.")
def edit_command(
    folder: Path,
    world: Path | None,
    rules: Path | None,
    tell: str | None,
    revert: bool,
    dry_run: bool,
    **asked: tuple[tuple[str, ...], ...],
) -> None:
    """Change the present world, or the rules from now on.

    Only what you changed in an export is applied. The difference is shown and recorded, and the
    next gm.pdf prints it. A force or character is given by its id or its name.
    """
    small = [(name, words) for name, given in asked.items() for words in given]
    if bool(world or rules) + bool(small) + revert != 1:
        raise click.UsageError(
            "Give --world FILE, --rules FILE or both; or any of --give, --take, --move, --walls "
            "and --province; or else --revert."
        )
    from legends.service.edits.editing import edit, edit_by
    from legends.service.edits.small_changes import with_changes

    with opened(folder) as game:
        changes, notes, warnings, _ = (
            edit_by(game, partial(with_changes, small), tell, dry=dry_run)
            if small
            else edit(game, world, rules, tell, dry=dry_run)
        )
    count = several(len(changes), "change")
    total = (
        f"This was a dry run of {count}: nothing was stored." if dry_run else f"Recorded {count}."
    )
    say(*changes, *notes, total if changes else "Nothing differs.")
    warn(*warnings)


@click.command()
@game_argument
def verify_command(folder: Path) -> None:
    """Check each turn's totals, replay it from its stored start, and name the first difference.

    Exits with 1 on a fault. Rewording is no difference. A turn that an earlier release ran may
    differ by a correction, which is named and is no fault.
    """
    from legends.service.turns.verifying import verify

    with opened(folder) as game, progress() as watch:
        verdict = verify(game, watch)
    say(*verdict.corrected, *verdict.faults)
    if verdict.faults:
        raise click.exceptions.Exit(1)
    say(f"Replayed {several(verdict.replayed, 'turn')}, and found no fault.")


@click.command()
@game_argument
@click.argument("file", type=PATH)
def backup_command(folder: Path, file: Path) -> None:
    """Write the whole game to FILE. It is safe while the game is in use."""
    from legends.service.admin.backups import backup

    with opened(folder) as game:
        backup(game, file)
    say(f"Backed up to {file}. It holds every secret of the game, so keep it from the players.")


@click.command()
@click.argument("file", type=PATH)
@game_argument
def restore_command(file: Path, folder: Path) -> None:
    """Make the new folder GAME from the backup FILE, with every turn's reports.

    FILE may be the folder that [backup] copied to. Then the newest copy is taken, and a folder of
    games comes back whole, with its settings and accounts.
    """
    from legends.service.admin.backups import restore
    from legends.service.admin.recovery import recover

    with progress() as watch:
        if file.is_dir():
            recover(file, folder, say, watch)
            say("Orders that came after that, other than by mail, must be sent again.")
            return
        present, since = restore(file, folder, watch)
    say(f"Restored {present.name} to {folder}, as it stood after turn {present.turn}.")
    if since.lost:
        last = since.turn + len(since.lost) - 1
        say(
            f"The game had gone on to turn {last}. Mail that came since the backup is taken for "
            "the turn that it was sent for. Orders that came any other way must be submitted again."
        )
    if not since.is_sure:
        say(
            "It is not known how far the game had gone on. Mail from before now with no TURN line "
            "replaces no stored orders: its sender is asked to send it again."
        )
