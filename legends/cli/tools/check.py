"""`legends check`: a player's forecast, with no game at hand."""

from pathlib import Path

import click

from legends.common import limits
from legends.common.faults import Fault, InputError, faulty
from legends.common.files import read_text
from legends.engine.forecasts.comments import needless_warnings
from legends.engine.forecasts.forecast import forecast
from legends.formats.result.reader import load_view
from legends.language.scanner import read_order_file
from legends.present.text.forecast_text import forecast_text


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--result",
    required=True,
    metavar="XML",
    type=click.Path(path_type=Path),
    help="The player-N.xml that came with your last report.",
)
def command(file: Path, result: Path) -> None:
    """Forecast the order FILE from your last result. Exit status 1 if a line needs mending."""
    text = read_text(file, limits.ORDER_FILE_BYTES, "an order file")
    orders = read_order_file(text, str(file))
    view, rules = load_view(result)
    mine = [section for section in orders.sections if section.player == view.viewer]
    others = [section for section in orders.sections if section.player != view.viewer]
    if others and not mine:
        message = (
            f"these are player {others[0].player}'s orders, and {result} is player {view.viewer}'s."
        )
        raise faulty(
            str(file), others[0].line, f"{message} Mend the number, or name your own result."
        )
    orders.sections = mine
    if faults := orders.mismatches(view.name, view.turn + 1, view.players):
        raise InputError(faults)
    for section in others:
        click.echo(f"Player {section.player}'s section is not checked: it needs their own result.")
    needless = needless_warnings(mine[0], view)
    for warning in (each for each in orders.warnings if each not in needless):
        click.echo(f"Warning: {warning}")
    flaws = [Fault(str(file), each.line, each.flaw) for each in mine[0].blocks if each.flaw]
    for flaw in flaws:
        click.echo(f"Warning: {flaw}")
    expected = forecast(view, mine[0].lines, rules)
    click.echo(forecast_text(expected), nl=False)
    if expected.faults or flaws:
        raise click.exceptions.Exit(1)
