"""The rows of a force's card that tell of its walls, its standing orders of war and its hunger."""

from collections.abc import Iterator

from legends.battle.lineup import armour_in_the_saddle
from legends.common.prose import listing, several
from legends.present.blocks import CardRow, alarm, quiet
from legends.present.briefing import Briefing
from legends.present.forces import ForceSummary
from legends.world.force import Force
from legends.world.map import KnownTown
from legends.world.rules.rule_set import Rules


def posture(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    force, battle = summary.force, briefing.result.rules.battle
    if battle.walls and force.is_town:
        walls, courses = battle.walls, force.walls
        adds = {"AV": walls.edge.attack, "DV": walls.edge.defence, "% protection": walls.protection}
        gains = [f"{each:+} {name}".replace(" %", "%") for name, each in adds.items() if each]
        words = "course, which stops missiles" if courses == 1 else "courses, which stop missiles"
        words += f"; {'it' if courses == 1 else 'each'} gives {listing(gains)}" * bool(gains)
        words = words if courses else "courses, so the town is open; FORTIFY builds one"
        yield "Walls", str(courses), quiet(words)
    if force.besieged:
        yield "Siege", alarm("BESIEGED"), f"for {several(force.besieged, 'turn')}"
    if force.besieging is not None:
        yield "Siege", "", f"besieges town {force.besieging}, until BESIEGE {force.id} none"
    if force.guarding:
        yield "Guard", "", f"attacks any rival that it sees, until GUARD {force.id} none"
    for number, slot in force.slots.items():
        riders = slot.soldiers
        if riders and (counts := armour_in_the_saddle(battle, riders)) != riders.armour:
            words = f"on a {riders.mount}, slot {number}'s {riders.armour} counts only as {counts}"
            yield "In battle", "", words
    if force.is_weakened and force.companies and battle.arms:
        hunger = battle.arms.hunger
        words = f"its hungry soldiers have AV {hunger.attack:+} and DV {hunger.defence:+}"
        yield "In battle", alarm("WEAK"), words


def town_words(town: Force | KnownTown, rules: Rules) -> str:
    """Its size and walls, as seen or remembered."""
    if not rules.battle.walls:
        return town.size or "size unknown"
    if town.size is None:
        return "walls unknown"
    return f"{town.size}, walls {town.walls}" if town.walls else f"{town.size}, no walls"
