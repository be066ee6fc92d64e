"""What becomes of the world when a player changes sides or leaves."""

from msgspec.structs import replace

from legends.world.map import Atlas
from legends.world.world import NOBODY, Player, World


def seat(world: World, player: Player) -> None:
    """Adds or changes a player. One who changes sides takes along the map that they have seen."""
    before = world.players.get(player.id)
    world.players[player.id] = player
    if before and before.side != player.side:
        _share(world.atlases.get(before.side, {}), world.atlases.setdefault(player.side, {}))
        _forget_empty_sides(world)


def unseat(world: World, player: int, heir: int) -> None:
    """Passes a player's forces, characters and map to the heir. Journeys lapse with the orders."""
    gone = world.players.pop(player)
    for force in world.forces.values():
        if force.owner == player:
            force.owner, force.journey = heir, None
        for character in force.characters.values():
            if character.owner == player:
                character.owner = heir
    if heir != NOBODY:
        _share(world.atlases.get(gone.side, {}), world.atlases.setdefault(world.side(heir), {}))
    _forget_empty_sides(world)
    for atlas in world.atlases.values():
        _forget_owner(atlas, player)


def _share(known: Atlas, into: Atlas) -> None:
    for place, province in list(known.items()):
        if place not in into or into[place].seen < province.seen:
            into[place] = province


def _forget_empty_sides(world: World) -> None:
    sides = {player.side for player in world.players.values()}
    world.atlases = {side: atlas for side, atlas in world.atlases.items() if side in sides}


def _forget_owner(atlas: Atlas, player: int) -> None:
    """A remembered town must not name a player who is gone; nor tell who has it now."""
    for place, province in atlas.items():
        if any(town.owner == player for town in province.towns):
            towns = [replace(t, owner=NOBODY) if t.owner == player else t for t in province.towns]
            atlas[place] = replace(province, towns=tuple(towns))
