"""Forecasts an order text, and remembers how it leaves the forces before the march.

A client asks for that after nearly every forecast, and it would cost almost as much again.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from legends.common.faults import InputError
from legends.engine.forecast import Forecast, Moment, at_moment, with_outset
from legends.engine.record import Result
from legends.language.sections import Line
from legends.service.drafts.typed import read_for

_MOST_KEPT = 40  # of those who edited last


class _Kept(NamedTuple):
    result: Result  # held so that no other can come to have its id
    text: str
    outset: Forecast


_kept: dict[int, _Kept] = {}  # by the id of the result, oldest first
_lock = threading.Lock()


def foresee(result: Result, text: str, lines: Sequence[Line]) -> Forecast:
    """`lines` are those of `text`, or none if it cannot be read."""
    seen, outset = with_outset(result.world, lines, result.rules)
    with _lock:
        _kept.pop(id(result), None)
        _kept[id(result)] = _Kept(result, text, outset)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
    return seen


def state_at(result: Result, text: str, moment: Moment) -> Forecast:
    """It may be shared between requests, so never change it."""
    kept = _kept.get(id(result))
    if kept and moment == "before" and kept.text == text:
        return kept.outset
    lines: Sequence[Line] = []
    with suppress(InputError):  # the forecast tells of it
        lines = read_for(text, result.world).lines
    return at_moment(result.world, lines, result.rules, moment)
