"""The rulebook's chapter on battles."""

from typing import get_args

from legends.common.prose import listing, plain, several
from legends.pdf.kit.sheet import Sheet
from legends.pdf.rulebook.writing import figures, prose
from legends.world.rules.battle import BattleRules, Edge, Ground
from legends.world.rules.rule_set import Rules


def battles(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Battles")
    for part in (_fighting, _tactics, _grid, _blows, _skills):
        part(sheet, rules.battle)


def _fighting(sheet: Sheet, battle: BattleRules) -> None:
    prose(
        sheet,
        "ATTACK starts a battle if, after the waiting orders, its target is in the same province, "
        "is seen and is no ally. With no target it attacks any rival player's force seen there; "
        "name a neutral town to attack it. A province has one battle a turn, and each side's own "
        "and allied forces there join in (house).",
        f"The province opens into a field of {battle.width} × {battle.height} squares; at sea it "
        "is the decks, where each slot's ship changes its soldiers' AV and DV. Each living "
        "character is a fighter, and so are the soldiers of each slot, as one company. Slots 1 to "
        "5 are the front and 6 to 8 stand behind; a character in slot 9 adds 1 to its soldiers' AV "
        f"for every {several(battle.command_levels, 'level')}, up to {battle.command_most}. After "
        f"a forced march a force fights with {_edge(battle.forced_march)}, and from within a "
        f"town with {_edge(battle.garrison)} (house).",
        f"A battle ends when one side is dead or gone, or after {several(battle.rounds, 'round')}; "
        "then the side that holds more of the field wins. The loser falls back, and a beaten town "
        "changes hands (house).",
    )


def _tactics(sheet: Sheet, battle: BattleRules) -> None:
    sheet.subheading("Tactics (house)", bookmark=True)
    prose(
        sheet,
        "You give no orders during a battle. TACTICS is a standing order for a character, a slot "
        "or a whole force. "
        f"A fighter runs once it has lost {battle.retreat}% of its hit points, and a whole side at "
        f"{battle.rout}%, unless RETREAT gives it a figure of its own. RISK lets it teleport into "
        "close quarters. Without tactics, archers and casters keep their distance, commanders and "
        "a town's defenders hold, and the rest go for the foe.",
    )
    stances = [
        ("charge", "Closes with the foe, and chases those who run."),
        ("hold", f"Stays put until a foe is within {several(battle.guard, 'square')} or strikes."),
        ("keep-distance", "Stays as far off as its missiles or spells allow."),
        (
            "ambush",
            f"Hides or digs in, and strikes first with +{battle.digging.surprise} AV. It comes out "
            f"after round {battle.patience} if no foe has come near.",
        ),
        ("climb", "Climbs a wall, tree, cliff or mast, out of the line of fire."),
        ("take-cover", "Gets behind something, or lies flat, and strikes what comes in range."),
        ("flee", "Runs from the start."),
    ]
    figures(sheet, ("Stance", "The fighter"), stances)


def _grid(sheet: Sheet, battle: BattleRules) -> None:
    sheet.subheading("Moving on the grid", bookmark=True)
    shelter = battle.protection
    prose(
        sheet,
        "A fighter has MOV points a round. It steps to one of the four neighbouring squares, and "
        "must afford that square's whole cost. A ward costs what lies beneath it, protects by "
        f"{shelter['warded']}% and bars spirits. Cover adds {shelter['cover']}% protection, lying "
        f"flat {shelter['flat']}% and being aloft {shelter['aloft']}%, to at most "
        f"{shelter['most']}% (house).",
    )
    grounds = get_args(Ground)
    rows: list[tuple[object, ...]] = [
        (move, *(costs[ground] for ground in grounds)) for move, costs in battle.move_costs.items()
    ]
    rows.append(("protection, %", *(shelter[ground] for ground in grounds)))
    figures(sheet, ("Move type", *(ground.capitalize() for ground in grounds)), rows)


def _blows(sheet: Sheet, battle: BattleRules) -> None:
    sheet.subheading("Blows and spells", bookmark=True)
    hazards = (f"{name} ({each.power} {each.element})" for name, each in battle.hazards.items())
    augments = listing(f"{name} {bonus:+}" for name, bonus in battle.augments.items())
    prose(
        sheet,
        "- AV = weapon skill + Strength + the weapon's stat + a roll of its damage range.",
        "- DV = Stamina + Level + all armour class. A blow lands only if AV is higher than DV.",
        "- Damage = a second roll + the weapon's modifier – worn armour (not below 0), less "
        f"protection, rounded down. An augment adds to the modifier: {augments}.",
        f"- A soldier is of level {battle.soldier_level}. A character has "
        f"{battle.hit_points_a_level} more hit points for each level. In a company each head "
        f"strikes once, but at most {battle.press} can get at each head of the target (house).",
        "- A memorised battle spell never misses, and catches up to "
        f"{several(battle.spell_heads, 'soldier')}. Only resistance to its element comes off the "
        f"damage, as it does off hazards: {listing(hazards)}.",
        "A special move is learned, needs its weapon, and then cannot be used for some rounds.",
    )
    rows = [
        (n, s.weapon, s.augment, s.cooldown, s.breaks, s.modifier, s.knocks_down)
        for n, s in battle.specials.items()
    ]
    titles = ("Move", "Weapon", "Augment", "Cooldown", "% off DV", "+Damage", "Knocks down")
    figures(sheet, titles, rows)


def _skills(sheet: Sheet, battle: BattleRules) -> None:
    rolls, teleporting = battle.rolls, battle.teleporting
    parts = listing(f"{part} ({_edge(edge)})" for part, edge in battle.parts.items())
    sheet.subheading("Digging, climbing and teleporting", bookmark=True)
    prose(
        sheet,
        "A skill roll is d100, at or under skill × a factor that ground and weather move along "
        f"these steps: {', '.join(map(plain, rolls.factors))}. Up to {rolls.critical_success} is a "
        f"critical success, and from {rolls.critical_failure} a critical failure (house).",
        "- Clawed races dig: at full dig speed on a success and half on a failure; a critical "
        "failure blocks the place. Spotting a digger is "
        f"{several(battle.digging.concealment, 'step')} harder. No one dodges by digging.",
        "- Climbing uses the dig skill, goes at full ground speed, and can be used to dodge.",
        f"- A teleporter jumps up to {several(teleporting.range, 'square')}, or teleports to get "
        "up, dodge, hit the deck, take cover or block. Only a critical failure into close quarters "
        f"splinches, and {teleporting.splinch}% of those do. At worst a part is "
        f"{teleporting.worst}: {parts}. A crippled part heals in "
        f"{several(teleporting.heal_turns, 'turn')}; a maimed one needs HEAL.",
    )


def _edge(edge: Edge) -> str:
    changes = {"AV": edge.attack, "DV": edge.defence, "MOV": edge.mov}
    return ", ".join(f"{name} {n:+}" for name, n in changes.items() if n) or "no change"
