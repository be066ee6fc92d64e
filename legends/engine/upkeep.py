"""The end of the turn: strangers are put out and empty forces disbanded."""

from collections.abc import Collection

from msgspec.structs import replace

from legends.engine.facts.dealings import GuestPutOut, StrangerPutOut
from legends.engine.facts.fact import Named
from legends.engine.facts.forces import ForceDisbanded
from legends.engine.facts.game import TurnMissed
from legends.engine.state import Turn
from legends.world.character import Character
from legends.world.force import Force


def strangers(turn: Turn, force: Force) -> list[Character]:
    guests = [c for _, c in sorted(force.characters.items()) if c.owner != force.owner]
    return guests and [c for c in guests if not turn.world.may_trade(c.owner, force.owner)]


def put_out_strangers(turn: Turn, force: Force, *, marching: bool) -> None:
    for stranger in strangers(turn, force):
        legion = turn.new_force("legion", stranger.owner, force.place)
        turn.relocate(stranger, legion)
        guest, host, owner = Named.of(stranger), Named.of(force), turn.who(stranger.owner)
        turn.tell(owner.id, GuestPutOut(guest, host, force.place, marching, Named.of(legion)))
        turn.tell(force.owner, StrangerPutOut(guest, owner, host, force.place, marching))


def upkeep(turn: Turn) -> None:
    for force in list(turn.world.forces.values()):
        if force.characters:
            put_out_strangers(turn, force, marching=False)
        if force.kind in ("legion", "fleet") and force.size is None and force.is_empty:
            del turn.world.forces[force.id]
            turn.tell(force.owner, ForceDisbanded(Named.of(force), force.place))


def count_missed(turn: Turn, senders: Collection[int]) -> None:
    world = turn.world
    excused = {*senders, *turn.start.players_out(), *world.players_out()}
    for player in list(world.players.values()):
        missed = 0 if player.id in excused else player.missed + 1
        world.players[player.id] = replace(player, missed=missed)
        if missed:
            turn.tell(player.id, TurnMissed(player.id, missed))
