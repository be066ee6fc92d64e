"""CEDE: hands a force or town to another player."""

from functools import partial

from legends.engine.economy.unearned import Holder, part_with, receive
from legends.engine.facts.dealings import ForceCeded
from legends.engine.facts.fact import Named
from legends.engine.orders.context import Context
from legends.engine.orders.needs import CALM
from legends.engine.orders.order import Order
from legends.engine.orders.towns.found import forfeit_refuge
from legends.engine.orders.transfer import same_holder
from legends.engine.orders.war.guard import check_disengaged
from legends.engine.wording import tense
from legends.language.ids import ForceId
from legends.language.reasons import Reason
from legends.language.values import PlayerNumber
from legends.language.words import Ref, Refusal


class Cede(Order):
    word = "CEDE"
    parameters = (ForceId(), PlayerNumber("heir"))
    example = "CEDE 2001 4"
    summary = "Hands a force or town to another player, with your characters and all else in it."
    needs = (CALM,)

    force: Ref
    heir: int

    def run(self, context: Context) -> None:
        force, world = context.force(self.force), context.world
        if self.heir == context.player:
            raise same_holder()
        if force.restless:
            message = (
                f"{force.label} is restless, and cannot be ceded. Garrison it until it settles."
            )
            raise Refusal(Reason.NOT_OFFERED, message)
        context.check_player(self.heir)
        check_disengaged(context, force)
        crew = [each for each in force.characters.values() if context.owns(each)]
        context.ceded.update([force.id, *(each.id for each in crew)])
        forfeit_refuge(context, force)
        force.journey, force.besieging, force.guarding = None, None, False
        force.forgone = ()

        turn, holders = context.turn, list[Holder]([force, *crew])

        def hand_over() -> None:
            # A force that was not won by arms counts towards victory only after some turns.
            if (rule := context.rules.victory) and not world.allied(context.player, self.heir):
                force.counts_from = world.turn + rule.ceded_turns
            for holder in holders:
                unearned = part_with(turn, holder, holder.items, self.heir)
                holder.owner = self.heir
                turn.later(partial(receive, turn, holder, unearned))

        # After every gift, and before any heir's count changes, so that no player goes first.
        turn.later(partial(turn.later, hand_over))
        news = ForceCeded(Named.of(force), force.place, len(crew), context.turn.who(context.player))
        context.done(f"{news.what()} {tense('is', 'will be')} ceded to player {self.heir}.")
        context.turn.tell(self.heir, news)
