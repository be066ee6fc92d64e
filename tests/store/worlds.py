from legends.world.character import Character, Injury
from legends.world.force import Force, Journey, Mode, Slot, Soldiers
from legends.world.map import Enchantment, KnownTown, Map, Province
from legends.world.tactics import Tactics
from legends.world.world import Faction, Player, World


def full_world():
    """Every field that a true world can have is set, somewhere, to other than its default."""
    hero = Character(5, "Isolde", "human", 2, 4, 9, True, "sword", "mail", "horse", {"food": 5})
    hero.skills, hero.spells = {"magic": 25, "ranger": 1}, {"charm": True, "teleport": False}
    hero.stats, hero.specials, hero.augment = {"strength": 12}, ["cleave", "lunge"], "flame"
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
    return World(
        "Avalon",
        7,
        Map(3, 2, ["~.f", "~hm"], *features, spells),
        {1: Faction(1, "The League")},
        {1: Player(1, "Saltmarch", 1, "salt@example.org", 2), 2: Player(2, "Player 2")},
        {1001: fleet, 2001: Force(2001, "location", 0, "Λιμάνι", (3, 1))},
        {"faction-1": {(3, 1): seen, (30, 40): Province("~")}, "player-2": {}},
        next_id=2002,
        seed=2**64 - 1,
        winners=("faction-1",),
    )
