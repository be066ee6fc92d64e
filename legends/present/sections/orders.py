"""Each order as written, with when it ran, how it ended and the sums behind a march."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from legends.common.prose import several
from legends.engine.events import March, Notice, Outcome, Status
from legends.present.blocks import (
    Band,
    Column,
    Passage,
    Phrase,
    Row,
    Section,
    Table,
    alarm,
    quiet,
    strong,
)
from legends.present.briefing import Briefing
from legends.world.force import Mode
from legends.world.places import at, heading

_ANSWERS = [
    Column("When", 7.6),
    Column("Outcome", 9.4),
    Column("What came of it", 50),
]
_STATUS: dict[Status, Passage] = {
    "done": "done",
    "partial": strong("partial"),
    "refused": alarm("REFUSED"),
}
WHEN = "When: before the march, in it, or after it."


def own_orders(briefing: Briefing) -> Iterator[Section]:
    result = briefing.result
    if result.outcomes or briefing.marches:
        table = orders_table("Order", result.outcomes, result.notices)
        yield Section("orders", "Your orders", [table], WHEN)


def orders_table(title: str, outcomes: Sequence[Outcome], notices: Sequence[Notice]) -> Table:
    """`title` heads the orders' column, so it can say whose they are."""
    rows: list[Row | Band] = [_row(outcome) for outcome in outcomes]
    if journeys := [(each.message, each.march) for each in notices if each.march]:
        rows.append(Band("Journeys ordered in earlier turns"))
        rows += [
            ("", quiet(f"force {march.force}"), "march", "", [message, *march_sums(march)])
            for message, march in journeys
        ]
    return Table([Column("Line", 5.6, "right"), Column(title, 28), *_ANSWERS], rows)


def _row(outcome: Outcome) -> Row:
    words: list[Passage] = [outcome.message]
    if outcome.march:
        words += march_sums(outcome.march)
    words += [strong(f"Warning: {warning}") for warning in outcome.warnings]
    written = Phrase(outcome.text, "typed")
    return str(outcome.line), written, outcome.when, _STATUS[outcome.status], words


def march_sums(march: March) -> Iterator[Phrase]:
    if march.points is not None:
        weight = ""
        if march.load is not None and march.capacity is not None:
            holds = "lift" if march.mode is Mode.FLY else "capacity"
            weight = f"; load {march.load:,}, {holds} {march.capacity:,}"
        yield quiet(f"Points: {march.sum}{weight}")
    place = march.start
    for step in march.steps:
        yield quiet(f"{heading(place, step.place)} to {at(step.place)}: {step.sum}")
        place = step.place
    if march.ahead:
        route = " ".join(heading(a, b) for a, b in pairwise([place, *march.ahead]))
        arrival = f", arriving in turn {march.arrival}" if march.arrival else ""
        goal = f"{several(len(march.ahead), 'step')} to {at(march.ahead[-1])}"
        yield quiet(f"Still ahead: {route} ({goal}{arrival})")
