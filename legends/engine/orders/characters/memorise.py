"""MEMORISE: chooses the spells that a character holds ready."""

from collections.abc import Sequence

from legends.common.prose import listing
from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, SPELLS
from legends.engine.orders.order import Order
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.parameters import Repeated
from legends.language.reasons import Reason
from legends.language.values import SpellName
from legends.language.words import Refusal


class Memorise(Order):
    word = "MEMORISE"
    parameters = (
        CharacterId(),
        Repeated("spells", parts=(SpellName(),), optional=True, distinct=True, until="none"),
    )
    example = "MEMORISE 5 teleport 225"
    summary = "Holds these spells from now on, and forgets the rest."
    needs = (LIFE, SPELLS)

    character: int
    spells: Sequence[str] = ()

    def run(self, context: Context) -> None:
        character = context.actor(self.character, 1)
        if unlearned := [spell for spell in self.spells if spell not in character.spells]:
            raise Refusal(
                Reason.NOT_LEARNED,
                f"{character.label} has not learned {listing(unlearned, 'or')}. "
                f"Its book holds {listing(sorted(character.spells))}.",
            )
        slots = [context.rules.spells[spell].slots for spell in self.spells]
        room = context.rules.magic.memory_slots
        if sum(slots) > room:
            need = f"{' + '.join(map(str, slots))} = {sum(slots)}"
            message = f"These fill {need} memory slots, and there are {room}. Leave a spell out."
            raise Refusal(Reason.MEMORY_FULL, message)
        context.spend(character, 1)
        character.spells = {spell: spell in self.spells for spell in character.spells}
        held = listing(self.spells) if self.spells else "no spell"
        holds = tense("now holds", "will hold")
        context.done(f"{character.label} {holds} {held}: {sum(slots)} of {room} memory slots.")
