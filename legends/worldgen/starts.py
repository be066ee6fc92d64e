"""What stands on a new map: the same forces for every player, and the neutral towns."""

from legends.common.faults import LegendsError
from legends.common.prose import listing
from legends.world.character import COMMAND_SLOT, Character
from legends.world.force import TOWN, Force, Kind, Slot, Soldiers
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World
from legends.worldgen.names import Names

# The people and garrison of each kind of neutral town. An island is rich and thinly held.
NEUTRALS = {
    "forest": (600, Soldiers("elf", 30, "bow")),
    "hills": (600, Soldiers("dwarf", 30, "spear", "leather")),
    "island": (900, Soldiers("human", 25, "spear")),
}
_STOCK = """
    human elf dwarf iron lumber sword spear bow leather mail horse pegasus galley
    charm-of-movement ease-the-way
"""


class ForceMaker:
    """Adds forces to a world, giving out their ids and names."""

    def __init__(self, world: World, names: Names, rules: Rules) -> None:
        self.supplied = rules.campaign.supply is not None
        self.walled = rules.battle.walls is not None
        needed = _STOCK.split() + ["wagon"] * self.supplied
        if lacking := [n for n in needed if not any(n in each for each in rules.numbered.values())]:
            raise LegendsError(
                f"A generated world needs {listing(lacking)}, which the rules leave out. "
                "Keep them, or draw a world of your own."
            )
        self.world = world
        self.names = names

    def neutral_town(self, kind: str, place: Place) -> None:
        people, garrison = NEUTRALS[kind]
        town = self._force(TOWN, NOBODY, self.names.place(kind), place)
        town.population = {garrison.race: people}
        town.slots = {1: Slot(garrison)}
        town.items = {"crowns": 100, "food": 250 if self.supplied else 100}
        town.walls = int(self.walled and kind == "hills")

    def start(self, player: int, home: str, place: Place) -> None:
        """A town, a legion, a fleet and a flying scout: one of each way to play."""
        town = self._force(TOWN, player, home, place)
        town.population = {"human": 1000}
        town.slots = {1: Slot(Soldiers("human", 40, "spear", "leather"))}
        town.items = {"crowns": 400, "food": 300, "iron": 40, "lumber": 120}
        town.walls = int(self.walled)
        mage = self._leader(town, home, level=2, skills={"magic": 20})
        mage.spells = {"charm-of-movement": True, "ease-the-way": True}

        host = self._force("legion", player, f"Host of {home}", place)
        host.slots = {1: Slot(Soldiers("human", 60, "spear", "leather"))}
        if self.supplied:
            town.items |= {"crowns": 500, "food": 600, "lumber": 200}
            host.items = {"wagon": 3}
        general = self._leader(host, home, level=3, skills={"ranger": 10, "sword": 20})
        general.weapon, general.armour, general.mount = "sword", "mail", "horse"

        fleet = self._force("fleet", player, f"{home} Fleet", place)
        fleet.slots = {1: Slot(Soldiers("human", 50, "spear", "leather"), {"galley": 1})}
        admiral = self._leader(fleet, home, level=2, skills={"sword": 10})
        admiral.weapon, admiral.armour = "sword", "leather"

        wings = self._force("legion", player, f"{home} Wings", place)
        scout = self._leader(wings, home, level=1, skills={"thief": 10, "bow": 10})
        scout.weapon, scout.mount = "bow", "pegasus"

    def _force(self, kind: Kind, owner: int, name: str, place: Place) -> Force:
        force = Force(self.new_id(), kind, owner, name, place)
        self.world.forces[force.id] = force
        return force

    def _leader(self, force: Force, home: str, level: int, skills: dict[str, int]) -> Character:
        name = self.names.character(home)
        leader = Character(self.new_id(), name, "human", force.owner, level, COMMAND_SLOT)
        leader.skills = skills
        force.characters[leader.id] = leader
        return leader

    def new_id(self) -> int:
        self.world.next_id += 1
        return self.world.next_id - 1
