"""A seeded game of any size: 40 forces and 100 order lines for each player."""

from collections import defaultdict
from math import isqrt
from pathlib import Path
from random import Random

from legends.world.character import Character
from legends.world.force import Force, Kind, Slot, Soldiers
from legends.world.map import Map
from legends.world.places import DIRECTIONS, Place
from legends.world.world import Faction, Player, World

REALM = 10  # provinces a side; its east column is sea
KINDS: list[Kind] = ["location", "location", "fleet", "fleet", "fleet", "fleet"]
FORCES, LINES = 40, 100
ATTACKERS = 5  # one player in so many starts a battle


def big_world(players: int, *, crowded: bool = False) -> World:
    """With `crowded`, every force stands in one province."""
    dice, across = Random(players), isqrt(players - 1) + 1
    side = across * REALM
    rows = [
        "".join(
            "~" if x % REALM == 0 and y % REALM else dice.choice("....ffhdsm")
            for x in range(1, side + 1)
        )
        for y in range(1, side + 1)
    ]
    roads = frozenset((x, y) for x in range(1, side + 1) for y in range(REALM, side + 1, REALM))
    world = World("Benchmark", 0, Map(side, side, rows, roads=roads), seed=1, next_id=10**6)
    for number in range(1, players + 1):
        faction = (number + 4) // 5
        world.factions[faction] = Faction(faction, f"Faction {faction}")
        world.players[number] = Player(number, f"Realm {number}", faction)
        north, west = (REALM * n for n in divmod(number - 1, across))
        homes = [(west + REALM - 1, north + 3), (west + 4, north + 7)]
        for index in range(FORCES):
            kind = KINDS[index] if index < len(KINDS) else "legion"
            place = homes[0] if kind == "fleet" else homes[index % 2]
            if index >= FORCES // 2:
                place = west + dice.randint(1, REALM - 1), north + dice.randint(1, REALM)
            force = _force(dice, number * 100 + index, kind, number, (5, 5) if crowded else place)
            world.forces[force.id] = force
        if number % ATTACKERS == 0:
            band = _force(dice, number * 100 + FORCES, "legion", 0, force.place)
            world.forces[band.id] = band
    return world


def _force(dice: Random, number: int, kind: Kind, owner: int, place: Place) -> Force:
    race = dice.choice(["human", "orc", "elf", "dwarf"])
    force = Force(number, kind, owner, f"{dice.choice(['Red', 'Grey', 'Iron'])} {kind}", place)
    leader = Character(number + 50, "Captain", race, owner, 3, 9, weapon="sword", armour="mail")
    leader.skills = {"magic": 20, dice.choice(["ranger", "thief", "sword"]): 10}
    leader.spells = {"charm-of-movement": True}
    force.characters[leader.id] = leader
    force.slots[1] = Slot(Soldiers(race, dice.randint(20, 90), "spear", "leather"))
    force.population = {race: 2000 if kind == "location" else 10}
    force.items = {"crowns": 900, "food": 900, "iron": 90}
    if kind == "fleet":
        force.slots[1].ships = {"galley": 1}
    return force


def write_orders(world: World, folder: Path, *, attacks: bool = True) -> None:
    dice = Random(world.turn)
    folder.mkdir(parents=True, exist_ok=True)
    owned: dict[int, list[Force]] = defaultdict(list)
    for force in world.forces.values():
        owned[force.owner].append(force)
    for player in world.players:
        lines = _orders(dice, owned[player], attack=attacks and player % ATTACKERS == 0)
        (folder / f"{player}.txt").write_text("\n".join([f"PLAYER {player}", *lines, ""]))


def _orders(dice: Random, forces: list[Force], *, attack: bool) -> list[str]:
    marches = [f"ATTACK {forces[-1].id} {forces[-1].owner * 100 + FORCES}"] * attack
    for force in forces[:-1]:
        if not force.is_town and dice.random() < 0.8:
            path = " ".join(dice.choices(list(DIRECTIONS), k=3))
            marches.append(f"MOVE {force.id} {dice.choice([1, 1, 2, 3])} {path}")
    lines = []
    for _ in range(LINES - len(marches)):
        force = dice.choice(forces)
        beside = [other for other in forces if other.place == force.place and other is not force]
        leader = min(force.characters, default=0)
        other = dice.choice(beside).id if beside else leader
        choices = [f"T6 {force.id} {other} food {dice.randint(1, 20)} crowns 5"] * 6
        choices += [f"T9 {force.id} {other} {min(force.population, default='elf')} 1"] * bool(
            beside
        )
        choices += [
            f"CAST {leader} 225 {force.id}",
            f"POST {leader} 9",
            f"T6 {leader} {force.id} food all",
        ]
        lines.append(dice.choice(choices))
    return [*lines[5:], *marches, *lines[:5]]
