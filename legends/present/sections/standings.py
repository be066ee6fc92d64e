"""Who leads, and what it takes to win."""

from collections.abc import Iterator

from legends.common.prose import several
from legends.engine.record import Standing, Standings
from legends.present.blocks import Block, Column, Paragraph, Row, Section, Table, quiet, strong
from legends.present.briefing import Briefing
from legends.world.rules.rule_set import Rules
from legends.world.world import Side

_LEADERS, _NEIGHBOURS = 25, 3  # what a player is shown of a long table
_COLUMNS = [
    Column("Rank", 7),
    Column("Side", 40),
    Column("Towns", 9, "right"),
    Column("Share", 9, "right"),
    Column("Heads, about", 13, "right"),
    Column("Score", 10, "right"),
]


def ranked(standings: Standings) -> list[tuple[int, Standing]]:
    """Sides that are level share a rank."""
    ranks: dict[tuple[bool, int, int], int] = {}
    return [
        (ranks.setdefault((side.winner, side.towns, side.score), place), side)
        for place, side in enumerate(standings.sides, 1)
    ]


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def victory_words(standings: Standings, rules: Rules) -> str:
    campaign, words = rules.campaign, []
    if standings.needed is not None:
        words.append(
            f"A side wins by holding {standings.needed:,} of the "
            f"{several(standings.towns, 'town')} ({campaign.victory_share}%)."
        )
        leader = max(standings.sides, key=lambda side: side.towns, default=None)
        over = any(side.winner for side in standings.sides)
        if (
            leader
            and not over
            and 0 < (short := standings.needed - leader.towns) <= standings.needed / 4
        ):
            words.append(f"{leader.name} needs only {short:,} more.")
    if campaign.last_turn:
        words.append(f"After turn {campaign.last_turn} the highest score wins.")
    words.append(
        f"Score = towns × {campaign.score.town:,} + heads ÷ {campaign.score.heads_a_point:,}, "
        "rounded down."
    )
    return " ".join(words)


def own_standings(briefing: Briefing) -> Iterator[Section]:
    if standings := briefing.result.standings:
        yield standings_section(standings, briefing.result.rules, briefing.player.side)


def standings_section(standings: Standings, rules: Rules, own: Side | None) -> Section:
    rows: list[Row] = []
    sides = ranked(standings)
    mine = next((index for index, (_, side) in enumerate(sides) if side.side == own), None)
    for index, (rank, side) in enumerate(sides):
        if mine is not None and index >= _LEADERS and abs(index - mine) > _NEIGHBOURS:
            continue
        name = side.name + " (you)" * (side.side == own) + ": WINNER" * side.winner
        share = f"{100 * side.towns // max(1, standings.towns)}%"
        cells = (
            ordinal(rank),
            name,
            f"{side.towns:,}",
            share,
            f"{side.heads:,}",
            f"{side.score:,}",
        )
        rows.append(list(map(strong, cells)) if side.side == own or side.winner else cells)
    blocks: list[Block] = [Paragraph(victory_words(standings, rules)), Table(_COLUMNS, rows)]
    if len(rows) < len(sides):
        words = f"The leaders and your neighbours, of {len(sides):,} sides."
        blocks.append(Paragraph(quiet(words), "minor"))
    return Section("standings", "Standings", blocks)
