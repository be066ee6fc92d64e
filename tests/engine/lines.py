"""Random lines of any order, made as an editor would: from its declaration as plain data."""

from tests.engine.play import RULES

UNUSED_ID = 77


_DECLARED = {}


def declared(order, rules=RULES):
    if (key := (order, id(rules))) not in _DECLARED:
        _DECLARED[key] = order.describe(rules)["parameters"], rules
    return _DECLARED[key][0]


def some_line(dice, world, player, order, rules=RULES):
    return order.write(_Filler(dice, world, player).fill(declared(order, rules)))


class _Filler:
    """Leans towards one force of the player's and what it holds, so that most lines go ahead."""

    def __init__(self, dice, world, player):
        self.dice, self.world = dice, world
        self.forces = list(world.forces.values())
        self.own = [force for force in self.forces if force.owner == player] or self.forces
        self.home = dice.choice(self.own)
        self.is_first = True
        self.characters = [who for who, _ in world.characters() if who.owner == player]

    def fill(self, parameters):
        values = {}
        for each in parameters:
            kind, field = each["kind"], each["field"]
            if each["optional"] and self.dice.random() < 0.6:
                continue
            if kind == "either":
                values |= self.fill(self.dice.choice(each["forms"]))
            elif kind == "any-order":
                values |= self.fill(each["parts"])
            elif kind == "slot" or (kind == "holder-or-slot" and self.dice.random() < 0.3):
                values[field] = self.force(self.own)
                values[each["slot_field"]] = self.dice.choice([1, 1, 2, each["least"]])
            else:
                values[field] = self.value(each)
        return values

    def value(self, parameter):
        dice, choices = self.dice, parameter["choices"]
        match parameter["kind"]:
            case "own-force":
                return self.force(self.own)
            case "any-force" | "foe" | "foe-town":
                return self.force(self.forces)
            case "town":
                self.home = dice.choice([each for each in self.own if each.is_town] or self.own)
                return self.force(self.own)
            case "character":
                return self.character()
            case "holder" | "holder-or-slot":
                return self.force(self.own) if dice.random() < 0.7 else self.character()
            case "receiver":
                some = [self.force(self.forces), self.force(self.own), self.character()]
                return dice.choice([*some, dice.randint(0, 2)])
            case "player":
                return dice.choice(list(self.world.players))
            case "number" | "own-slot" | "price":
                return dice.randint(parameter["least"], parameter["most"])
            case "count":
                return dice.choice([0, 1, 2, 5, 50, None])
            case "place" | "market":
                return dice.randint(1, dice.choice([2, 5])), dice.randint(1, 4)
            case "name":
                return dice.choice(["Fresh", "Renamed", 'The "Lucky" #1, and more'])
            case "flag":
                return True
            case "path":
                return dice.choices(choices, k=dice.randint(1, 3))
            case "repeated":
                parts = parameter["parts"]
                rows = [list(map(self.value, parts)) for _ in range(dice.choice([1, 1, 2]))]
                return rows if len(parts) > 1 else [value for (value,) in rows]
        assert choices, f"Say here how to make a value of the kind {parameter['kind']}."
        ships = [ship for slot in self.home.slots.values() for ship in slot.ships]
        held = [*self.home.items, *self.home.population, *ships]
        likely = [each for each in choices if each in held]
        return dice.choice(likely if likely and dice.random() < 0.8 else choices)

    def force(self, among):
        is_first, self.is_first, luck = self.is_first, False, self.dice.random()
        if luck < 0.1:
            return self.dice.choice(["NEW1", "NEW2", UNUSED_ID])
        if luck < 0.2:
            return self.dice.choice(self.forces).id
        near = [force for force in among if force.place == self.home.place and luck < 0.7]
        return (self.home if is_first else self.dice.choice(near or among)).id

    def character(self):
        self.is_first = False
        if self.dice.random() < 0.05 or not self.characters:
            return self.dice.choice([UNUSED_ID, *(who.id for who, _ in self.world.characters())])
        near = [who for who in self.characters if who.id in self.home.characters]
        return self.dice.choice(near or self.characters).id
