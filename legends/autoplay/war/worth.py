"""What soldiers are worth, as so many with sword and leather."""

from collections.abc import Iterable

from msgspec.structs import replace

from legends.world.force import Soldiers

# A rough figure, to choose what to try in the simulator.
WORTH = {
    "spear": 0.6,
    "bow": 0.8,
    "mail": 1.15,
    "plate": 2.0,
    "pegasus": 2.4,
    "warmammoth": 5,
    "wardrake": 5.5,
}
A_MOUNT = 1.8  # any other


def worth(companies: Iterable[Soldiers]) -> float:
    return sum(
        each.count
        * WORTH.get(each.weapon or "", 1 if each.weapon else 0.4)
        * WORTH.get(each.armour or "", 1)
        * (WORTH.get(each.mount, A_MOUNT) if each.mount else 1)
        for each in companies
    )


def by_sort(companies: Iterable[Soldiers]) -> list[Soldiers]:
    """One company of each sort."""
    sorts: dict[str, Soldiers] = {}
    for each in companies:
        like = sorts.get(each.sort)
        sorts[each.sort] = replace(each, count=each.count + like.count) if like else each
    return list(sorts.values())
