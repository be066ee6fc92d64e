"""The GM's sums: the ledger of the whole world, and how fair the starts are."""

from legends.engine.economy.fairness import fairness
from legends.engine.events import Ledger
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import RED, bold, quiet
from legends.pdf.kit.table import Band, Column, Row, table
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


def draw_ledger(sheet: Sheet, ledger: Ledger, rules: Rules) -> None:
    sheet.heading("Totals", "of the whole world: before + made – used – lost = after")
    books = (ledger.before, ledger.made, ledger.used, ledger.lost, ledger.after)
    kinds = sorted({kind for book in books for kind in book})
    rows: list[Row | Band] = []
    for title, people in (("People, living", True), ("Items", False)):
        if group := [kind for kind in kinds if (kind in rules.races) == people]:
            rows.append(Band(title))
        for kind in group:
            before, made, used, lost, after = figures = [book.get(kind, 0) for book in books]
            off = after - (before + made - used - lost)
            check = bold(f"OFF BY {off:+,}", RED) if off else quiet("balances")
            rows.append((kind, *(f"{figure:,}" for figure in figures), check))
    table(sheet, _LEDGER, rows)


def draw_fairness(sheet: Sheet, world: World, rules: Rules) -> None:
    measure = fairness(world, rules)
    sheet.heading("Fairness of the starts", keep=90)
    sheet.paragraph(bold(f"The poorest start is worth {measure.percent}% of the richest."))
    sheet.paragraph(quiet(measure.method), 8)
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
            bold(f"{start.worth:,}"),
        )
        for start in measure.starts
    ]
    table(sheet, _STARTS, rows)
