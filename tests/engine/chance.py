"""Small random games, crowded so that most orders meet something."""

import random

from legends.engine.orders import offered_orders
from legends.engine.turn import opening
from legends.language.sections import Line
from legends.world.character import Character, Injury
from legends.world.force import Force, Slot, Soldiers
from legends.world.map import Map
from legends.world.world import Faction, Player, World
from tests.engine.lines import some_line
from tests.engine.play import RULES

WEIGHTS = {"MOVE": 5, "GIVE": 5, "CAST": 3, "JOIN": 2, "ASSIGN": 2, "MIGRATE": 2, "WAIT": 0.5}
GOODS = ["food", "iron", "lumber", "sword", "plate", "wagon", "horse", "pegasus", "skiff", "galley"]
RACES = ["human", "dwarf", "dak"]
MAP_SPELLS = [
    "teleport",
    "charm-of-movement",
    "ease-the-way",
    "hinder-the-way",
    "barrier-of-nature",
]


def some_world(dice: random.Random, width=14):
    """Everything stands in the west, so that the east lies unseen."""
    rows = ["".join(dice.choices("~.fh", [3, 5, 2, 1], k=width)) for _ in range(4)]
    world = World("Chance", 0, Map(width, 4, rows, roads=frozenset({(2, 2), (3, 2)})), seed=1)
    world.factions[1] = Faction(1, "League")
    for number, name in enumerate(["Ash", "Birch", "Cedar", "Damson"], 1):
        world.players[number] = Player(number, name, 1 if number <= 2 else None)
    ids = iter(range(101, 999))
    for _ in range(12):
        kind = dice.choice(["legion"] * 4 + ["fleet"] * 2 + ["location"] * 2 + ["cloud-castle"])
        owner, place = (
            dice.choice([0, 1, 1, 1, 2, 2, 3, 4]),
            (dice.randint(1, 2), dice.randint(2, 3)),
        )
        force = Force(next(ids), kind, owner, dice.choice(["Band", "Host"]), place)
        force.items = {dice.choice(GOODS[:8]): dice.randint(1, 9) for _ in range(3)}
        if kind == "location":
            force.items |= dict.fromkeys(["crowns", "food", "iron", "lumber"], 2_000)
        force.population = {dice.choice(RACES): dice.randint(1, 9)}
        force.slots[1] = Slot(Soldiers(dice.choice(RACES), dice.randint(1, 30), "spear"))
        if kind == "fleet":
            force.slots[1].ships = {"galley": 2}
        for _ in range(dice.randint(0, 2)):
            guest = dice.random() < 0.2
            who = Character(
                next(ids), "Hero", dice.choice(RACES), dice.randint(1, 4) if guest else owner
            )
            who.level, who.dead = 6, dice.random() < 0.1
            who.skills = {"magic": 60, dice.choice(["thief", "ranger", "bow"]): 5}
            who.spells = dict.fromkeys(MAP_SPELLS, True)
            who.mount = dice.choice([None, "horse", "wardrake", "sky-chariot"])
            who.injuries = [Injury("arm", "maimed")] * (dice.random() < 0.4)
            force.characters[who.id] = who
        world.forces[force.id] = force
    world.next_id = 5001
    return opening(world, RULES)[0]


def some_orders(dice: random.Random, world, player, count=24, without=(), rules=RULES):
    """Lines of every order but those `without`, and now and then one that is no order."""
    orders = [order for order in offered_orders(rules) if order.word not in without]
    weights = [WEIGHTS.get(order.word, 1) for order in orders]
    return [
        Line(
            number,
            some_line(dice, world, player, order, rules) if dice.random() < 0.98 else "T66 1 2",
        )
        for number, order in enumerate(dice.choices(orders, weights, k=count), 2)
    ]


def some_game(seed, without=()):
    dice = random.Random(seed)
    world = some_world(dice)
    return dice, world, {p: some_orders(dice, world, p, without=without) for p in world.players}


def some_campaign(seed, rules):
    """Under rules with every system on: large towns, some restless, and forces short of food."""
    dice = random.Random(seed)
    world = some_world(dice)
    for force in world.forces.values():
        force.items["crowns"] = dice.choice([5, 2_000])
        if force.is_town:
            force.population["human"] = 600
            force.restless, force.unruly = dice.choice([(0, False), (0, False), (2, True)])
        else:
            force.hunger = dice.choice([0, 0, 5])
    world = opening(world, rules)[0]
    orders = {p: some_orders(dice, world, p, 40, rules=rules) for p in world.players}
    # Lines drawn at random all but never make a route that holds together.
    markets = sorted({force.place for force in world.forces.values() if force.market})
    trader = dice.choice([force for force in world.forces.values() if not force.is_town])
    if markets[1:] and trader.owner in orders:
        (x, y), (far_x, far_y) = dice.sample(markets, 2)
        stops = f"TO {x} {y} BUY salt 5 TO {far_x} {far_y} SELL salt all"
        orders[trader.owner].append(Line(42, f"ROUTE {trader.id} normal {stops}"))
    return dice, world, orders
