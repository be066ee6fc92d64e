from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from legends.cli.console import PLAYER, TURN, game_argument, hide_output, opened
from legends.common.prose import one_line, several

if TYPE_CHECKING:
    from legends.service.orders.showing import Versions


@click.command()
@game_argument
@click.argument("number", metavar="N", type=PLAYER)
@click.option("--turn", type=TURN, metavar="T", help="That turn's, rather than the coming one's.")
@click.option("--all", "whole", is_flag=True, help="Also print the lines of the other versions.")
def command(folder: Path, number: int, turn: int | None, whole: bool) -> None:
    """Print player N's stored orders, and list every version with when and how it came.

    What is printed is an order file, which `legends submit` takes.
    """
    from legends.service.orders.showing import order_versions

    with opened(folder) as game:
        found = order_versions(game, number, turn)
    hide_output()
    click.echo("\n".join(_lines(found, whole)))


def _lines(found: "Versions", whole: bool) -> Iterator[str]:
    standing, count = found.standing, several(len(found.every), "version")
    yield f"# {found.player.label}, turn {found.turn}: {count if found.every else 'no orders'}."
    for number, each in enumerate(found.every, 1):
        stands = standing is not None and each.id == standing.id
        fate = (" This one was run." if found.was_run else " This one stands.") if stands else ""
        came = f"{each.received_at:%Y-%m-%d %H:%M:%S} UTC ({each.source}: {one_line(each.name)})"
        yield f"# {number}. {came}, {several(len(each.lines), 'line')}.{fate}"
        if whole and not stands:
            yield from (f"#      {line.text}" for line in each.lines)
    if standing:
        yield from (f"PLAYER {found.player.id}", f"TURN {found.turn}")
        yield from (line.text for line in standing.lines)
