"""A home for a player who joins a game that is under way."""

from statistics import median_low

from legends.common.faults import LegendsError, worded
from legends.world.force import Force
from legends.world.places import Place, distance, flood
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World
from legends.worldgen.dice import Dice
from legends.worldgen.draft import beside
from legends.worldgen.names import Names
from legends.worldgen.starts import ForceMaker

_FREE = 3  # provinces from every other player's force, at the least
_ROOMY = 7  # and further than this gains nothing
_NEAR = 6  # a neutral town within so many is a prospect


def settle_latecomer(world: World, rules: Rules, player: int) -> Force:
    """Everyone's first forces, with as many people as the middling player has. Gives the home."""
    heads = dict.fromkeys(world.players.keys() - {player}, 0)
    for force in world.forces.values():
        if force.owner in heads:
            heads[force.owner] += force.heads
    site, is_port = _site(world, rules)
    names = Names(Dice(f"latecomer {world.seed} {player}"))
    taken = {force.name for force in world.forces.values()}
    name = names.place("home")
    for _ in range(len(taken)):
        name = names.place("home") if name in taken else name
    first = world.next_id
    ForceMaker(world, names, rules).start(player, name, site)
    ours = [force for force in world.forces.values() if force.id >= first]
    home = next(force for force in ours if force.is_town)
    for fleet in [force for force in ours if force.kind == "fleet" and not is_port]:
        fleet.kind, fleet.name = "legion", f"{name} Guard"
        for slot in fleet.slots.values():
            slot.ships = {}
    race, people = next(iter(home.population.items()))
    short = median_low(heads.values() or [0]) - sum(force.heads for force in ours)
    more = max(0, min(short, (rules.campaign.town_limit or people + short) - people))
    home.population[race] += more
    home.items = {kind: count * (people + more) // people for kind, count in home.items.items()}
    return home


def _site(world: World, rules: Rules) -> tuple[Place, bool]:
    """The free land that is best for elbow room, then for a coast, neutral towns and its ground."""
    map, forces = world.map, world.forces.values()
    letters = {(x, y): c for y, row in enumerate(map.rows, 1) for x, c in enumerate(row, 1)}
    land = {p for p, c in letters.items() if c not in rules.water and p not in map.barriers}
    rivals = flood((f.place for f in forces if f.owner != NOBODY), map.holds, most=_ROOMY)
    used = flood((f.place for f in forces if f.owner == NOBODY), map.holds, most=1)
    towns = [force.place for force in forces if force.owner == NOBODY and force.is_town]
    free = [p for p in sorted(land) if rivals.get(p, _ROOMY) >= _FREE and p not in used]
    if not free:
        where = worded("with `legends player replace`", page="on its player's page")
        raise LegendsError(
            f"No free land is {_FREE} provinces from every player's forces. Hand over a position "
            f"{where}, or place the newcomer with `legends edit`."
        )

    def is_port(place: Place) -> bool:
        return any(letters.get(near) in rules.water for near in beside(place))

    def worth(place: Place) -> int:
        prospects = min(3, sum(distance(place, town) <= _NEAR for town in towns))
        hinterland = len(flood([place], land.__contains__, most=2)) >= 10
        plains = rules.terrain_names[letters[place]] == "plains"
        return rivals.get(place, _ROOMY) + prospects + plains + 2 * (is_port(place) + hinterland)

    roomiest = sorted(free, key=lambda place: -rivals.get(place, _ROOMY))[:5_000]
    best = max(roomiest, key=worth)
    return best, is_port(best)
