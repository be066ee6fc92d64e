"""NAME: renames a force or character."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import Order
from legends.language.words import Ref, Words


@dataclass(slots=True)
class Name(Order):
    word = "NAME"
    usage = "NAME force-or-character name"
    example = "NAME 1001 Grey Gull"
    summary = "Renames a force or character."

    who: Ref
    name: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.ref("the force or character"), words.name())

    def forces(self) -> Iterable[Ref]:
        return (self.who,)

    characters = forces

    def run(self, context: Context) -> None:
        thing = context.own(self.who)
        context.done(f'{thing.label} is now called "{self.name}".')
        context.turn.old_names.setdefault(thing.id, thing.name)
        thing.name = self.name
