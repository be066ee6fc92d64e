"""The sums behind a score of conquest, wealth and renown."""

from collections.abc import Iterator

from legends.common.prose import listing, several
from legends.engine.economy.scoring import counts, tallies
from legends.engine.record import Standings
from legends.present.blocks import Block, Column, Paragraph, Row, Table, quiet, strong
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_OWN = [Column("Your score", 14), Column("Points", 9, "right"), Column("Sum, rounded down", 81)]
_FIGURES = ("towns", "heads", "crowns", "profit", "conquest", "wealth", "renown", "score")
_MOST_NAMED = 6


def own_score(standings: Standings, rules: Rules, world: World, player: int) -> Iterator[Block]:
    if not (rule := rules.victory):
        return
    own, score = tallies(world, rules)[player], rules.campaign.score
    conquest = f"{several(own.towns, 'town')} × {score.town:,} + "
    conquest += f"{several(own.heads, 'head')} ÷ {score.heads_a_point:,}"
    wealth = f"{several(own.crowns, 'crown')} ÷ {rule.crowns_a_point:,} "
    wealth += f"(at most {rule.most_for_crowns:,})"
    if own.profit < 0:
        wealth += f" + 0 for a loss of {-own.profit:,} at market"
    else:
        wealth += f" + {own.profit:,} of profit at market ÷ {rule.profit_a_point:,}"
    rows: list[Row] = [
        ("Conquest", f"{own.conquest:,}", quiet(conquest)),
        ("Wealth", f"{own.wealth:,}", quiet(wealth)),
        ("Renown", f"{own.renown:,}", quiet("each award is told in the turn that it is won")),
    ]
    total = next((s.score for s in standings.sides if s.side == world.side(player)), own.score)
    if total != own.score:
        rows.append(("Allies", f"{total - own.score:,}", quiet("their own reports give the sums")))
    yield Table(_OWN, [*rows, (strong("In all"), strong(f"{total:,}"), "")])
    waiting = [
        f"{force.label} from turn {force.counts_from}"
        for force in world.forces.values()
        if force.owner == player and not counts(world, force)
    ]
    if waiting:
        more = [f"{len(waiting) - _MOST_NAMED:,} more"] if waiting[_MOST_NAMED:] else []
        words = listing([*waiting[:_MOST_NAMED], *more])
        yield Paragraph(f"These count only later: {words}.", "minor")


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
