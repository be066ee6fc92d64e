"""Each order as written, with when it ran, how it ended and the sums behind a march."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from legends.common.prose import several, tenths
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

_STATUS: dict[Status, list[Passage]] = {
    "done": [],
    "partial": [strong("CUT SHORT")],
    "refused": [alarm("REFUSED")],
}
WHEN = "before the march, in it or after it, with battles last; an unmarked line went as ordered"


def own_orders(briefing: Briefing) -> Iterator[Section]:
    result = briefing.result
    if result.outcomes or briefing.marches:
        table = orders_table("Your order", result.outcomes, result.notices)
        yield Section("orders", "Your orders", [table], WHEN)


def orders_table(
    title: str, outcomes: Sequence[Outcome], notices: Sequence[Notice], *, sums: bool = True
) -> Table:
    """`title` says whose the orders are. An answer follows its order, to use the whole width."""
    rows: list[Row | Band] = [_row(outcome, sums=sums) for outcome in outcomes]
    if journeys := [(each.message, each.march) for each in notices if each.march]:
        rows.append(Band("Journeys that went on by themselves"))
        for message, march in journeys:
            rows.append(("", "march", [message, *(march_sums(march) if sums else ())]))
    columns = [
        Column("Line", 4.4, "right"),
        Column("When", 6.6),
        Column(f"{title}, and what came of it", 89),
    ]
    return Table(columns, rows, layout="prose")


def _row(outcome: Outcome, *, sums: bool) -> Row:
    words: list[Passage] = [Phrase(outcome.text, "typed"), *_STATUS[outcome.status]]
    words.append(outcome.message)
    if outcome.march and sums:
        words += march_sums(outcome.march)
    for index, warning in enumerate(outcome.warnings):
        words.append((quiet if index in outcome.mended else strong)(f"Warning: {warning}"))
    return str(outcome.line), outcome.when, words


def march_sums(march: March) -> Iterator[Phrase]:
    """A step that costs what an earlier one did, for the same reason, gives only its figure."""
    if march.points is not None:
        weight = ""
        if march.load is not None and march.capacity is not None:
            holds = "lift" if march.mode is Mode.FLY else "capacity"
            weight = f"; load {march.load:,}, {holds} {march.capacity:,}"
        yield quiet(f"Points: {march.sum}{weight}")
    place, summed = march.start, set()
    for step in march.steps:
        if (step.ground, step.factor) in summed:
            words = f"{tenths(step.cost)}, {tenths(step.left)} left"
        else:
            words = step.sum
        summed.add((step.ground, step.factor))
        yield quiet(f"{heading(place, step.place)} to {at(step.place)}: {words}")
        place = step.place
    if march.ahead:
        route = " ".join(heading(a, b) for a, b in pairwise([place, *march.ahead]))
        arrival = f", arriving in turn {march.arrival}" if march.arrival else ""
        goal = f"{several(len(march.ahead), 'step')} to {at(march.ahead[-1])}"
        yield quiet(f"Still ahead: {route} ({goal}{arrival})")
