"""Slips in a world's players and forces."""

from collections.abc import Iterator

from legends.formats.slips.of_rules import LAST_TURN
from legends.formats.slips.slip import Slip
from legends.world import story
from legends.world.force import Force
from legends.world.landmarks import Landmark, Region, places_called
from legends.world.places import Place, at
from legends.world.rules.rule_set import Rules
from legends.world.world import TERMS, Player, World


def world_slips(world: World, rules: Rules) -> Iterator[Slip]:
    yield from _players(world, rules)
    yield from _treaties(world)
    changing = _changing_ground(world)
    towns: dict[Place, Force] = {}
    brought = [
        step.force
        for event in world.events
        for step in event.steps
        if isinstance(step, story.Bring) and not (step.joins or event.happened)
    ]
    for force in (*world.forces.values(), *brought):
        whys = list(_force(force, rules))
        if force.place not in changing:
            whys += _ground(force, world, rules)
        if force.is_town and (other := towns.setdefault(force.place, force)) is not force:
            whys.append(f"is a second town at {at(force.place)}, beside {other.label}. Move one.")
        yield from (Slip(f"{force.label} {why}", f".//force[@id={force.id}]") for why in whys)


def _players(world: World, rules: Rules) -> Iterator[Slip]:
    owners = {force.owner for force in world.forces.values()}
    owners |= {character.owner for character, _ in world.characters()}
    owners |= {force.owner for event in world.events for force in event.brought}
    addresses: dict[str, Player] = {}
    for player in world.players.values():
        element, who = f"player[@id={player.id}]", f"player {player.id}"
        if player.email and (other := addresses.setdefault(player.email.lower(), player)) != player:
            why = f"{who} has player {other.id}'s address, {player.email}, which will get both"
            yield Slip(f"{why} reports and both passwords. Give each their own.", element)
        if player.id not in owners and not world.turn:
            why = f"{who} owns nothing, and so cannot play."
            yield Slip(f'{why} Give a force owner="{player.id}".', element)
        if 0 < rules.campaign.last_turn <= player.peace_until and not world.turn:
            why = f"{who} is at peace until the game ends. Lower peace-until, or raise last_turn."
            yield Slip(why, element, (LAST_TURN,))


def _treaties(world: World) -> Iterator[Slip]:
    out = world.players_out()
    for player in world.players.values():
        for other in sorted(player.treaties.keys() & world.players.keys()):
            terms = player.treaties[other]
            for one, to in (player.id, other), (other, player.id):
                offers = {world.side(each.player): each.terms for each in world.players[one].offers}
                offer = offers.get(world.side(to), "none")
                if TERMS.index(offer) < TERMS.index(terms) and one not in out:
                    why = (
                        f"player {one} does not offer player {to} their {terms}, so it will lapse."
                    )
                    cure = f'Add <offer player="{to}" terms="{terms}"/>.'
                    yield Slip(f"{why} {cure}", f"player[@id={one}]")


def _force(force: Force, rules: Rules) -> Iterator[str]:
    if force.lair and not force.heads:
        yield "is a lair with no creatures in it. Add <soldiers> in a <slot>, or a <character>."
    walls = rules.battle.walls
    if force.walls and not force.is_town:
        yield 'has walls, which only a town can use. Remove them, or write kind="location".'
    elif walls and force.walls > walls.most:
        yield f"has {force.walls} courses of walls, and the rules allow {walls.most}. Give fewer."


def _ground(force: Force, world: World, rules: Rules) -> Iterator[str]:
    x, y = force.place
    rows, cure = world.map.rows, "Check x and y, which count from 1, or change the map."
    if force.kind in ("location", "legion") and rows[y - 1][x - 1] in rules.water:
        yield f"stands on the sea at {at(force.place)}. {cure}"
    around = "".join(row[max(x - 2, 0) : x + 1] for row in rows[max(y - 2, 0) : y + 1])
    if force.kind == "fleet" and rules.water.isdisjoint(around):
        yield f"is a fleet with no sea at or beside {at(force.place)}. {cure}"


def _changing_ground(world: World) -> set[Place]:
    """Where the story floods or drains, anything may stand."""
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    steps = (step for event in world.events for step in event.steps)
    wheres = {step.at for step in steps if isinstance(step, story.Terrain)}
    return {place for where in wheres for place in places_called(where, named)}
