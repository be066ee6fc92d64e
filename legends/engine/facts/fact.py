"""What a fact is."""

import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import ClassVar

from msgspec import Struct

from legends.engine import facts
from legends.world.character import Character, label
from legends.world.force import Force
from legends.world.stacks import Stacks
from legends.world.world import NOBODY, Player


class Named(Struct, frozen=True, gc=False):
    """A force or character, by the name that it had at the time."""

    id: int
    name: str

    @classmethod
    def of(cls, thing: Force | Character) -> "Named":
        return cls(thing.id, thing.name)

    def __str__(self) -> str:
        return label(self.name, self.id)


class Who(Named, frozen=True, gc=False):
    """A player."""

    def __str__(self) -> str:
        return Player(self.id, self.name).label if self.id != NOBODY else "no one"


def _hyphenated(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "-", name.rpartition(".")[2]).lower()


class Fact(Struct, frozen=True, tag=_hyphenated, tag_field="type"):
    """Something that happened. A subclass gives its fields, its `topic` and its `words`.

    Games store the names of the class and its fields, so a released one is never renamed, and a
    field that is added later has the default `UNSET`. A field that holds wording is `Prose`.
    """

    topic: ClassVar[str]  # the kind of notice that tells it
    urgent: ClassVar[bool] = False
    news: ClassVar[str | None] = None  # the word in the rule `news.public` that makes it public

    def words(self) -> str:
        raise NotImplementedError

    def as_news(self) -> tuple[str, str] | None:
        """A headline and a sentence or two for everyone to read, if it is worth telling."""
        return None

    def rank(self) -> tuple[str, ...]:
        """Orders the notices of one topic about one force, whoever's line ran first."""
        return (repr(self),)

    def is_urgent(self) -> bool:
        return self.urgent

    def about(self) -> int | None:
        """The force that its notice is about: the field `force`, if it has one."""
        force: Named | None = getattr(self, "force", None)
        return force.id if force else None

    def arrived(self) -> tuple[Stacks, Stacks]:
        """The items and population that it brought: the fields of those names."""
        return getattr(self, "items", {}), getattr(self, "population", {})


@cache
def fact_types() -> dict[str, type[Fact]]:
    """Every type of fact in this package, by its stored name: `TownTaken` is `town-taken`."""
    for module in iter_modules(facts.__path__, f"{facts.__name__}."):
        import_module(module.name)
    types = {_hyphenated(each.__name__): each for each in Fact.__subclasses__()}
    assert len(types) == len(Fact.__subclasses__()), "two types of fact have one name"
    return dict(sorted(types.items()))
