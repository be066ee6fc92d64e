"""NAME: renames a force or character."""

from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.engine.wording import tense
from legends.language.ids import HolderId
from legends.language.values import FreeName
from legends.language.words import Ref


class Name(Order):
    word = "NAME"
    parameters = (HolderId("who", "force-or-character", "the force or character"), FreeName())
    example = "NAME 1001 Grey Gull"
    summary = "Renames a force or character."

    who: Ref
    name: str

    def run(self, context: Context) -> None:
        thing = context.own(self.who)
        context.done(f'{thing.label} {tense("is now", "will be")} called "{self.name}".')
        context.turn.old_names.setdefault(thing.id, thing.name)
        thing.name = self.name
