"""Puts a new line into a player's order text, where it will run at the moment that they mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from legends.engine.club import STANDING
from legends.engine.events import Outcome
from legends.engine.forecasts.forecast import Forecast, forecast
from legends.engine.forecasts.moment import Moment
from legends.engine.lines.reading import read_order
from legends.engine.orders.forces.move import Move
from legends.engine.orders.forces.wait import Wait
from legends.engine.orders.order import Order
from legends.engine.record import Result
from legends.language.line_kinds import classify
from legends.language.reasons import Reason
from legends.language.tokens import is_standing, tidy, tokens
from legends.service.drafting.typed import read_for


class Composed(NamedTuple):
    text: str
    outcome: Outcome | None  # the new line's; None if it is read as no order
    made: str | None = None  # the NEW name of what it forms


def compose(result: Result, text: str, line: str, moment: Moment) -> Composed:
    """A MOVE takes the place of that force's last. Of the places tried, the first that fits."""
    script = _Script(result, text)
    order = read_order(line, result.rules).order
    tries = script.moving(order, line) if isinstance(order, Move) else script.adding(line, moment)
    first = None
    for rows, index in tries:
        whole = "\n".join(rows) + "\n"
        seen = _foreseen(result, whole)
        outcome = next((o for o in seen.outcomes if o.line == index + 1), None)
        made = seen.aliases.get(outcome.made) if outcome and outcome.made else None
        composed = Composed(whole, outcome, made)
        if outcome is None or _fits(outcome, order, moment):
            return composed
        first = first or composed
    assert first
    return first


def _fits(outcome: Outcome, order: object, moment: Moment) -> bool:
    if isinstance(order, Move):
        return outcome.reason != Reason.TOO_LATE
    return outcome.when in (moment, "march") or not isinstance(order, Order)


def _foreseen(result: Result, text: str) -> Forecast:
    return forecast(result.world, read_for(text, result.world).lines, result.rules)


_Try = tuple[list[str], int]  # the text's rows, and the index of the new one


class _Script:
    def __init__(self, result: Result, text: str) -> None:
        self._rules = result.rules
        self._rows = text.rstrip("\n").split("\n") if text.strip() else []
        outcomes = [each for each in _foreseen(result, text).outcomes if each.line > 0]
        self._read = {o.line - 1: read_order(self._rows[o.line - 1], self._rules) for o in outcomes}
        ends = (n for n, row in enumerate(self._rows) if classify(tidy(row)).kind == "end")
        self._end = next(ends, len(self._rows))
        waits = (n for n, each in self._read.items() if isinstance(each.order, Wait))
        self._wait = next(waits, self._end)
        above = [o for o in outcomes if o.line <= self._wait]
        self._last_before = max((o.line for o in above if o.when == "before"), default=0)
        self._first_later = min(
            (o.line - 1 for o in above if o.when != "before"), default=self._wait
        )
        self._first_held = min((o.line - 1 for o in above if o.when == "after"), default=self._wait)

    def moving(self, move: Move, line: str) -> Iterator[_Try]:
        for index, each in self._read.items():
            if isinstance(each.order, Move) and each.order.force == move.force:
                remark = self._rows[index][tokens(self._rows[index])[-1].end :]
                if is_standing(self._rows[index]) and not is_standing(line):
                    line = STANDING + line
                line += remark if remark.lstrip().startswith("#") else ""
                yield [*self._rows[:index], line, *self._rows[index + 1 :]], index
                return
        yield self._inserted(max(self._first_held, self._last_before), line)
        yield self._inserted(self._first_held, line)

    def adding(self, line: str, moment: Moment) -> Iterator[_Try]:
        if moment == "before":
            yield self._inserted(max(self._last_before, self._first_later), line)
            yield self._inserted(self._first_later, line)
        else:
            yield self._inserted(self._end, line)
            rows, index = self._inserted(self._end, line)
            yield [*rows[:index], Wait.word, *rows[index:]], index + 1

    def _inserted(self, index: int, line: str) -> _Try:
        below = self._rows[index:]
        if read_order(line, self._rules).forms:  # it takes the NEW number of the next one down
            taken = sum(each.forms for number, each in self._read.items() if number < index)
            below = [_renumbered(row, taken) for row in below]
        return [*self._rows[:index], line, *below], index


def _renumbered(row: str, above: int) -> str:
    def raised(found: re.Match[str]) -> str:
        return f"NEW{int(found[1]) + 1}" if int(found[1]) > above else found[0]

    return re.sub(r"(?i)\bNEW(\d{1,4})\b", raised, row)
