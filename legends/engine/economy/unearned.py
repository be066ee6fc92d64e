"""What is had from another side scores nothing, so that friends cannot farm plunder.

Unearned wares are counted on whatever holds them, and are the first to leave it. Crowns weigh
nothing and pay at any distance, so they are counted on the player.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from legends.engine.state import Turn
from legends.world.character import Character
from legends.world.force import Force
from legends.world.rules.campaign import CROWNS
from legends.world.stacks import Stacks, add, add_all, take

Holder = Force | Character


def scoring(turn: Turn, things: Mapping[str, int]) -> Stacks:
    """Those of them that could score: crowns and wares. None, in a game without plunder."""
    rules = turn.rules
    if not (rules.plunder and rules.victory):
        return {}
    wares = rules.campaign.markets.wares if rules.campaign.markets else ()
    return {kind: n for kind, n in things.items() if n and (kind == CROWNS or kind in wares)}


def part_with(turn: Turn, holder: Holder, things: Mapping[str, int], to: int) -> Stacks:
    """For things that leave a holder. Gives those that are unearned for their next owner."""
    if holder.owner == to and not holder.unearned:
        return {}
    things, unearned = scoring(turn, things), Stacks()
    for kind, count in things.items():
        add(unearned, kind, take(holder.unearned, kind, count))
    giver = turn.world.players.get(holder.owner)
    if giver is None or giver.id == to:
        return unearned
    if turn.world.allied(giver.id, to):
        add(unearned, CROWNS, min(things.get(CROWNS, 0), max(0, giver.unearned)))
    else:
        unearned = things
    receive(turn, holder, {CROWNS: -unearned.get(CROWNS, 0)})
    return unearned


def receive(turn: Turn, holder: Holder, unearned: Mapping[str, int]) -> None:
    """A force of no one's keeps the count of crowns itself, for whoever takes it."""
    add_all(holder.unearned, unearned)
    player = turn.world.players.get(holder.owner)
    if player and (crowns := holder.unearned.pop(CROWNS, 0)):
        turn.world.players[player.id] = replace(player, unearned=player.unearned + crowns)


def pass_on(turn: Turn, giver: Holder, receiver: Holder, things: Mapping[str, int]) -> None:
    receive(turn, receiver, part_with(turn, giver, things, receiver.owner))


def change_owner(turn: Turn, holder: Holder, heir: int) -> None:
    unearned = part_with(turn, holder, holder.items, heir)
    holder.owner = heir
    receive(turn, holder, unearned)


def strike_off_the_spent(turn: Turn) -> None:
    """At the end of the turn, nothing is counted that is no longer held."""
    for force in turn.world.forces.values():
        holders: list[Holder] = [force, *force.characters.values()]
        for holder in holders:
            for kind, count in [*holder.unearned.items()]:
                take(holder.unearned, kind, max(0, count - holder.items.get(kind, 0)))
