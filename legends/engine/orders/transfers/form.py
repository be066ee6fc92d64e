"""L1: a character forms a new force."""

from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE
from legends.engine.orders.order import Order
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.values import Choice, FreeName
from legends.world.force import Kind
from legends.world.places import at


class Form(Order):
    word = "FORM"
    parameters = (
        CharacterId(),
        Choice("kind", what="legion or fleet", options=("legion", "fleet")),
        FreeName(optional=True),
    )
    example = 'L1 5 legion "Shore party"'
    summary = "Puts a character into a new force, which lines below call NEW1, NEW2 and so on."
    needs = (LIFE,)
    forms = True

    character: int
    kind: Kind
    name: str | None = None

    def run(self, context: Context) -> None:
        character = context.actor(self.character, 1)
        context.spend(character, 1)
        home = context.home(character)
        force = context.turn.new_force(self.kind, context.player, home.place, self.name)
        context.relocate(character, force)
        alias = context.name_new(force)
        left, formed = tense("left", "will leave"), tense("formed", "form")
        context.done(
            f"{character.label} {left} {context.label(home)} and {formed} a {self.kind} at "
            f"{at(home.place)}: {alias} is {force.label}."
        )
        context.warn_if_stuck(home, force)
