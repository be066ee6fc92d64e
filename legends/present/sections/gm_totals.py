"""The GM's sums: the ledger of the whole world, and how fair the starts are."""

from legends.engine.economy.fairness import fairness
from legends.engine.events import Ledger
from legends.present.blocks import (
    Band,
    Block,
    Column,
    Paragraph,
    Row,
    Section,
    Table,
    alarm,
    quiet,
    strong,
)
from legends.world.places import at
from legends.world.rules.rule_set import Rules
from legends.world.world import World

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
    books = (ledger.before, ledger.made, ledger.used, ledger.lost, ledger.after)
    kinds = sorted({kind for book in books for kind in book})
    rows: list[Row | Band] = []
    for title, people in (("People, living", True), ("Items", False)):
        if group := [kind for kind in kinds if (kind in rules.races) == people]:
            rows.append(Band(title))
        for kind in group:
            before, made, used, lost, after = figures = [book.get(kind, 0) for book in books]
            off = after - (before + made - used - lost)
            check = alarm(f"OFF BY {off:+,}") if off else quiet("balances")
            rows.append((kind, *(f"{figure:,}" for figure in figures), check))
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
