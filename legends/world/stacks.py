"""Counts by kind: possessions, ships and population. A stack is never empty."""

from collections.abc import Iterable, Mapping

Stacks = dict[str, int]


def add(stacks: Stacks, kind: str, count: int) -> None:
    """Adds to a stack, or with a negative count takes from it."""
    total = stacks.get(kind, 0) + count
    if total:
        stacks[kind] = total
    else:
        stacks.pop(kind, None)


def add_all(stacks: Stacks, more: Mapping[str, int], times: int = 1) -> None:
    for kind, count in more.items():
        add(stacks, kind, count * times)


def total_of(many: Iterable[Mapping[str, int]]) -> Stacks:
    total: Stacks = {}
    for stacks in many:
        add_all(total, stacks)
    return total


def take(stacks: Stacks, kind: str, wanted: int | None) -> int:
    """Takes up to `wanted` (None for all), and says how many that was."""
    held = stacks.get(kind, 0)
    taken = held if wanted is None else min(held, wanted)
    add(stacks, kind, -taken)
    return taken
