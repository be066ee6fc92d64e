"""T11: moves characters, with all they have, dead or alive."""

from legends.common.prose import listing
from legends.engine.orders import transfer
from legends.engine.orders.context import Context
from legends.engine.orders.needs import CREW
from legends.engine.orders.order import Order
from legends.engine.wording import tense
from legends.language.ids import AnyForceId, CharacterId
from legends.language.parameters import Repeated
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal


class Join(Order):
    word = "JOIN"
    parameters = (
        AnyForceId("source", "from-force", "the force they leave"),
        AnyForceId("to", "to-force", "the force they join"),
        Repeated("who", parts=(CharacterId(),), distinct=True),
    )
    example = "T11 2001 1001 5 6"
    summary = "Moves characters, with all they have, from one force to another."
    needs = (CREW,)

    source: Ref
    to: Ref
    who: tuple[int, ...]

    def run(self, context: Context) -> None:
        characters = [context.character(number) for number in self.who]
        for character in characters:
            source = context.home(character)
            if source is not context.find_force(self.source):
                raise Refusal(
                    Reason.NOT_YOURS,
                    f"{character.label} is in {context.label(source)}, not in {self.source}. "
                    "Name first the force that the character is in.",
                )
        receiver = transfer.receiving_force(context, self.to)
        if receiver is source:
            raise transfer.same_holder()
        transfer.check_meeting(context, source, receiver)
        for character in characters:
            context.relocate(character, receiver)
        who, went = listing(character.label for character in characters), tense("went", "will go")
        context.done(f"{who} {went} from {context.label(source)} to {context.label(receiver)}.")
        context.warn_if_stuck(source, receiver)
