"""The odds of a tried battle, as lines for the terminal and as a report."""

from collections.abc import Iterator

from msgspec.structs import replace

from legends.battle.trial import Odds
from legends.common.prose import several
from legends.present.battle.section import battle_section
from legends.present.blocks import Block, Bullets, Masthead, Paragraph, Report, Section


def odds_lines(odds: Odds) -> list[str]:
    lines = []
    for words, details in _chances(odds):
        lines += [words, *(f"  {detail}" for detail in details)]
    return lines


def _chances(odds: Odds) -> Iterator[tuple[str, list[str]]]:
    """Each side's chances and then those of a draw, with the details that go under them."""
    runs = odds.runs
    for side in odds.sides:
        low, high = odds.likely(side.wins)
        details = []
        words = (
            f"{side.name}: won {side.wins / runs:.1%} ({side.wins:,} of {runs:,}; likely "
            f"{low:.0%} to {high:.0%}), with mean losses of {side.dead / runs:,.1f} of "
            f"{side.heads:,}."
        )
        fallen = [f"{who} {count / runs:.0%}" for who, count in side.fallen.most_common(8) if count]
        if fallen:
            details.append(f"Chance of dying: {', '.join(fallen)}.")
        if side.injuries:
            details.append(f"Mean injuries: {side.injuries / runs:.2f}.")
        yield words, details
    rounds = f"A battle lasts {odds.rounds / runs:.1f} rounds on average."
    yield f"Drawn: {odds.draws / runs:.1%}. {rounds}", []


def odds_report(name: str, odds: Odds, seed: int) -> Report:
    lines: list[Block] = []
    for words, details in _chances(odds):
        lines += [Paragraph(words), Bullets(details)]
    example = replace(battle_section(odds.example), title="The first of those battles")
    head = Masthead(name, f"A trial battle: {several(odds.runs, 'run')}")
    return Report(head, [name, f"seed {seed}"], [], [Section("odds", "The odds", lines), example])
