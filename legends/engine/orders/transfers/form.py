"""L1: a character forms a new force."""

from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import CharacterOrder
from legends.language.words import Words
from legends.world.force import Kind
from legends.world.places import at


@dataclass(slots=True)
class Form(CharacterOrder):
    word = "FORM"
    code = "L1"
    usage = "L1 character legion|fleet [name]"
    example = 'L1 5 legion "Shore party"'
    summary = "Puts a character into a new force, which lines below call NEW1, NEW2 and so on."
    forms = True

    character: int
    kind: Kind
    name: str | None

    @classmethod
    def read(cls, words: Words) -> Self:
        character, kind = words.character(), words.choice("legion or fleet", ("legion", "fleet"))
        return cls(
            character, "fleet" if kind == "fleet" else "legion", words.name() if words else None
        )

    def run(self, context: Context) -> None:
        character = context.actor(self.character, 1)
        context.spend(character, 1)
        home = context.home(character)
        force = context.turn.new_force(self.kind, context.player, home.place, self.name)
        context.relocate(character, force)
        alias = context.aliases[context.outcome.line]
        context.formed[alias].force = force
        context.outcome.made = force.id
        context.done(
            f"{character.label} left {context.label(home)} and formed a {self.kind} at "
            f"{at(home.place)}: {alias} is {force.label}."
        )
        context.warn_if_stuck(home, force)
