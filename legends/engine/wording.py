"""Words that differ between a turn that has run and a forecast of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from legends.common.faults import worded

_FORECASTING = ContextVar("forecasting", default=False)


@contextmanager
def forecasting() -> Iterator[None]:
    """Whatever is worded within tells of the coming turn, and is never part of a report."""
    token = _FORECASTING.set(True)
    try:
        yield
    finally:
        _FORECASTING.reset(token)


def tense(reported: str, forecast: str) -> str:
    return forecast if _FORECASTING.get() else reported


def cure_by(usual: str, page: str = "the Load button") -> str:
    """A page has buttons for order codes. A turn's words are kept, even if a page ran it."""
    return tense(usual, worded(usual, page=page))
