"""For a forecast: what a march leaves behind with too few fighters."""

from collections import defaultdict
from collections.abc import Iterable

from legends.common.prose import listing
from legends.engine.events import Notice, Outcome
from legends.engine.guards import soldiers_of
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.places import Place, at


def foresee_the_unguarded(turn: Turn) -> None:
    """Warns once for each province, on the first march that takes fighters out of it."""
    world, rule, player = turn.world, turn.rules.plunder, turn.world.viewer
    if not rule or player is None or world.turn <= turn.rules.campaign.peace_turns:
        return
    friends: dict[Place, list[Force]] = defaultdict(list)
    for force in world.forces.values():
        if world.allied(player, force.owner):
            friends[force.place].append(force)
    journeys = [notice for notice in turn.events.notices.get(player, ()) if notice.march]
    lines = [marching.outcome for marching in turn.marches.values()]
    tellings: list[Outcome | Notice] = [*lines, *journeys]
    for told in tellings:
        if not (march := told.march) or not (marcher := world.forces.get(march.force)):
            continue
        if marcher.place == march.start or not _fighters([marcher]):
            continue
        there = friends.pop(march.start, [])
        left = [f.label for f in there if f.owner == player and _has_anything_to_lose(f)]
        if left and _fighters(there) <= rule.few:
            warning = (
                f"This leaves {listing(left)} at {at(march.start)} with too few fighters. "
                "What is attacked there may be captured. Leave soldiers with it."
            )
            if isinstance(told, Outcome):
                told.warnings.append(warning)
            else:
                told.message += f" {warning}"


def _fighters(forces: Iterable[Force]) -> int:
    """As a capture counts them: soldiers, and characters by level."""
    return sum(
        soldiers_of([force]) + sum(c.level for c in force.characters.values() if not c.dead)
        for force in forces
    )


def _has_anything_to_lose(force: Force) -> bool:
    ships = any(slot.ships for slot in force.slots.values())
    return bool(force.population or force.items or ships)
