"""Puts a new line into a player's order text, where it will run at the moment that they mean."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from legends.engine.club import STANDING
from legends.engine.events import Outcome
from legends.engine.forecast import Forecast, Moment, forecast
from legends.engine.lines.reading import read_order
from legends.engine.orders.forces.move import Move
from legends.engine.orders.forces.wait import Wait
from legends.engine.orders.order import Order
from legends.engine.record import Result
from legends.language.line_kinds import classify
from legends.language.reasons import Reason
from legends.language.tokens import is_standing, tidy, tokens
from legends.service.drafts.typed import read_for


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


def without_line(result: Result, text: str, number: int) -> str:
    """Lines that waited for a MOVE still run after the march when it is taken out."""
    script = _Script(result, text)
    return "".join(f"{row}\n" for row in script.without(number - 1))


def _fits(outcome: Outcome, order: object, moment: Moment) -> bool:
    if isinstance(order, Move):
        return outcome.reason != Reason.TOO_LATE
    return outcome.when in (moment, "march") or not isinstance(order, Order)


def _foreseen(result: Result, text: str) -> Forecast:
    return forecast(result.world, read_for(text, result.world).lines, result.rules)


_Try = tuple[list[str], int]  # the text's rows, and the index of the new one


class _Script:
    def __init__(self, result: Result, text: str) -> None:
        self._result, self._rules = result, result.rules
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
        self._held = [o.line - 1 for o in above if o.when == "after"]  # with no WAIT above them

    def moving(self, move: Move, line: str) -> Iterator[_Try]:
        for index, each in self._read.items():
            if isinstance(each.order, Move) and each.order.force == move.force:
                remark = self._rows[index][tokens(self._rows[index])[-1].end :]
                line = _standing(line) if is_standing(self._rows[index]) else line
                line += remark if remark.lstrip().startswith("#") else ""
                yield [*self._rows[:index], line, *self._rows[index + 1 :]], index
                return
        first_held = min(self._held, default=self._wait)
        yield self._inserted(max(first_held, self._last_before), line)
        rows = self._held_below_wait([*self._rows[: self._wait], line, *self._rows[self._wait :]])
        yield rows, self._wait - len(self._held)

    def adding(self, line: str, moment: Moment) -> Iterator[_Try]:
        if moment == "before":
            yield self._inserted(max(self._last_before, self._first_later), line)
            yield self._inserted(self._first_later, line)
            return
        # Below a WAIT it stays after the march, whatever becomes of the MOVEs above it.
        rows, index = self._inserted(self._end, line)
        if self._wait == self._end:
            rows.insert(index, Wait.word)
            index += 1
        if is_standing(line):
            rows[self._wait] = _standing(rows[self._wait])
        yield rows, index

    def without(self, index: int) -> list[str]:
        rows = [*self._rows[:index], *self._rows[index + 1 :]]
        still_held = _Script(self._result, "\n".join(rows))._held
        if index in self._held or len(still_held) == len(self._held):
            return rows
        rows = self._held_below_wait(self._rows)
        del rows[index - sum(each < index for each in self._held)]
        return rows

    def _held_below_wait(self, rows: list[str]) -> list[str]:
        """Lines run in the same order as before. `rows` may have one more, just above the WAIT."""
        forming = [index for index, each in self._read.items() if each.forms]
        anew = sorted(forming, key=lambda index: index in self._held or index > self._wait)
        numbers = {forming.index(index) + 1: number for number, index in enumerate(anew, 1)}
        wait = self._wait + len(rows) - len(self._rows)
        rows = [_renumbered(row, lambda old: numbers.get(old, old)) for row in rows]
        if self._wait == self._end:
            rows.insert(wait, Wait.word)
        held = [rows[index] for index in self._held]
        if any(map(is_standing, held)):
            rows[wait] = _standing(rows[wait])
        rest = [row for index, row in enumerate(rows[: wait + 1]) if index not in self._held]
        return [*rest, *held, *rows[wait + 1 :]]

    def _inserted(self, index: int, line: str) -> _Try:
        below = self._rows[index:]
        if read_order(line, self._rules).forms:  # it takes the NEW number of the next one down
            taken = sum(each.forms for number, each in self._read.items() if number < index)
            below = [_renumbered(row, lambda old: old + (old > taken)) for row in below]
        return [*self._rows[:index], line, *below], index


def _standing(row: str) -> str:
    return row if is_standing(row) else STANDING + row.lstrip()


def _renumbered(row: str, number_for: Callable[[int], int]) -> str:
    def changed(found: re.Match[str]) -> str:
        number = number_for(int(found[1]))
        return found[0] if number == int(found[1]) else f"NEW{number}"

    return re.sub(r"(?i)\bNEW(\d{1,4})\b", changed, row)
