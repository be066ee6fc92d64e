"""Sieges, which are settled once the battles are over."""

from collections import Counter, defaultdict

from legends.engine.economy.camps import soldiers_in
from legends.engine.facts.battles import SiegeFailed, SiegeHeld, SiegeLaid, SiegeLifted
from legends.engine.facts.fact import Fact, Named
from legends.engine.sight import is_hidden
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.battle import Walls
from legends.world.world import Side


def settle_sieges(turn: Turn, walls: Walls) -> None:
    world = turn.world
    camps: dict[int, list[Force]] = defaultdict(list)
    for force in world.forces.values():
        if force.besieging is not None and _is_in_place(turn, force, force.besieging):
            camps[force.besieging].append(force)
    towns = [town for town in world.forces.values() if town.besieged or town.id in camps]
    places = {town.place for town in towns}
    present: Counter[tuple[Side, Place]] = Counter()
    for force in world.forces.values():
        if force.place in places and not is_hidden(force, turn.rules):
            present[world.side(force.owner), force.place] += soldiers_in(force)
    for town in towns:
        needed = max(walls.besiegers, present[world.side(town.owner), town.place])
        _settle(turn, town, _enough(turn, walls, camps[town.id], needed))


def foresee_sieges(turn: Turn) -> None:
    """For a forecast: tells of each BESIEGE that the player can know will be given up."""
    for force in turn.world.forces.values():
        if force.besieging is not None and force.id not in turn.uncertain:
            _is_in_place(turn, force, force.besieging)


def _is_in_place(turn: Turn, force: Force, number: int) -> bool:
    """Ends an order that can come to nothing. One on a journey waits."""
    town = turn.world.forces.get(number)
    there = town is not None and town.is_town and town.place == force.place
    if town and there and not turn.world.at_peace(town.owner, force.owner):
        return True
    if there or not force.journey:
        force.besieging = None
        if not (town and there and turn.world.allied(town.owner, force.owner)):
            turn.tell(
                force.owner, SiegeFailed(Named.of(force), number, "peace" if there else "away")
            )
    return False


def _enough(turn: Turn, walls: Walls, camp: list[Force], needed: int) -> list[Force]:
    """The besiegers of each side that has the numbers. The others are told that they lack them."""
    sides: Counter[Side] = Counter()
    for force in camp:
        sides[turn.world.side(force.owner)] += soldiers_in(force)
    found = []
    for force in camp:
        if (has := sides[turn.world.side(force.owner)]) >= needed:
            force.stealthy = False
            found.append(force)
        else:
            town = force.besieging or 0
            turn.tell(force.owner, SiegeFailed(Named.of(force), town, "few", has, walls.besiegers))
    return found


def _settle(turn: Turn, town: Force, besiegers: list[Force]) -> None:
    before, players = turn.start.forces.get(town.id), {force.owner for force in besiegers}
    if before and before.owner != town.owner and not besiegers:
        town.besieged = 0  # whoever has it now needs no telling
    fact: Fact
    if not besiegers:
        if not town.besieged:
            return
        town.besieged, fact = 0, SiegeLifted(Named.of(town))
        turn.record(fact)
    elif town.besieged:
        town.besieged += 1
        fact = SiegeHeld(Named.of(town), town.besieged, town.walls)
        town.walls = max(0, town.walls - 1)
    else:
        who = sorted(map(turn.who, players), key=lambda each: (each.name, each.id))
        town.besieged, fact = 1, SiegeLaid(Named.of(town), town.place, who, town.walls)
        turn.record(fact)
    for player in sorted({town.owner, *players}):
        turn.tell(player, fact)
