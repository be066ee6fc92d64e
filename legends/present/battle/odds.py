"""The odds of a tried battle, as lines for the terminal and as a report."""

from msgspec.structs import replace

from legends.battle.trial import Odds
from legends.common.prose import several
from legends.present.battle.section import battle_section
from legends.present.blocks import Masthead, Paragraph, Report, Section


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


def odds_report(name: str, odds: Odds, seed: int) -> Report:
    lines = [Paragraph(line.strip()) for line in odds_lines(odds)]
    example = replace(battle_section(odds.example), title="The first of those battles")
    head = Masthead(name, f"A trial battle: {several(odds.runs, 'run')}")
    return Report(head, [name, f"seed {seed}"], [], [Section("odds", "The odds", lines), example])
