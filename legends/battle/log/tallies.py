"""What each fighter did in a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator

from legends.battle.log.deeds import Casting, Deed, Strike
from legends.battle.log.record import Battle


def hurts(deeds: Iterable[Deed]) -> Iterator[tuple[int, Strike | Casting]]:
    """The blows and spells that wounded, each with its damage."""
    for deed in deeds:
        if isinstance(deed, Strike) and deed.dealt:
            yield deed.dealt, deed
        elif isinstance(deed, Casting) and deed.damage:
            yield deed.damage * deed.heads, deed


def dealt(battle: Battle) -> Counter[str]:
    """The damage that each fighter dealt, by its id."""
    totals: Counter[str] = Counter()
    for deeds in battle.rounds:
        for damage, deed in hurts(deeds):
            totals[deed.who] += damage
    return totals
