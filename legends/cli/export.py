import sys
from pathlib import Path

import click

from legends.cli.console import TURN, game_argument, opened


@click.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="As turn N left it, before any later edit.")
@click.option("--rules", "only_rules", is_flag=True, help="Print the rules instead.")
def command(folder: Path, turn: int | None, only_rules: bool) -> None:
    """Print the whole world as XML, secrets and all, or the rules in force."""
    from legends.formats.rules_file import write_rules
    from legends.formats.world_writer import write_world
    from legends.store import snapshots

    with opened(folder) as game, game.reading() as db:
        snapshot = game.present().id if turn is None else game.turn(turn).snapshot
        rules = snapshots.load_rules(db, snapshot)
        world = None if only_rules else snapshots.load_world(db, snapshot)
    sys.stdout.buffer.write(write_world(world, rules) if world else write_rules(rules).encode())
    sys.stdout.buffer.flush()
