"""What becomes of the world when a player changes sides or leaves."""

from msgspec.structs import replace

from legends.engine.diplomacy.sides import change_side, leave_game
from legends.world.force import Force
from legends.world.map import Atlas
from legends.world.world import NOBODY, Player, World


def seat(world: World, player: Player) -> None:
    """Adds or changes a player. One who changes sides takes along the map that they have seen."""
    before = world.players.get(player.id)
    world.players[player.id] = player
    if before and before.side != player.side:
        _share(world.atlases.get(before.side, {}), world.atlases.setdefault(player.side, {}))
        _forget_empty_sides(world)
        change_side(world, before)
    elif not before:
        change_side(world, replace(player, faction=None))


def unseat(world: World, player: int, heir: int) -> None:
    """Passes a player's forces, characters and map to the heir. What was ordered lapses."""
    gone = world.players.pop(player)
    leave_game(world, gone)
    for force in world.forces.values():
        if force.owner == player:
            force.owner, force.journey, force.besieging, force.guarding = heir, None, None, False
        for character in force.characters.values():
            if character.owner == player:
                character.owner = heir
    if heir != NOBODY:
        _share(world.atlases.get(gone.side, {}), world.atlases.setdefault(world.side(heir), {}))
    _forget_empty_sides(world)
    for atlas in world.atlases.values():
        _forget_owner(atlas, player)


def restore_position(world: World, then: World, gone: int, player: int) -> int:
    """Gives a player the map of one who was dropped, and the forces that no one has had since."""
    held = (world.forces.get(force.id) for force in then.forces.values() if force.owner == gone)
    left = [force for force in held if force and force.owner == NOBODY]
    for force in left:
        _hand_over(force, player)
    atlas = world.atlases.setdefault(world.side(player), {})
    _share(then.atlases.get(then.side(gone), {}), atlas)
    for former in then.players.keys() - world.players.keys():
        _forget_owner(atlas, former)
    return len(left)


def keep_start(world: World, present: World, player: int) -> None:
    """Gives a newcomer, in an earlier world, the forces that they have in the present one."""
    known = {character.id for character, _ in world.characters()}
    for force in present.copy().forces.values():
        earlier = world.forces.get(force.id)
        if force.owner == player and earlier and earlier.owner == NOBODY:
            _hand_over(earlier, player)
        elif force.owner == player and not earlier and known.isdisjoint(force.characters):
            world.forces[force.id] = force
    world.next_id = max(world.next_id, present.next_id)


def _hand_over(force: Force, player: int) -> None:
    force.owner = player
    for character in force.characters.values():
        if character.owner == NOBODY:
            character.owner = player


def _share(known: Atlas, into: Atlas) -> None:
    for place, province in list(known.items()):
        if place not in into or into[place].seen < province.seen:
            into[place] = province


def _forget_empty_sides(world: World) -> None:
    sides = {player.side for player in world.players.values()}
    world.atlases = {side: atlas for side, atlas in world.atlases.items() if side in sides}


def _forget_owner(atlas: Atlas, player: int) -> None:
    """A remembered town or guard must not name a player who is gone; nor tell who has it now."""
    for place, province in atlas.items():
        if player in [t.owner for t in province.towns] + [g.owner for g in province.guards]:
            towns = [replace(t, owner=NOBODY) if t.owner == player else t for t in province.towns]
            guards = tuple(guard for guard in province.guards if guard.owner != player)
            atlas[place] = replace(province, towns=tuple(towns), guards=guards)
