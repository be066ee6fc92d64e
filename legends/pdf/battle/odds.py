"""The odds of a tried battle, for the terminal and on paper."""

from legends.battle.trial import Odds
from legends.common.prose import several
from legends.pdf.battle.pages import draw_battle
from legends.pdf.kit.sheet import Sheet


def odds_lines(odds: Odds) -> list[str]:
    runs = odds.runs
    lines = []
    for side in odds.sides:
        low, high = odds.likely(side.wins)
        lines.append(
            f"{side.name}: won {side.wins / runs:.1%} ({side.wins:,} of {runs:,}; likely "
            f"{low:.0%} to {high:.0%}), with mean losses of {side.dead / runs:,.1f} of "
            f"{side.heads:,}."
        )
        fallen = [f"{who} {count / runs:.0%}" for who, count in side.fallen.most_common(8) if count]
        if fallen:
            lines.append(f"  Chance of dying: {', '.join(fallen)}.")
        if side.injuries:
            lines.append(f"  Mean injuries: {side.injuries / runs:.2f}.")
    rounds = f"A battle lasts {odds.rounds / runs:.1f} rounds on average."
    return [*lines, f"Drawn: {odds.draws / runs:.1%}. {rounds}"]


def odds_pdf(name: str, odds: Odds, seed: int) -> bytes:
    sheet = Sheet([name, f"seed {seed}"])
    sheet.masthead(name, f"A trial battle: {several(odds.runs, 'run')}")
    sheet.heading("The odds")
    for line in odds_lines(odds):
        sheet.paragraph(line.strip(), indent=12 * line.startswith(" "), after=2)
    draw_battle(sheet, odds.example, title="The first of those battles")
    return sheet.finish()
