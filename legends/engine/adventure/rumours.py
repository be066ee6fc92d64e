"""What each player knows of lairs: those that their side has seen, and those that it hears of."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from legends.common.prose import goods, shorten
from legends.engine.facts.adventure import RumourHeard
from legends.engine.facts.fact import Named
from legends.engine.sight import Lookout, within_sight
from legends.engine.state import Turn
from legends.world.force import Force, Rumour
from legends.world.places import Place, distance
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World


def lairs_in(world: World) -> list[Force]:
    return [force for force in world.forces.values() if force.lair and force.owner == NOBODY]


def rumour_of(force: Force, turn: int, *, seen: bool = False) -> Rumour:
    assert force.lair is not None
    counts: Counter[str] = Counter()
    for soldiers in force.companies:
        counts[soldiers.race] += soldiers.count
    leaders = [f"{c.name} (level {c.level})" for c in force.characters.values() if not c.dead]
    creatures = ", with ".join([goods(counts)] * bool(counts) + leaders) or "no guard"
    return Rumour(
        force.id, force.name, force.place, shorten(creatures, 400),
        force.lair.renown, bool(force.lair.roam), turn, seen,
    )  # fmt: skip


def learn(world: World, player: int, rumours: Iterable[Rumour]) -> None:
    known = {each.id: each for each in (*world.players[player].rumours, *rumours)}
    ordered = tuple(rumour for _, rumour in sorted(known.items()))
    world.players[player] = replace(world.players[player], rumours=ordered)


def hear(turn: Turn, players: Iterable[int], lair: Force) -> None:
    rumour = rumour_of(lair, turn.world.turn)
    for player in players:
        learn(turn.world, player, [rumour])
        turn.tell(player, RumourHeard(Named.of(lair), lair.place, rumour.creatures, rumour.roams))


def spread_rumours(turn: Turn) -> None:
    """Each player hears of the nearest lair that they do not know, and tells their side."""
    world, adventure = turn.world, turn.rules.adventure
    if not (adventure and adventure.rumour_turns) or world.turn % adventure.rumour_turns:
        return
    lairs = {lair.place: lair for lair in lairs_in(world)}
    stands: dict[int, set[Place]] = defaultdict(set)
    for force in world.forces.values():
        stands[force.owner].add(force.place)
    for players in world.members().values():
        heard: dict[int, Force] = {}
        for player in players:
            known = {rumour.id for rumour in world.players[player].rumours}
            unknown = [
                (distance(stand, place), place)
                for stand in stands[player]
                for place in lairs.keys() & world.map.around(stand, adventure.rumour_range)
                if lairs[place].id not in known
            ]
            if unknown:
                nearest = lairs[min(unknown)[1]]
                heard[nearest.id] = nearest
        for lair in heard.values():
            hear(turn, players, lair)


def note_lairs(world: World, rules: Rules) -> None:
    """Each side notes the lairs in sight or passed this turn, and forgets those that are gone."""
    lairs: dict[Place, list[Force]] = defaultdict(list)
    for lair in lairs_in(world):
        lairs[lair.place].append(lair)
    if not (lairs or any(player.rumours for player in world.players.values())):
        return
    standing = {lair.id for here in lairs.values() for lair in here}
    lookout = Lookout(world, rules)
    for side, players in world.members().items():
        atlas, in_sight = world.atlases[side], within_sight(lookout.stands[side], world, rules)
        seen = [
            rumour_of(lair, world.turn, seen=True)
            for place in atlas.keys() & lairs.keys()
            for lair in lairs[place]
            if (
                place in in_sight
                if lair.lair and lair.lair.roam
                else atlas[place].seen == world.turn
            )
            and lookout.sees(side, lair)
        ]
        for number in players:
            # The fall of a lair is public, so forgetting one tells no secret.
            left = tuple(each for each in world.players[number].rumours if each.id in standing)
            world.players[number] = replace(world.players[number], rumours=left)
            learn(world, number, seen)


def remembered_lairs(view: World) -> dict[int, Force]:
    """For a forecast, which would otherwise take their ids for slips."""
    return {
        each.id: Force(each.id, "legion", NOBODY, each.name, each.place, size="unknown")
        for player in view.players.values()
        for each in player.rumours
    }


def knows_lair(world: World, player: int, target: object) -> bool:
    return any(rumour.id == target for rumour in world.players[player].rumours)
