"""Who leads, and what it takes to win."""

from collections.abc import Iterator

from legends.common.prose import several
from legends.engine.record import Standing, Standings
from legends.present.blocks import Block, Column, Paragraph, Row, Section, Table, quiet, strong
from legends.present.briefing import Briefing
from legends.present.sections.score import every_score, goal_words, own_score
from legends.world.rules.rule_set import Rules
from legends.world.world import World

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


def victory_words(standings: Standings, rules: Rules, world: World) -> str:
    campaign, words = rules.campaign, [*goal_words(standings, rules, world)]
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
    if rules.victory:
        return " ".join(words)
    words.append(
        f"Score = towns × {campaign.score.town:,} + heads ÷ {campaign.score.heads_a_point:,}, "
        "rounded down."
    )
    return " ".join(words)


def own_standings(briefing: Briefing) -> Iterator[Section]:
    if standings := briefing.result.standings:
        yield standings_section(standings, briefing.result.rules, briefing.world)


def standings_section(standings: Standings, rules: Rules, world: World) -> Section:
    """From a view, or for the GM from the whole world."""
    own = None if world.viewer is None else world.side(world.viewer)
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
            *([] if rules.victory else [f"{side.heads:,}"]),
            f"{side.score:,}",
        )
        rows.append(list(map(strong, cells)) if side.side == own or side.winner else cells)
    columns = [*_COLUMNS[:4], _COLUMNS[5]] if rules.victory else _COLUMNS
    blocks: list[Block] = [Paragraph(victory_words(standings, rules, world)), Table(columns, rows)]
    if len(rows) < len(sides):
        words = f"The leaders and your neighbours, of {len(sides):,} sides."
        blocks.append(Paragraph(quiet(words), "minor"))
    if world.viewer is None:
        blocks += every_score(rules, world)
    else:
        blocks += own_score(standings, rules, world, world.viewer)
    return Section("standings", "Standings", blocks)
