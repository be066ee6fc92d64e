"""The GM's own sections: what to act on, the world's totals, and how fair the starts are."""

from collections.abc import Iterator

from legends.common.prose import several
from legends.engine.economy.fairness import fairness
from legends.engine.events import Ledger
from legends.engine.record import TurnRecord
from legends.present.blocks import (
    Band,
    Block,
    Column,
    News,
    NewsItem,
    Paragraph,
    Row,
    Section,
    Table,
    alarm,
    quiet,
    strong,
)
from legends.present.crowds import first_few
from legends.world.places import at
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_NAMED = 12
_GONE = 2  # turns missed in a row
_STRUGGLING = 3  # refused lines, if they are also half of a player's


def attention_section(record: TurnRecord) -> Section:
    items = [*_books(record), *([] if record.world.winners else _players(record))]
    return Section("attention", "Needs your attention", [News(items, "Nothing.", urgent=True)])


def _books(record: TurnRecord) -> Iterator[NewsItem]:
    if off := [kind for kind, row in record.events.ledger.rows().items() if _off_by(*row)]:
        words = f"The totals of {_some(off)} do not balance. Run legends verify before you send."
        yield NewsItem("Totals", words, elsewhere=True)


def _players(record: TurnRecord) -> Iterator[NewsItem]:
    world, outcomes = record.world, record.events.outcomes
    players = world.players.values()
    absent = [
        player for player in players if world.turn and player.missed and player.id not in outcomes
    ]
    if gone := [f"{p.label} for {several(p.missed, 'turn')}" for p in absent if p.missed >= _GONE]:
        words = f"Nothing has come from {_some(gone)}. Ask if they still play, or find a stand-in."
        yield NewsItem("Gone quiet", words, elsewhere=True)
    if late := [player.label for player in absent if player.missed < _GONE]:
        yield NewsItem("No orders", f"No orders came from {_some(late)}.", elsewhere=True)
    struggling = []
    for player in players:
        lines = outcomes.get(player.id, [])
        refused = sum(outcome.status == "refused" for outcome in lines)
        if refused >= max(_STRUGGLING, len(lines) / 2):
            struggling.append(f"{player.label}, {refused:,} of {len(lines):,}")
    if struggling:
        words = f"Half or more of the lines were refused for {_some(struggling)}. Offer help."
        yield NewsItem("Struggling", words, elsewhere=True)
    owners = {force.owner for force in world.forces.values()}
    if ruined := [player.label for player in players if player.id not in owners]:
        words = f"No force or town is left to {_some(ruined)}. Give a new start, or say farewell."
        yield NewsItem("No forces", words, elsewhere=True)


def _off_by(before: int, made: int, used: int, lost: int, after: int) -> int:
    return after - (before + made - used - lost)


def _some(names: list[str]) -> str:
    return first_few(names, _NAMED)


_LEDGER = [
    Column("Kind", 20),
    *(Column(title, 14, "right") for title in ("Before", "+ Made", "– Used", "– Lost", "= After")),
    Column("Check", 16, "right"),
]
_STARTS = [
    Column("Player", 34),
    Column("Home", 9),
    Column("Nearest home", 9, "right"),
    Column("Heads", 9, "right"),
    Column("Prospects: town (points away) worth", 40),
    Column("Worth", 9, "right"),
]


def ledger_section(ledger: Ledger, rules: Rules) -> Section:
    kinds = ledger.rows()
    rows: list[Row | Band] = []
    for title, people in (("People, living", True), ("Items", False)):
        if group := [kind for kind in kinds if (kind in rules.races) == people]:
            rows.append(Band(title))
        for kind in group:
            off = _off_by(*kinds[kind])
            check = alarm(f"OFF BY {off:+,}") if off else quiet("balances")
            rows.append((kind, *(f"{figure:,}" for figure in kinds[kind]), check))
    aside = "of the whole world: before + made – used – lost = after"
    return Section("totals", "Totals", [Table(_LEDGER, rows)], aside)


def fairness_section(world: World, rules: Rules) -> Section:
    measure = fairness(world, rules)
    rows: list[Row] = [
        (
            world.owner_label(start.player),
            at(start.home) if start.home else "none",
            "" if start.neighbour is None else f"{start.neighbour:,} away",
            f"{start.heads:,}",
            " + ".join(
                f"{each.town}\xa0({each.points:f})\xa0{each.worth:,}" for each in start.prospects
            )
            or "none",
            strong(f"{start.worth:,}"),
        )
        for start in measure.starts
    ]
    blocks: list[Block] = [
        Paragraph(strong(f"The poorest start is worth {measure.percent}% of the richest.")),
        Paragraph(quiet(measure.method), "minor"),
        Table(_STARTS, rows),
    ]
    return Section("fairness", "Fairness of the starts", blocks)
