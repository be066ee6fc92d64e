"""What forces eat and draw, and how long their food will last. It all works on a view."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from legends.engine.economy.harvest import crop_of
from legends.engine.movement.weight import weigh
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add, add_all
from legends.world.survey import Survey
from legends.world.world import World


def soldiers_in(force: Force) -> int:
    return sum(company.count for company in force.companies)


def eaters_in(force: Force, rules: Rules) -> list[tuple[str, int, int]]:
    """Who eats, how many, and how much each. A character and its own mount live off the land."""
    if not (supply := rules.campaign.supply):
        return []
    beasts: Stacks = dict(force.items)
    for character in force.characters.values():
        if character.owner == force.owner:
            add_all(beasts, character.items)
    for company in force.companies:
        if company.mount:
            add(beasts, company.mount, company.count)
    people = 0 if force.is_town else force.people
    rows = [("soldiers", soldiers_in(force), supply.ration), ("people", people, supply.ration)]
    rows += [(kind, beasts[kind], each) for kind, each in supply.fodder.items() if kind in beasts]
    return [row for row in rows if row[1] and row[2]]


def guests_herds(world: World, rules: Rules) -> Iterator[Force]:
    """A host cannot know of a guest's loose mounts, so they eat as a force of the guest's owner.

    It has the guest's id, and its very possessions.
    """
    for guest, host in world.characters() if rules.campaign.supply else ():
        if guest.owner != host.owner and guest.items:
            herd = Force(guest.id, "legion", guest.owner, guest.name, host.place)
            herd.items, herd.hunger = guest.items, guest.hunger
            if eaters_in(herd, rules):
                yield herd


def food_needed(force: Force, rules: Rules) -> int:
    """For one turn."""
    return sum(count * each for _, count, each in eaters_in(force, rules))


def pay_needed(force: Force, rules: Rules) -> int:
    """For one turn."""
    supply = rules.campaign.supply
    if not (supply and supply.soldiers_a_crown):
        return 0
    return -(-soldiers_in(force) // supply.soldiers_a_crown)


def room_for(force: Force, item: str, rules: Rules, *, flying: bool = False) -> int | None:
    """How many more it can take without being slowed or stopped. None for any number."""
    weight = rules.items[item].weight
    if not weight or force.kind not in ("legion", "fleet"):
        return None
    burden = weigh(force, rules)
    if force.kind == "fleet":
        spare = burden.cargo - burden.cargo_load
    else:
        spare = burden.lift - burden.air_load if flying else burden.carry - burden.ground_load
    return max(0, spare // weight)


class Camp(NamedTuple):
    """One player's forces in one province, who share their food."""

    owner: int
    place: Place
    forces: list[Force]  # towns first
    eats: dict[int, int]  # a turn, by force
    forage: int
    grown: int  # by its towns, in a turn

    @property
    def stock(self) -> int:
        return sum(force.items.get(FOOD, 0) for force in self.forces)

    @property
    def owed(self) -> int:
        return sum(force.hunger for force in self.forces)

    @property
    def need(self) -> int:
        """What it draws from its stock in a turn."""
        return max(0, sum(self.eats.values()) - self.forage - self.grown)

    @property
    def turns(self) -> int | None:
        """Whole turns of food left if it stays as it is. None if it feeds itself."""
        return max(0, self.stock - self.owed) // self.need if self.need else None


def camps(world: World, rules: Rules, survey: Survey | None = None) -> list[Camp]:
    """Every player's; or, in a view, the viewer's. There are none in a game without supply."""
    if not (supply := rules.campaign.supply):
        return []
    survey = survey or Survey(world, rules)
    gathered: dict[tuple[int, Place], list[Force]] = defaultdict(list)
    eaters = [*world.forces.values(), *guests_herds(world, rules)]
    for force in sorted(eaters, key=lambda each: (not each.is_town, each.id)):
        if force.owner in world.players and world.viewer in (None, force.owner):
            gathered[force.owner, force.place].append(force)
    found = []
    for (owner, place), forces in gathered.items():
        province = survey.at(place)
        terrain = rules.terrain_names[province.terrain] if province else ""
        towns = [force for force in forces if force.is_town]
        forage = 0 if any(town.besieged for town in towns) else supply.forage.get(terrain, 0)
        grown = sum(crop_of(town, terrain, rules).get(FOOD, 0) for town in towns)
        eats = {force.id: food_needed(force, rules) for force in forces}
        found.append(Camp(owner, place, forces, eats, forage, grown))
    return found
