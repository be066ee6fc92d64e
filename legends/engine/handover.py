"""A position's result, as someone who has since taken the position over may read it."""

from msgspec.structs import replace

from legends.engine.events import Outcome
from legends.engine.record import Result
from legends.language.reasons import Reason
from legends.language.tokens import tokens


def for_holder(result: Result) -> Result:
    """What was ordered is the position's past. Comments and stray talk were a person's own."""
    post, world = result.post, result.world
    if post.inherited:
        orders = (each for each in result.outcomes if each.reason != Reason.UNKNOWN_ORDER)
        outcomes = list(map(_without_comment, orders))
        result = replace(result, outcomes=outcomes, post=replace(post, inherited=False))
    if post.handover:
        me, name = world.players[result.player], post.handover.name
        players = world.players | {me.id: replace(me, name=name, missed=0)}
        notices = [each for each in result.notices if each.kind != "missed"]
        result = replace(result, world=replace(world, players=players), notices=notices)
        if (table := result.standings) and me.faction is None:
            sides = [replace(s, name=name) if s.side == me.side else s for s in table.sides]
            result.standings = replace(table, sides=sides)
    return result


def _without_comment(outcome: Outcome) -> Outcome:
    words = tokens(outcome.text)
    return replace(outcome, text=outcome.text[: words[-1].end if words else 0])
