"""The hands that a fleet's ships need, and those that it has."""

from legends.world.force import Force
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks


def ships_of(fleet: Force, rules: Rules) -> Stacks:
    ships: Stacks = {}
    for hold in fleet.items, *[slot.ships for slot in fleet.slots.values()]:
        for kind, count in hold.items():
            if rules.items[kind].kind == "ship":
                ships[kind] = ships.get(kind, 0) + count
    return ships


def crew_needed(force: Force, rules: Rules) -> int:
    if force.kind != "fleet" or not rules.crews:
        return 0
    return sum(count * rules.crews.get(kind, 0) for kind, count in ships_of(force, rules).items())


def crew_sum(fleet: Force, rules: Rules) -> str:
    ships = sorted(ships_of(fleet, rules).items())
    return " + ".join(f"{kind} {count:,} × {rules.crews.get(kind, 0):,}" for kind, count in ships)


def hands(force: Force) -> int:
    """Everyone living but guests."""
    return force.heads - sum(
        c.owner != force.owner and not c.dead for c in force.characters.values()
    )
