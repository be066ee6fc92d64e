"""POST: gives a character its place in the line of battle."""

from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.values import Number
from legends.world.character import COMMAND_SLOT


class Post(Order):
    word = "POST"
    parameters = (CharacterId(), Number("slot", "slot", "the slot", most=COMMAND_SLOT))
    example = "POST 5 9"
    summary = "Posts a character to slot 1 to 9 (9 commands), or with 0 to none."

    character: int
    slot: int

    def run(self, context: Context) -> None:
        character = context.character(self.character)
        character.slot = self.slot
        posted = f"{tense('is', 'will be')} posted to slot {self.slot}"
        post = posted if self.slot else tense("has no post", "will have no post")
        context.done(f"{character.label} {post} in {context.label(context.home(character))}.")
