"""The rulebook's chapters on weight, the march, map magic and sight."""

from legends.common.prose import listing, plain, several, tenths
from legends.pdf.kit.sheet import Sheet
from legends.pdf.rulebook.writing import figures, prose
from legends.present.forces import onlookers
from legends.world.rules.rule_set import Rules, Spell


def weight(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Weight")
    prose(
        sheet,
        "A force pools what it can carry and what must be carried, guests included. A dead "
        "character carries nothing. Your report prints each sum.",
    )
    rows = [
        (
            "Ground",
            "The carry of everyone living, and of each mount and wagon, ridden or not.",
            "Each item that is no mount or wagon, kit in use too, and the body of each rider and "
            "each dead character.",
        ),
        (
            "Air",
            "Lift: the carry of each flying mount, and of each living member of a flying race.",
            "All that gives no lift: bodies, items, wagons and mounts that cannot fly.",
        ),
        (
            "Fleet",
            "The cargo of all its ships.",
            "Characters with all they have, population, possessions other than ships, and "
            "soldiers' mounts (house).",
        ),
    ]
    figures(sheet, ("Way", "Capacity", "Load"), rows)
    prose(
        sheet,
        "Soldiers in a fleet are not cargo. With weapon and armour they take a berth each, on "
        "ships in their own slot. Strangers who would slow a force are put out before it sets off "
        "(house).",
    )


def the_march(sheet: Sheet, rules: Rules) -> None:
    move, change = rules.movement, rules.move_cost
    sheet.heading("The march")
    prose(
        sheet,
        "A force moves once a turn, in one mode: 1 normal, 2 stealth, 3 forced or 4 fly. Fleets "
        "use the first three. A legion needs someone living of yours in it.",
    )
    ground = "(speed + skill + charm) × mode"
    rows = [
        (
            "Legion on the ground",
            f"its load is over {plain(move.overload_limit)} × its capacity (house)",
            f"{ground}; if load is over capacity, also × capacity ÷ load",
        ),
        (
            "Legion in the air",
            "soldiers ride mounts that cannot fly, or its lift is less than its load",
            f"{plain(move.flight_points)} + charm",
        ),
        ("Fleet", "it has no ships, a slot lacks berths, or it is overloaded", ground),
        ("Cloud castle", "never", f"{plain(move.cloud_castle_points)}, in any mode"),
    ]
    figures(sheet, ("Who", "Cannot set out if", "Movement points"), rows)
    skills = listing((f"{plain(n)} for a {skill}" for skill, n in move.skill_bonus.items()), "or")
    name, terrain = max(rules.terrain.items(), key=lambda each: each[0] == "forest")
    prose(
        sheet,
        "- Speed is that of your slowest living character, soldier or head of population; a rider "
        "goes at the mount's speed, and a fleet at its slowest ship's.",
        f"- Skill is {skills} among your living characters: only the best counts (house), and "
        f"never in flight. Charm is {plain(move.charm_bonus)} under a Charm of Movement.",
        f"- Mode is 1 normal, {plain(move.stealth)} stealth or {plain(move.forced_march)} forced. "
        "Points are rounded down to a tenth, once, at the end.",
        f"A province's move cost is its terrain's, {change.road:+f} for a road, {change.river:+f} "
        f"for a river and {change.coast:+f} if coastal, and never below {tenths(change.least)}. A "
        f"step costs the move cost of the province entered × {plain(move.straight)} straight or × "
        f"{plain(move.diagonal)} diagonally: {name} is {tenths(terrain.cost)}, so "
        f"{tenths(terrain.cost * move.straight)} or {tenths(terrain.cost * move.diagonal)}. A "
        f"legion in flight pays {tenths(move.flight_cost * move.straight)} or "
        f"{tenths(move.flight_cost * move.diagonal)} everywhere.",
        "Any points left are enough to enter, even 0.1, so save the dearest step for last. A force "
        "halts, and the rest of its path lapses, when it has no points left, or would leave the "
        "map, enter a barrier, walk into the sea, sail inland from the coast, or sail diagonally "
        "from land to land. A fleet may sail straight along a coast, and so through an isthmus. "
        "No one drowns: a force left on the sea may fly on, or walk to a neighbouring shore.",
        "MOVE force mode TO x y takes the fastest route over what you know, and carries on in "
        "later turns until the force arrives or is given another MOVE (house).",
    )


def magic(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Magic")
    prose(
        sheet,
        "A character's spell book lists what it has learned. Only memorised spells can be cast, "
        f"and memory has {several(rules.magic.memory_slots, 'slot')}. MEMORISE takes an action. A "
        "caster needs the spell's level and magic skill; there is no roll. Battle spells are cast "
        "by themselves, in battle. What each spell does is house.",
    )
    rows = [
        (name, str(each.number), each.slots, each.level, each.magic, _effect(each, rules))
        for name, each in rules.spells.items()
    ]
    figures(sheet, ("Spell", "No.", "Slots", "Level", "Magic", "Effect"), rows)


def _effect(spell: Spell, rules: Rules) -> str:
    if spell.effect in ("damage", "heal"):
        deed = f"{spell.power:,} damage" if spell.effect == "damage" else f"heals {spell.power:,}"
        return f"In battle: {deed} ({spell.element}), within {several(spell.range, 'square')}."
    province = f"a province within {spell.range}"
    lasting = f"for {several(spell.marches, 'march', 'marches')}"
    words = {
        "teleport": f"Takes the caster and all it has to {province}: into the force named, "
        "whoever owns it, or else a new legion. It is refused if the caster and its mount cannot "
        "carry it all. A barrier stops it, and the actions are spent.",
        "charm": f"Adds {plain(rules.movement.charm_bonus)} to the points of a force of yours or "
        "an ally's in the same province, in the next march.",
        "ease": f"Changes the move cost of {province} by {rules.move_cost.eased:+f}, {lasting}.",
        "hinder": f"Changes the move cost of {province} by {rules.move_cost.hindered:+f}, "
        f"{lasting}.",
        "barrier": f"Bars {province} to all, fliers too, {lasting}, and ends the caster's earlier "
        "barrier. It takes no hold on a town.",
    }[spell.effect]
    return f"{words} It takes {several(spell.actions, 'action')}."


def sight(sheet: Sheet, rules: Rules) -> None:
    seeing = rules.sight
    sizes = listing(f"{word} from {least:,}" for word, least in seeing.sizes.items())
    sheet.heading("Sight", "house")
    prose(
        sheet,
        f"Your map holds each province within {seeing.range} of where you or your allies stand or "
        "have marched, as last seen. As the turn ends you see your allies' forces, and others' "
        f"within {seeing.range}: id, name, kind, owner and a size in heads ({sizes}), but never "
        "what they hold. A legion or fleet of at most "
        f"{several(rules.movement.stealth_heads, 'head')} that took a step in stealth is unseen "
        f"that turn, except by {onlookers(rules)}.",
    )
