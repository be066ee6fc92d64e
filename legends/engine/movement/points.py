"""The sum behind a force's movement points, in figures and in words."""

from decimal import Decimal
from functools import lru_cache

from legends.common.prose import plain, tenths
from legends.world.force import Mode


@lru_cache(maxsize=4096)  # most forces have one of a few sums
def ground_sum(
    slowest: tuple[Decimal, str],
    charm: Decimal | None,
    bonus: tuple[Decimal, str] | None,
    haste: tuple[Decimal, Mode] | None,
    overload: tuple[int, int] | None,
) -> tuple[Decimal, str]:
    points, terms = with_charm(*slowest, charm)
    if bonus:
        points += bonus[0]
        terms.insert(1, f"{bonus[1]} {plain(bonus[0])}")
    factors = []
    if haste:
        points *= haste[0]
        factors.append(f" × {haste[1].word} {plain(haste[0])}")
    capacity, load = overload or (1, 1)
    if overload:
        factors.append(f" × capacity {capacity:,} ÷ load {load:,}")
    rounded = round_down(points, capacity, load)
    exact = rounded * load == points * capacity
    words = f"({' + '.join(terms)})" if factors and len(terms) > 1 else " + ".join(terms)
    words += f"{''.join(factors)} = {tenths(rounded)}{'' if exact else ', rounded down'}"
    return rounded, words


def with_charm(base: Decimal, what: str, charm: Decimal | None) -> tuple[Decimal, list[str]]:
    terms = [f"{what} {plain(base)}"]
    return (base, terms) if charm is None else (base + charm, [*terms, f"charm {plain(charm)}"])


def round_down(points: Decimal, times: int = 1, over: int = 1) -> Decimal:
    # In whole numbers, so that a long division is never rounded twice.
    numerator, denominator = points.as_integer_ratio()
    return Decimal(10 * numerator * times // (denominator * over)).scaleb(-1)
