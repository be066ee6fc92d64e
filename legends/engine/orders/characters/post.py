"""POST: gives a character its place in the line of battle."""

from dataclasses import dataclass
from typing import Self

from legends.engine.context import Context
from legends.engine.orders.order import CharacterOrder
from legends.language.words import Words
from legends.world.character import COMMAND_SLOT


@dataclass(slots=True)
class Post(CharacterOrder):
    word = "POST"
    usage = "POST character slot"
    example = "POST 5 9"
    summary = "Posts a character to slot 1 to 9 (9 commands), or with 0 to none."

    character: int
    slot: int

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.character(), words.number("the slot", 0, COMMAND_SLOT))

    def run(self, context: Context) -> None:
        character = context.character(self.character)
        character.slot = self.slot
        post = f"is posted to slot {self.slot}" if self.slot else "has no post"
        context.done(f"{character.label} {post} in {context.label(context.home(character))}.")
