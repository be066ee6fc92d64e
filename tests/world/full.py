"""A world in which every field of every struct differs, somewhere, from its default."""

from decimal import Decimal

from msgspec import Struct, inspect
from msgspec.structs import force_setattr

from legends.world import story
from legends.world.character import Character, Injury, Tactics
from legends.world.extras import extras
from legends.world.force import TOWN, Force, Journey, Lair, Mode, Slot, Soldiers
from legends.world.map import Enchantment, KnownTown, Map, Province
from legends.world.world import Faction, Player, World

NAMES = {"item": "iron", "race": "elf", "spell": "firebolt", "terrain": "swamp", "player": 2}


def full_world():
    """Its extras are made up from their types, so a new field needs no line here."""
    hero = Character(5, "Isolde", "human", 2, 4, 9, True, "sword", "mail", "horse", {"food": 5})
    hero.skills, hero.spells = {"magic": 25, "ranger": 1}, {"firebolt": True, "teleport": False}
    hero.stats, hero.specials, hero.augment = {"strength": 12}, ["cleave"], "keen"
    hero.injuries = [Injury("leg", "crippled", 2), Injury("arm", "maimed")]
    hero.tactics = Tactics("ambush", 0, True)
    slots = {
        1: Slot(Soldiers("human", 40, "spear", "leather", "horse"), {"galley": 1}, Tactics("hold")),
        2: Slot(ships={"galley": 2}),
    }
    fleet = Force(1001, "fleet", 1, "Gull'; --", (1, 2), {5: hero}, slots, {"elf": 3}, {"iron": 9})
    fleet.charmed, fleet.stealthy, fleet.journey = True, True, Journey(Mode.FORCED, (3, 1))
    spells = [Enchantment("barrier", (2, 2), 3, 5), Enchantment("ease", (1, 1), 1)]
    features = (frozenset({place, (3, 2)}) for place in [(1, 1), (2, 1), (3, 1)])
    seen = Province("f", True, True, True, True, True, True, 7, (KnownTown(2001, "Λιμάνι", 2),))
    world = World(
        "Avalon",
        7,
        Map(10, 2, ["~.f.......", "~hm......."], *features, spells),
        {1: Faction(1, "The League")},
        {1: Player(1, "Saltmarch", 1, "salt@example.org", 2), 2: Player(2, "Player 2")},
        {1001: fleet, 2001: Force(2001, TOWN, 0, "Λιμάνι", (3, 1))},
        {"faction-1": {(3, 1): seen, (10, 2): Province(".")}, "player-2": {}},
        next_id=2002,
        seed=2**63 - 1,
        winners=("faction-1",),
    )
    for thing in list(structs(world)):
        for field in inspect.type_info(type(thing)).fields:
            if field.name in extras(type(thing)):
                force_setattr(thing, field.name, sample(field.type, field.default))
    # Lairs and events must make sense together, which their types alone cannot see to.
    for force in world.forces.values():
        force.lair = None
    world.events = full_events()
    return world


def full_events():
    den = Force(9, "legion", 0, "Den", (2, 2), lair=Lair(3, "keen", 2, (2, 1), "barrow", True))
    steps = (
        story.Tell("side", "A <tale>\n\nof two lines.", "Salt & iron", 2),
        story.Tell("there", "Hush.", at="2,1"),
        story.Give("iron", None, 2, 1001),
        story.Give(race="elf"),
        story.Take("iron", None, 2, 1001),
        story.Take(race="elf"),
        story.Bring(den, True),
        story.Terrain("2,1", "swamp", True),
        story.Barrier("2,1", False, True),
        story.Award(-1, "sloth", 2),
        story.Reveal(9, "side", 2),
        story.Reveal(9, "there", at="2,1"),
        story.End("side", 2, secret=True),
    )
    held = story.When(1, "B", 1, "C", holds="iron", count=2, at="2,1", turns=2, player=2, force=9)
    goal, sides = story.Goal("Hold it.", "it has been held", True), ["player-2"]
    tests = "MOVE 9", "2,1", "iron", 2, "yes", True, True
    tasks = story.Task("Go.", 9, "Fly", "MOVE 9 fly E", *tests), story.Task("Say.", answer="2")
    lesson = story.Lesson("Because.", tasks)
    return [
        story.Event("A", held, steps, 0, True, goal, 3, sides, {"player-2": 1}, [8], sides, sides),
        story.Event("B", story.When(enters="2,1"), steps[:1], 2),
        story.Event("C", story.When(falls=5), steps[:1], goal=goal, lesson=lesson),
    ]


def parts(value):
    """A value and everything within it."""
    yield value
    if isinstance(value, Struct):
        value = [getattr(value, name) for name in value.__struct_fields__]
    if isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from parts(inner)


def structs(value):
    return (part for part in parts(value) if isinstance(part, Struct))


def sample(kind, default=None, **hints):
    """A value of that type, other than the default."""
    match kind:
        case inspect.Metadata():
            return sample(kind.type, default, **hints | (kind.extra or {}))
        case inspect.UnionType():
            return sample(kind.types[0], default, **hints)
        case _ if "names" in hints:
            return NAMES[hints["names"]]
        case inspect.StructType() if kind.cls is Force:
            return Force(9, "legion", 2, "Raiders", (2, 2), items={"food": 1})
        case inspect.StructType():
            return kind.cls(**{each.name: sample(each.type, each.default) for each in kind.fields})
        case inspect.DictType():
            value = sample(kind.value_type)
            return {getattr(value, "id", None) or sample(kind.key_type): value}
        case inspect.CollectionType():
            gather = {inspect.ListType: list, inspect.VarTupleType: tuple, inspect.SetType: set}
            members = getattr(kind.item_type, "types", [kind.item_type])
            return gather.get(type(kind), frozenset)(map(sample, members))
    return next(each for each in plain_samples(kind, hints) if each != default)


def plain_samples(kind, hints):
    return {
        inspect.BoolType: [True, False],
        inspect.IntType: [hints.get("least") or 1, hints.get("most", 2)],
        inspect.DecimalType: [Decimal("1.25"), Decimal(2)],
        inspect.StrType: ["A <tale>\n\nof two lines." if hints.get("prose") else "Salt & iron"],
        inspect.TupleType: [(2, 1), (1, 2)],
        inspect.LiteralType: getattr(kind, "values", None),
        inspect.EnumType: getattr(kind, "cls", None),
    }[type(kind)]
