"""TREATY: a standing offer to another player's side."""

from msgspec.structs import replace

from legends.common.prose import listing
from legends.engine.diplomacy.treaties import offers_by_side
from legends.engine.facts.diplomacy import TREATY_NOUNS
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.language.reasons import Reason
from legends.language.values import Choice, PlayerNumber
from legends.language.words import Refusal, Words
from legends.world.rules.rule_set import Rules
from legends.world.world import TERMS, Offer, Terms


class _Terms(Choice):
    def choices(self, rules: Rules) -> list[str]:
        trade = rules.diplomacy and rules.diplomacy.trade
        return [terms for terms in TERMS if trade or terms != "trade"]

    def take(self, words: Words) -> str:
        terms = self.choices(words.rules)
        return words.choice(listing(terms, "or"), tuple(terms))


class Treaty(Order):
    word = "TREATY"
    parameters = (PlayerNumber("other"), _Terms("terms", "terms", "the terms", options=TERMS))
    example = "TREATY 4 peace"
    summary = "Offers terms to that player's side, until you change them."
    rule = "diplomacy.treaties"

    other: int
    terms: Terms

    def run(self, context: Context) -> None:
        world, me = context.world, context.world.players[context.player]
        if world.allied(me.id, self.other):
            message = f"Player {self.other} is of your own side. Name a player of another."
            raise Refusal(Reason.SAME_HOLDER, message)
        context.check_player(self.other)
        kept = [offer for offer in me.offers if offer.player != self.other]
        world.players[me.id] = replace(me, offers=(*kept, Offer(self.other, self.terms)))
        held = world.treaty(me.id, self.other)
        other = context.turn.start.players.get(self.other)
        theirs = offers_by_side(world, other).get(me.side, "none") if other else "none"
        then = "The lowest offer of all on both sides is in force."
        if TERMS.index(self.terms) < TERMS.index(held):
            what = TREATY_NOUNS.get(held, held)
            then = f"That breaks your {what}, which holds for this turn. Everyone may hear of it."
        elif theirs != "none":
            then = f"That player's last offer was: {theirs}. {then}"
        context.done(f"Your offer to the side of player {self.other} is: {self.terms}. {then}")
