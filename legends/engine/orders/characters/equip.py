"""EQUIP: a character takes up a weapon, armour or mount, or puts one away."""

from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import CharacterOrder
from legends.language.words import Refusal, Words
from legends.world.character import KIT
from legends.world.stacks import add, take

_VERBS = {"weapon": "wields", "armour": "wears", "mount": "rides"}


@dataclass(slots=True)
class Equip(CharacterOrder):
    word = "EQUIP"
    usage = "EQUIP character item, or EQUIP character no weapon|armour|mount"
    example = "EQUIP 5 sword"
    summary = "Wields, wears or rides one of the character's own possessions, or puts it away."

    character: int
    use: str
    item: str | None

    @classmethod
    def read(cls, words: Words) -> Self:
        character = words.character()
        if words.skip("no"):
            use = "armour" if words.skip("armor") else words.choice("weapon, armour or mount", KIT)
            return cls(character, use, None)
        item = words.named("item")
        use = words.rules.items[item].kind if item else ""
        if item and use not in KIT:
            words.fail(f"No one can wield, wear or ride {item}. Name a weapon, armour or mount.")
        return cls(character, use, item)

    def run(self, context: Context) -> None:
        character = context.character(self.character)
        old = getattr(character, self.use)
        if self.item and self.item != old and self.item not in character.items:
            home = context.home(character)
            giver = context.ref(home) if context.owns(home) else "(your force)"
            raise Refusal(
                "short",
                f"{character.label} has no {self.item} among its own possessions. Give it one "
                f"first: T6 {giver} {character.id} {self.item} 1",
            )
        if old:
            add(character.items, old, 1)
        if self.item:
            take(character.items, self.item, 1)
        setattr(character, self.use, self.item)
        away = f", and keeps the {old} among its possessions" if old and old != self.item else ""
        context.done(
            f"{character.label} now {_VERBS[self.use]} {self.item or 'no ' + self.use}{away}."
        )
        context.warn_if_stuck(context.home(character))
