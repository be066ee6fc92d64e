"""A player's treaties, and the offers made to and by their side."""

from collections.abc import Iterator

from legends.present.blocks import Block, Column, Paragraph, Row, Section, Table, strong
from legends.present.briefing import Briefing
from legends.world.world import Player

_COLUMNS = [
    Column("Player", 36),
    Column("In force", 12),
    Column("Offers you", 13),
    Column("You offer", 13),
    Column("Your allies offer", 30),
]
_RULE = (
    "The lowest offer of any member of two sides is in force. Your last offer to any player of "
    "a side stands for all of that side."
)


def treaties(briefing: Briefing) -> Iterator[Section]:
    world, me = briefing.world, briefing.player
    side = [each for each in world.players.values() if world.allied(each.id, me.id)]
    others = {*me.treaties, *(o.player for each in side for o in each.offers if o.terms != "none")}
    others |= {each.id for each in world.players.values() if each.offers and each not in side}
    rows: list[Row] = []
    for number in sorted(others):
        other = world.players.get(number)
        allies = (f"{a.name}: {_offer(a, number) or '–'}" for a in side if a.id != me.id)
        held, theirs = strong(world.treaty(me.id, number)), _offer(other, me.id) if other else ""
        rows.append(
            (world.owner_label(number), held, theirs, _offer(me, number), ", ".join(allies))
        )
    if rows:
        shown = len(_COLUMNS) - (len(side) == 1)
        table = Table(_COLUMNS[:shown], [row[:shown] for row in rows])
        blocks: list[Block] = [Paragraph(_RULE, "minor"), table]
        yield Section("treaties", "Treaties", blocks)


def _offer(player: Player, to: int) -> str:
    return next((offer.terms for offer in player.offers if offer.player == to), "")
