"""The end of the turn: strangers are put out and empty forces disbanded."""

from collections.abc import Collection

from msgspec.structs import replace

from legends.common.prose import several
from legends.engine.events import Notice
from legends.engine.state import Turn
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import at


def strangers(turn: Turn, force: Force) -> list[Character]:
    friends = turn.world.friends
    return [c for _, c in sorted(force.characters.items()) if not friends(c.owner, force.owner)]


def put_out_strangers(turn: Turn, force: Force, when: str) -> None:
    for stranger in strangers(turn, force):
        legion = turn.new_force("legion", stranger.owner, force.place)
        turn.relocate(stranger, legion)
        where = f"at {at(force.place)} {when}"
        message = f"{stranger.label} was put out of {force.label} {where}, into {legion.label}."
        turn.tell(stranger.owner, Notice("guest", message, urgent=True, force=legion.id))
        who = f"{stranger.label} of {turn.world.owner_label(stranger.owner)}"
        message = f"A stranger, {who}, was put out of {force.label} {where}."
        turn.tell(force.owner, Notice("guest", message, urgent=True, force=force.id))


def upkeep(turn: Turn) -> None:
    for force in list(turn.world.forces.values()):
        if force.characters:
            put_out_strangers(turn, force, "as the turn ended")
        if force.kind in ("legion", "fleet") and force.size is None and force.is_empty:
            del turn.world.forces[force.id]
            message = f"{force.label} held nothing, and was disbanded at {at(force.place)}."
            turn.tell(force.owner, Notice("disbanded", message, force=force.id))


def count_missed(turn: Turn, senders: Collection[int]) -> None:
    world = turn.world
    for player in list(world.players.values()):
        missed = 0 if player.id in senders else player.missed + 1
        world.players[player.id] = replace(player, missed=missed)
        if missed:
            message = (
                f"No orders came from you, so you have now missed {several(missed, 'turn')} in a "
                "row. Send orders for the next, or tell the GM if you mean to leave."
            )
            turn.tell(player.id, Notice("missed", message, urgent=True))
