from pathlib import Path

import click

from legends.cli.console import PATH, game_argument, opened, say, warn
from legends.common.prose import several


@click.command()
@game_argument
@click.option("--world", type=PATH, metavar="FILE", help="An export, as you have edited it.")
@click.option("--rules", type=PATH, metavar="FILE", help="What is to differ from the rules now.")
@click.option("--tell", metavar="TEXT", help="Words for the players whom the edit touches.")
@click.option("--revert", is_flag=True, help="Take back the edits since the last turn.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and store nothing.")
def command(
    folder: Path,
    world: Path | None,
    rules: Path | None,
    tell: str | None,
    revert: bool,
    dry_run: bool,
) -> None:
    """Change the present world, or the rules from now on.

    Only what you changed in an export is applied. The difference is shown and recorded, and the
    next gm.pdf prints it.
    """
    if bool(world or rules) == revert:
        raise click.UsageError("Give --world FILE, --rules FILE or both; or else --revert.")
    from legends.service.edits.editing import edit

    with opened(folder) as game:
        changes, notes, warnings = edit(game, world, rules, tell, dry=dry_run)
    count = several(len(changes), "change")
    total = (
        f"This was a dry run of {count}: nothing was stored." if dry_run else f"Recorded {count}."
    )
    say(*changes, *notes, total if changes else "Nothing differs.")
    for warning in warnings:
        warn(warning)
