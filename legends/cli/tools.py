"""Commands that try out orders or a battle, with no game at hand."""

from itertools import count
from pathlib import Path

import click

from legends.cli.console import PATH, progress, say
from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import Fault, InputError, faulty
from legends.common.files import read_text
from legends.common.prose import several

_MOST_RUNS = 100_000


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--result",
    required=True,
    metavar="XML",
    type=click.Path(path_type=Path),
    help="The player-N.xml that came with your last report.",
)
def check_command(file: Path, result: Path) -> None:
    """Forecast the order FILE from your last result. Exit status 1 if a line needs mending."""
    from legends.engine.forecast import forecast
    from legends.formats.result.reader import load_view
    from legends.language.scanner import read_order_file
    from legends.language.sections import needless_warnings
    from legends.present.text.forecast_text import forecast_text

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
    flaws = [Fault(str(file), each.line, each.flaw) for each in mine[0].blocks if each.flaw]
    for warning in [each for each in orders.warnings if each not in needless] + flaws:
        click.echo(f"Warning: {warning}")
    expected = forecast(view, mine[0].lines, rules)
    click.echo(forecast_text(expected), nl=False)
    if expected.faults or flaws:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--runs", type=click.IntRange(1, _MOST_RUNS), default=100, metavar="N", show_default=True,
    help="How often to fight it.",
)  # fmt: skip
@click.option("--seed", type=int, default=1, metavar="N", help="Other dice than the usual ones.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="A game's own rules.")
@click.option("--pdf", type=PATH, metavar="FILE", help="Where the PDF goes, if not this folder.")
def battle_command(
    file: Path, runs: int, seed: int, rules_file: Path | None, pdf: Path | None
) -> None:
    """Try a battle outside any game: print the odds and mean losses, and draw one run as a PDF.

    FILE is a battle file, or the name of an example: ford, siege, boarding or haunting.
    """
    from legends.common.disk import write_whole
    from legends.formats.battle_file import load_trial
    from legends.formats.rules_file import load_rules, standard_rules
    from legends.pdf.report import report_pdf
    from legends.present.battle.odds import odds_lines, odds_report

    examples = {each.stem: each for each in bundled("templates/battles").glob("*.toml")}
    if not file.exists() and str(file) in examples:
        file = examples[str(file)]
        say(f"This is the example {file}. Copy it to make your own.")
    rules = load_rules(rules_file) if rules_file else standard_rules()
    trial = load_trial(file, rules)
    pdf = pdf or _free_name(file.stem)
    if pdf.suffix.lower() != ".pdf" or pdf.is_dir() or not pdf.parent.is_dir():
        raise faulty(
            str(pdf), None, "give --pdf a name that ends in .pdf, in a folder that exists."
        )
    with progress() as watch:
        watch.stage("Fighting", runs)
        odds = trial.odds(rules, runs, seed, watch.step)
    write_whole(pdf, report_pdf(odds_report(trial.name, odds, seed)))
    say(f"{trial.name}: {several(runs, 'run')}", *odds_lines(odds), f"One battle is drawn in {pdf}")


def _free_name(stem: str) -> Path:
    """The first that holds no one's own document."""
    from legends.pdf.kit.document import CREATOR

    paths = (Path(f"{stem}-{n}.pdf" if n > 1 else f"{stem}.pdf") for n in count(1))
    return next(p for p in paths if not p.is_file() or CREATOR.encode() in p.read_bytes())
