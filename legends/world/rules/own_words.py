"""Has a function word things with its game's own plurals."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from legends.common.nouns import plurals
from legends.world.rules.rule_set import Rules

P = ParamSpec("P")
T = TypeVar("T")


def in_own_words(function: Callable[P, T]) -> Callable[P, T]:
    """One of its arguments must be the rules, or have them as `rules`."""

    @wraps(function)
    def worded(*args: P.args, **named: P.kwargs) -> T:
        given = (getattr(each, "rules", each) for each in (*args, *named.values()))
        with plurals(next(each for each in given if isinstance(each, Rules)).plurals):
            return function(*args, **named)

    return worded
