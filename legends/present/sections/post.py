"""A player's messages, and what became of their standing orders."""

from collections.abc import Iterator

from legends.common.prose import several
from legends.present.blocks import Block, Callout, Paragraph, Phrase, Section, quiet
from legends.present.briefing import Briefing


def remarks_for(briefing: Briefing) -> Iterator[str]:
    """What the reader must know before the turn's news, in any medium."""
    post, world = briefing.result.post, briefing.world
    if post.handover:
        yield (
            f"You take this position over from turn {world.turn + 1}. The Hand-over section of "
            "your report says what goes on and what has lapsed."
        )
    if briefing.player.id in world.players_out() and not world.winners:
        yield (
            "You have no force and no living character, so you are out of the game unless you are "
            "given one. You need send no orders, and no one waits for you."
        )
    yield from post.remarks


def remarks(briefing: Briefing) -> Iterator[Block]:
    """For the top of the report."""
    world = briefing.world
    yield from map(Callout, remarks_for(briefing))
    for player in world.players.values():
        if player.peace_until > world.turn:
            who = "You are" if player.id == briefing.player.id else f"{player.label} is"
            yield Callout(
                f"{who} new to the game, and can neither attack another player nor be attacked "
                f"until turn {player.peace_until} ends."
            )


def messages(briefing: Briefing) -> Iterator[Section]:
    all_told, me = briefing.result.post.messages, briefing.player.id
    if not all_told:
        return
    blocks: list[Block] = []
    for message in all_told:
        own = message.writer == me
        heading = f"From {'you' if own else message.name} to {message.to}, {message.date}"
        blocks += [
            Paragraph(Phrase(heading, "quiet" if own else "title"), "minor"),
            Paragraph(quiet(message.text) if own else message.text),
        ]
    sent = sum(message.writer == me for message in all_told)
    aside = f"{several(len(all_told) - sent, 'message')} received, {sent:,} sent"
    yield Section("messages", "Messages", blocks, aside)
