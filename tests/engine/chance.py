"""Small random games, crowded so that most orders meet something."""

import random

from legends.engine.turn import opening
from legends.language.sections import Line
from legends.world.character import Character
from legends.world.force import Force, Slot, Soldiers
from legends.world.map import Map
from legends.world.places import DIRECTIONS
from legends.world.world import Faction, Player, World
from tests.engine.play import RULES

UNUSED_ID = 77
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
        kind = dice.choice(["legion"] * 4 + ["fleet"] * 2 + ["location", "cloud-castle"])
        owner, place = (
            dice.choice([0, 1, 1, 1, 2, 2, 3, 4]),
            (dice.randint(1, 2), dice.randint(2, 3)),
        )
        force = Force(next(ids), kind, owner, dice.choice(["Band", "Host"]), place)
        force.items = {dice.choice(GOODS[:8]): dice.randint(1, 9) for _ in range(3)}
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
            force.characters[who.id] = who
        world.forces[force.id] = force
    world.next_id = 5001
    return opening(world, RULES)[0]


def some_orders(dice: random.Random, world, player, count=14, extra=()):
    everything = [*world.forces.values(), *(who for who, _ in world.characters())]

    def pick(sort, own):
        things = [t for t in everything if isinstance(t, sort)]
        things = [t for t in things if t.owner == player] if dice.random() < own else things
        return dice.choice(things).id if things else UNUSED_ID

    def force(own=0.9):
        return (
            dice.choice(["NEW1", "NEW2", UNUSED_ID]) if dice.random() < 0.12 else pick(Force, own)
        )

    def who():
        return pick(Character, 0.95)

    def join():
        number = who()
        homes = [home.id for each, home in world.characters() if each.id == number]
        return f"T11 {homes[0] if homes else force()} {force(0.4)} {number}"

    def place():
        return f"{dice.randint(1, 5)} {dice.randint(1, 4)}"

    def count_():
        return dice.choice([0, 1, 2, 5, 50, "all"])

    def path():
        return " ".join(dice.choices(list(DIRECTIONS), k=dice.randint(1, 3)))

    makers = [
        lambda: f"T6 {force()} {force(0.4)} {dice.choice(GOODS)} {count_()} food {count_()}",
        lambda: f"T6 {force()} {who()} {dice.choice(GOODS[:8])} {count_()}",
        lambda: f"T6 {who()} {force(0.4)} {dice.choice(GOODS[:8])} all",
        lambda: f"T6 {force()}/1 {dice.randint(0, 2)} galley {count_()}",
        lambda: f"T9 {force()} {force(0.4)} {dice.choice(RACES)} {count_()}",
        join,
        lambda: f"L1 {who()} {dice.choice(['legion', 'fleet'])} Fresh",
        lambda: f"MOVE {force()} {dice.randint(1, 4)} {path()}",
        lambda: f"MOVE {force()} {dice.randint(1, 4)} {path()}",
        lambda: f"MOVE {force()} {dice.randint(1, 4)} TO {place()}",
        lambda: f"ASSIGN {force()}/1 {force()}/{dice.randint(1, 2)} {count_()}",
        lambda: f"EQUIP {who()} {dice.choice(['no mount', 'horse', 'sword'])}",
        lambda: f"NAME {force()} Renamed",
        lambda: f"CAST {who()} 225 {force(0.5)}",
        lambda: f"CAST {who()} {dice.choice([26, 226, 227, 228])} {place()}",
        lambda: f"CAST {who()} 26 {dice.randint(1, 2)} {dice.randint(2, 3)} {force(0.2)}",
        lambda: dice.choice(["WAIT", f"POST {who()} 9", "T66 1 2"]),
        *(lambda form=form: form.format(force=force(), who=who()) for form in extra),
    ]
    return [Line(number, dice.choice(makers)()) for number in range(2, count + 2)]


def some_game(seed, extra=()):
    dice = random.Random(seed)
    world = some_world(dice)
    return dice, world, {p: some_orders(dice, world, p, extra=extra) for p in world.players}
