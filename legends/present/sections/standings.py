"""Who leads, the sums behind a score, and what it takes to win."""

from collections.abc import Iterator

from legends.common.prose import several
from legends.engine.economy.scoring import tallies
from legends.engine.record import Standing, Standings, StatedGoal
from legends.engine.victory.goals import stated_goals
from legends.present.blocks import Block, Column, Paragraph, Row, Section, Table, quiet, strong
from legends.present.briefing import Briefing
from legends.present.sections.score import own_score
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
    words = [] if world.winners else [*_terms(standings, rules, world), standings.story or ""]
    if not rules.victory:
        score = rules.campaign.score
        words.append(
            f"Score = towns × {score.town:,} + heads ÷ {score.heads_a_point:,}, rounded down."
        )
    return " ".join(filter(None, words)) or "The game is over."


def _terms(standings: Standings, rules: Rules, world: World) -> Iterator[str]:
    """Those that `judge` applies, in its order."""
    rule, last, now = rules.victory, rules.campaign.last_turn, world.turn + 1
    first = max(now, min(rule.first_turn, last or rule.first_turn) if rule else 0)
    if standings.story_turn and standings.story_turn <= first:
        return  # a story's ending comes before the judging
    is_last, early = 0 < last <= first, f", but not before turn {first}" * (first > now)
    if standings.needed is not None:
        share = f"{standings.needed:,} of the {several(standings.towns, 'town')}"
        yield f"A side wins by holding {share} ({rules.campaign.victory_share}%){early}."
        leader = max(standings.sides, key=lambda side: side.towns, default=None)
        if leader and 0 < (short := standings.needed - leader.towns) <= standings.needed / 4:
            yield f"{leader.name} needs only {short:,} more."
    if rule and standings.goal is not None and not is_last:  # then the highest score wins anyway
        goal = f"A side wins by reaching a score of {standings.goal:,}"
        falls = f" That goal falls with each turn after turn {first}." * rule.falls_after(first)
        yield f"{goal}{early or ', in any turn'}.{falls}"
    if last and not standings.story_turn:
        unless = "If no side has won by then, the" if standings.needed or not is_last else "The"
        yield f"The game ends with turn {max(last, now)}. {unless} highest score wins."


def own_standings(briefing: Briefing) -> Iterator[Section]:
    if standings := briefing.result.standings:
        section = standings_section(standings, briefing.result.rules, briefing.world)
        section.blocks = [*section.blocks, *own_score(briefing.result)]
        yield section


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
    blocks: list[Block] = []
    if standings.sides or standings.story or world.winners:
        blocks.append(Paragraph(victory_words(standings, rules, world)))
    if goals := standings.goals if own else stated_goals(world, None):
        blocks.append(Table(_GOALS, [_goal_row(goal) for goal in goals]))
    if rows:
        blocks.append(Table(columns, rows))
    if len(rows) < len(sides):
        words = f"The leaders and your neighbours, of {len(sides):,} sides."
        blocks.append(Paragraph(quiet(words), "minor"))
    if world.viewer is None:
        blocks += every_score(rules, world)
    return Section("standings", "Standings", blocks)


def _goal_row(goal: StatedGoal) -> Row:
    if goal.state == "closed":
        return quiet(goal.text), quiet(goal.progress)
    return strong(goal.text) if goal.wins else goal.text, goal.progress or "Not yet done."


_GOALS = [Column("Goal", 60), Column("Progress", 44)]
_FIGURES = ("towns", "heads", "crowns", "profit", "conquest", "wealth", "renown", "score")


def every_score(rules: Rules, world: World) -> Iterator[Block]:
    """For the GM."""
    if rules.victory:
        owned = tallies(world, rules)
        columns = [Column("Player", 28), *(Column(f.capitalize(), 10, "right") for f in _FIGURES)]
        rows: list[Row] = [
            (player.label, *(f"{getattr(owned[player.id], name):,}" for name in _FIGURES))
            for player in world.players.values()
        ]
        yield Table(columns, rows)
