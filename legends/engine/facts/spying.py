"""What a spy learns, and what its target notices."""

from msgspec import Struct

from legends.common.prose import goods, listing, several
from legends.engine.facts.fact import Fact, Named, Who
from legends.world.character import Tactics
from legends.world.force import Soldiers
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class SpiedCompany(Struct, frozen=True):
    soldiers: Soldiers  # with no kit, unless that was learned
    tactics: Tactics | None

    def __str__(self) -> str:
        words = f"{self.soldiers.count:,} {self.soldiers.sort_of(self.soldiers.count)}"
        if tactics := self.tactics:
            retreat = "" if tactics.retreat is None else f", retreat {tactics.retreat}"
            words += f" with the tactics {tactics.stance}{retreat}"
        return words


class Spied(Fact, frozen=True):
    topic = "spying"
    spy: Named
    target: Named
    owner: Who
    place: Place
    guarding: bool
    companies: list[SpiedCompany]
    characters: int
    people: Stacks
    ships: Stacks
    knows_kit: bool
    cargo: Stacks | None  # None if neither that nor tactics were learned

    def words(self) -> str:
        where = f"{self.target} at {at(self.place)}"
        return f"{self.spy} spied on {where}, after the battles. {self.learned()}"

    def learned(self) -> str:
        held = [*map(str, self.companies)] or ["no soldiers"]
        held += [several(self.characters, "character")] * bool(self.characters)
        held += [f"a population of {goods(self.people)}"] if self.people else []
        held += [goods(self.ships)] if self.ships else []
        rest = f"Its {'' if self.knows_kit else 'kit, '}cargo and tactics were not learned."
        if self.cargo is not None:
            rest = f"It carries {goods(self.cargo)}."
        return f"It has {listing(held)}, and is {'on' if self.guarding else 'not on'} guard. {rest}"


class SpyNoticed(Fact, frozen=True):
    topic, urgent = "spying", True
    force: Named
    sender: Who
    killed: bool

    def words(self) -> str:
        deed = "killed" if self.killed else "drove off"
        return f"{self.force} {deed} a spy of {self.sender}, who learned nothing."


class SpyKilled(Fact, frozen=True):
    topic, urgent = "spying", True
    spy: Named
    target: Named

    def words(self) -> str:
        return f"{self.spy} was caught spying on {self.target}, and killed."
