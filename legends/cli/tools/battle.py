from itertools import count
from pathlib import Path

import click

from legends.cli.console import PATH, progress, say
from legends.common.bundled import bundled
from legends.common.faults import faulty
from legends.common.prose import several

_MOST_RUNS = 100_000


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--runs", type=click.IntRange(1, _MOST_RUNS), default=100, metavar="N", show_default=True,
    help="How often to fight it.",
)  # fmt: skip
@click.option("--seed", type=int, default=1, metavar="N", help="Other dice than the usual ones.")
@click.option("--rules", "rules_file", type=PATH, metavar="FILE", help="A game's own rules.")
@click.option("--pdf", type=PATH, metavar="FILE", help="Where the PDF goes, if not this folder.")
def command(file: Path, runs: int, seed: int, rules_file: Path | None, pdf: Path | None) -> None:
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
