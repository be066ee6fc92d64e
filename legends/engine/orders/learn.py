"""LEARN: a character spends the turn learning a spell or a special move."""

from dataclasses import dataclass
from typing import Self

from legends.engine.desk import Desk
from legends.engine.orders.order import CharacterOrder
from legends.engine.orders.payment import pay, times, town_beside
from legends.language.words import Refusal, Words
from legends.world.rules import MAGIC, spelling


@dataclass(slots=True)
class Learn(CharacterOrder):
    word = "LEARN"
    usage = "LEARN character spell-or-special-move"
    example = "LEARN 5 teleport"
    summary = "Learns a spell or special move at one of your towns, for all of its actions."

    character: int
    lore: str

    @classmethod
    def read(cls, words: Words) -> Self:
        character, rules = words.character(), words.rules
        choices = [*rules.spells, *rules.battle.specials]
        word = words.phrase("the spell or move", choices)
        lore = spelling(word) if spelling(word) in choices else rules.find("spell", word)
        return cls(character, lore or words.unknown(word, "spell or special move", choices))

    def run(self, desk: Desk) -> None:
        costs, actions = desk.rules.campaign.costs, desk.rules.magic.actions
        character = desk.actor(self.character, actions)
        town = town_beside(desk, character)
        if self.lore in character.spells or self.lore in character.specials:
            raise Refusal("mastered", f"{character.label} knows {self.lore}. Learn something else.")
        if spell := desk.rules.spells.get(self.lore):
            paid = pay(desk, town, times(costs.spell, max(1, spell.level)), "spell")
            character.spells[self.lore] = False
            desk.done(f"{character.label} learned {self.lore}; MEMORISE it to use it. {paid}")
            if character.level < spell.level or character.skills.get(MAGIC, 0) < spell.magic:
                desk.warn(
                    f"To cast it, first TRAIN to level {spell.level} and magic {spell.magic}."
                )
        else:
            paid = pay(desk, town, costs.special, "special move")
            character.specials.append(self.lore)
            desk.done(f"{character.label} learned the special move {self.lore}. {paid}")
        desk.spend(character, actions)
