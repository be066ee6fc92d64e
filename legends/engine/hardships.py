"""Hunger, owed pay and weariness, which go with each creature wherever a turn's orders put it.

Between turns a force's creatures share their lot, so the world keeps only the force's totals.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from legends.world.character import Character
from legends.world.force import Force, Soldiers
from legends.world.stacks import Stacks

LOOSE = 0  # in place of a slot: population and possessions
IN_PERSON = -1  # a character itself, and the mount that it rides


class Hardship(NamedTuple):
    """One creature's. They sort from the least to the worst."""

    weak: bool = False  # from hunger
    hunger: Fraction | int = 0  # a plain 0 is far quicker to hash and compare
    weary: bool = False
    arrears: Fraction | int = 0
    warned: bool = False  # the last report said that its food was running out
    footsore: bool = False  # from last turn's forced march
    raw: bool = False  # it was armed this turn


class Group(NamedTuple):
    """Creatures that orders cannot tell apart."""

    holder: int  # a force or a character
    slot: int
    kind: str  # a race or an item


Sufferers = Counter[Hardship]
_NONE = Hardship()


def groups(holder: Force | Character) -> Iterator[tuple[Group, int]]:
    """With the count of each, not counting a force's characters. Any item may be a mount."""
    loose = holder.items
    if isinstance(holder, Character):
        for kind in filter(None, (holder.race, holder.mount)):
            yield Group(holder.id, IN_PERSON, kind), 1
    else:
        loose = loose | holder.population
        for number, slot in holder.slots.items():
            if company := slot.soldiers:
                for kind in filter(None, (company.race, company.mount)):
                    yield Group(holder.id, number, kind), company.count
    for kind, count in loose.items():
        yield Group(holder.id, LOOSE, kind), count


def holders_in(force: Force) -> list[Force | Character]:
    """The force and its owner's characters: all whose creatures it feeds."""
    return [force, *(each for each in force.characters.values() if each.owner == force.owner)]


class Hardships:
    """Creatures that it does not list have none."""

    def __init__(self) -> None:
        self._held: dict[int, dict[Group, Sufferers]] = defaultdict(dict)

    def of(self, group: Group) -> Sufferers:
        return self._held[group.holder].get(group) or Counter()

    def within(self, holder: int, slot: int | None = None) -> Sufferers:
        found: Sufferers = Counter()
        for group, sufferers in self._held[holder].items():
            if slot in (None, group.slot):
                found.update(sufferers)
        return found

    def put(self, group: Group, sufferers: Sufferers) -> None:
        if sufferers:
            held = self._held[group.holder]
            held[group] = held[group] + sufferers if group in held else +sufferers

    def take(self, group: Group, count: int) -> Sufferers:
        """The worst off go first, so that mixing them with others sheds nothing."""
        taken: Sufferers = Counter()
        if not (held := self._held[group.holder].get(group)):
            return taken
        for hardship in sorted(held, reverse=True):
            taken[hardship] = min(held[hardship], count - taken.total())
        held -= taken
        return +taken

    def take_loose(self, holder: int, stacks: Stacks) -> dict[str, Sufferers]:
        """Of so many of each kind. Most holders have none to take."""
        kinds = stacks if self._held.get(holder) else ()
        return {kind: self.take(Group(holder, LOOSE, kind), stacks[kind]) for kind in kinds}

    def move(self, source: Group, target: Group, count: int) -> None:
        self.put(target, self.take(source, count))

    def move_company(
        self, company: Soldiers, source: tuple[int, int], target: tuple[int, int]
    ) -> None:
        """Those soldiers and their mounts, from one force and slot to another."""
        for kind in filter(None, (company.race, company.mount)):
            self.move(Group(*source, kind), Group(*target, kind), company.count)

    def mark(self, group: Group, size: int, count: int, **flags: Any) -> None:
        """Sets those flags on so many of a group of that size, the worst off first."""
        held = self._held[group.holder]
        if group not in held and 0 < count <= size:  # as for most groups
            held[group] = Counter({Hardship(**flags): count})
            return
        sufferers, after = self.take(group, size), Sufferers()
        sufferers[_NONE] += size - sufferers.total()
        for hardship in sorted(sufferers, reverse=True):
            marked = min(count, sufferers[hardship])
            count -= marked
            after[hardship._replace(**flags)] += marked
            if hardship != _NONE:
                after[hardship] += sufferers[hardship] - marked
        self.put(group, +after)

    def arm(self, source: Group, target: Group, count: int) -> None:
        """Moves people into a company, as raw recruits."""
        recruits = self.take(source, count)
        recruits[_NONE] += count - recruits.total()
        for hardship, number in (+recruits).items():
            self.put(target, Counter({hardship._replace(raw=True): number}))

    def count(self, group: Group, flag: Literal["weary", "footsore", "raw"]) -> int:
        return sum(number for each, number in self.of(group).items() if getattr(each, flag))

    def forget(self, holder: int) -> None:
        self._held.pop(holder, None)
