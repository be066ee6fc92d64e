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
        holder = replace(world.players[result.player], name=post.handover.name, missed=0)
        result = replace(result, world=replace(world, players=world.players | {holder.id: holder}))
    return result


def _without_comment(outcome: Outcome) -> Outcome:
    words = tokens(outcome.text)
    return replace(outcome, text=outcome.text[: words[-1].end if words else 0])
