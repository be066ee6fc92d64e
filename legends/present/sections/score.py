"""A player's score: each term with its sum, last turn's points and this turn's change."""

from collections.abc import Iterator

from legends.common.prose import counted, several
from legends.engine.club import Position
from legends.engine.economy.scoring import counts
from legends.engine.facts.game import RenownAwarded
from legends.engine.record import Result
from legends.engine.victory.history import position_in
from legends.present.blocks import Block, Cell, Column, Paragraph, Row, Table, quiet, strong
from legends.present.crowds import first_few

_TERM, _SUM = Column("Your score", 13), Column("Sum, with each ÷ rounded down", 70)
_POINTS = [Column(title, 10, "right") for title in ("Last turn", "Change", "Points")]
_MOST_NAMED = 6
_CARGO = "What you pay at a market comes off your profit at once, and comes back when you sell."


def own_score(result: Result) -> Iterator[Block]:
    if not result.rules.can_be_won:
        return
    now, world = position_in(result), result.world
    was = next((each for each in result.post.past if each.turn == world.turn - 1), None)
    yield Table([_TERM, *(_POINTS if was else _POINTS[2:]), _SUM], list(_rows(result, now, was)))
    if not result.rules.victory:
        return
    if was and (result.post.dealings or now.profit != was.profit):
        yield Paragraph(_profit(result, now, was), "minor")
    waiting = [
        f"{force.label} from turn {force.counts_from}"
        for force in world.forces.values()
        if force.owner == result.player and not counts(world, force)
    ]
    if waiting:
        yield Paragraph(f"These count only later: {first_few(waiting, _MOST_NAMED)}.", "minor")


def _rows(result: Result, now: Position, was: Position | None) -> Iterator[Row]:
    rule, score, old = result.rules.victory, result.rules.campaign.score, was or now

    def points(figure: int, before: int) -> list[str]:
        change = f"{figure - before:+,}" if figure != before else "0"
        return [f"{before:,}", change, f"{figure:,}"] if was else [f"{figure:,}"]

    conquest = (
        f"{several(now.scoring_towns, 'town')}{_since(now.scoring_towns, old.scoring_towns)} × "
        f"{score.town:,} + {several(now.scoring_heads, 'head')}"
        f"{_since(now.scoring_heads, old.scoring_heads)} ÷ {score.heads_a_point:,}"
    )
    yield "Conquest", *points(now.conquest, old.conquest), quiet(conquest)
    if rule:
        yield "Wealth", *points(now.wealth, old.wealth), quiet(_wealth(result, now, old))
        yield "Renown", *points(now.renown, old.renown), _renown(result, now, was)
    allies = [
        each.score - each.conquest - (each.wealth + each.renown) * bool(rule) for each in (now, old)
    ]
    if any(allies):
        yield "Allies", *points(*allies), quiet("their own reports give the sums")
    yield strong("In all"), *map(strong, points(now.score, old.score)), ""


def _since(figure: int, before: int) -> str:
    return f" (was {before:,})" * (figure != before)


def _wealth(result: Result, now: Position, old: Position) -> str:
    rule = result.rules.victory
    assert rule
    words = f"{several(now.crowns, 'crown')}{_since(now.crowns, old.crowns)}"
    if (unearned := min(now.crowns, result.world.players[result.player].unearned)) > 0:
        words = f"({words} – {unearned:,} had from other sides)"
    words += f" ÷ {rule.crowns_a_point:,} (at most {rule.most_for_crowns:,}) + "
    if now.profit < 0:
        return f"{words}0 for a loss of {-now.profit:,} at market"
    since = _since(now.profit, old.profit)
    return f"{words}{now.profit:,}{since} of profit at market ÷ {rule.profit_a_point:,}"


def _renown(result: Result, now: Position, was: Position | None) -> Cell:
    if not was or was.renown == now.renown:
        return quiet("each award is told in the turn that it is won")
    awards = [each.fact for each in result.notices if isinstance(each.fact, RenownAwarded)]
    return quiet(_sum(was.renown, [(a.points, f"for {a.why}") for a in awards], now.renown))


def _profit(result: Result, now: Position, was: Position) -> str:
    dealings = result.post.dealings
    terms = [
        (-d.crowns, f"paid for {counted(d.count, d.item)}")
        if d.bought
        else (d.crowns, f"taken for {counted(d.count, d.item)} that you had bought")
        for d in dealings
    ]
    words = f"Profit at market: {_sum(was.profit, terms, now.profit)}."
    return f"{words} {_CARGO}" if any(each.bought for each in dealings) else words


def _sum(before: int, terms: list[tuple[int, str]], after: int) -> str:
    """Only an edit changes a figure in a way that no term tells."""
    rest = after - before - sum(figure for figure, _ in terms)
    every = [*terms, (rest, "by the GM's edit")] if rest else terms
    told = "".join(f" {'–' if n < 0 else '+'} {abs(n):,} {why}" for n, why in every)
    return f"{before:,} last turn{told} = {after:,}"
