"""CEDE: hands a force or town to another player."""

from dataclasses import dataclass

from legends.common.prose import several
from legends.engine.context import Context
from legends.engine.events import Notice
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import same_holder
from legends.language.ids import (
    ForceId,
)
from legends.language.values import (
    PlayerNumber,
)
from legends.language.words import Ref, Refusal
from legends.world.places import at


@dataclass(slots=True)
class Cede(Order):
    word = "CEDE"
    parameters = (ForceId(), PlayerNumber("heir"))
    example = "CEDE 2001 4"
    summary = "Hands a force or town to another player, with your characters and all else in it."

    force: Ref
    heir: int

    def run(self, context: Context) -> None:
        force, world = context.force(self.force), context.world
        if self.heir == context.player:
            raise same_holder()
        if self.heir not in world.players:
            if not context.turn.is_forecast:
                raise Refusal("no-receiver", f"There is no player {self.heir}. Check the number.")
            context.outcome.uncertain = True
            context.warn(f"You have not met player {self.heir}. Check the number.")
        crew = [each for each in force.characters.values() if context.owns(each)]
        context.ceded.update([force.id, *(each.id for each in crew)])
        force.journey = None

        def hand_over() -> None:
            force.owner = self.heir
            for character in crew:
                character.owner = self.heir

        context.turn.later(hand_over)
        what = f"{force.label} at {at(force.place)}"
        what += f", with {several(len(crew), 'character')}," if crew else ""
        context.done(f"{what} is ceded to player {self.heir}.")
        message = f"{what} is ceded to you by {world.owner_label(context.player)}."
        context.turn.tell(self.heir, Notice("ceded", message, urgent=True, force=force.id))
