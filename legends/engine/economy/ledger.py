"""Counts every item and living person, so that a turn can be shown to balance."""

from collections import defaultdict

from legends.world.stacks import Stacks
from legends.world.world import World


def census(world: World) -> Stacks:
    totals: Stacks = defaultdict(int)
    for force in world.forces.values():
        holds = [force.items, force.population]
        for character in force.characters.values():
            holds.append(character.items)
            totals[character.race] += not character.dead
            for item in character.weapon, character.armour, character.mount:
                if item:
                    totals[item] += 1
        for slot in force.slots.values():
            holds.append(slot.ships)
            if soldiers := slot.soldiers:
                for kind in (soldiers.race, *soldiers.kit):
                    totals[kind] += soldiers.count
        for hold in holds:
            for kind, count in hold.items():
                totals[kind] += count
    return {kind: count for kind, count in sorted(totals.items()) if count > 0}
