"""Sets up fights on small drawn fields."""

from lxml.etree import Element, fromstring

from legends.battle.combat import Combat
from legends.battle.dice import Dice
from legends.battle.field import Field
from legends.battle.fighter import Army
from legends.battle.landscape import Setting
from legends.battle.lineup import Lineup
from legends.battle.trial import Trial
from legends.formats.elements import Output
from legends.formats.result.battle_xml import battle_element
from legends.formats.rules_file import standard_rules
from legends.world.character import Character, Tactics
from legends.world.force import Force, Slot, Soldiers
from tests.battle.reviewer import review

RULES = standard_rules()
WIZARD = {"level": 5, "skills": {"magic": 60}}


class Loaded(Dice):
    """Dice that give these rolls in turn, and then fair ones."""

    def __init__(self, *rolls):
        super().__init__("loaded")
        self.rolls = list(rolls)

    def roll(self, least, most):
        if not self.rolls:
            return super().roll(least, most)
        assert least <= self.rolls[0] <= most
        return self.rolls.pop(0)


def hero(race="human", stance=None, retreat=None, risk=False, spells=(), **more):
    tactics = Tactics(stance, retreat, risk) if stance else None
    return Character(0, race, race, 0, spells=dict.fromkeys(spells, True), tactics=tactics, **more)


def company(count, race="human", weapon="sword", armour=None, mount=None, **more):
    tactics = Tactics(more["stance"], more.get("retreat")) if more.get("stance") else None
    ships = {more["ship"]: 1} if more.get("ship") else {}
    return Slot(Soldiers(race, count, weapon, armour, mount), ships, tactics)


def force(number, members, kind="legion"):
    """Force 1001 has characters 101, 102… and force 1002 has 201, 202…"""
    made = Force(1000 + number, kind, number, f"Side {number}", (1, 1))
    for member in members:
        if isinstance(member, Slot):
            made.slots[len(made.slots) + 1] = member
        else:
            member.id, member.owner = 100 * number + len(made.characters) + 1, number
            made.characters[member.id] = member
    return made


def board(picture, *members, rolls=(), wards=(), rules=RULES, weather="fair"):
    """A battle in round 1. Each member is (side, fighter, x, y). Gives it and the fighters."""
    armies = [Army("One", [], {2}), Army("Two", [], {1})]
    fighters = []
    for index, (side, member, _, _) in enumerate(members, 1):
        (fighter,) = Lineup(rules, at_sea=False).fighters(force(index, [member]))
        armies[side - 1].fighters.append(fighter)
        fighters.append(fighter)
    combat = Combat(Field(picture.split(), wards, rules.battle), weather, armies, Loaded(*rolls))
    combat.round, combat.decided, combat.homes = 1, False, {1: 0, 2: combat.field.squares[-1]}
    for fighter, (_, _, x, y) in zip(fighters, members, strict=True):
        combat.put(fighter, combat.field.square((x, y)))
        combat.standing.append(fighter)
        fighter.strikers = fighter.heads
    return combat, *fighters


def place(combat, fighter):
    return combat.field.place(fighter.square)


def logged(combat, kind):
    return [deed for deed in combat.log if isinstance(deed, kind)]


def battles(one, two, runs, terrain="plains", rules=RULES, tired=(), **setting):
    """Whole battles. The second side holds the town, if there is one."""
    forces = [force(1, one), force(2, two, "location" if setting.get("town") else "legion")]
    trial = Trial("Test", Setting(terrain, **setting), forces, set(tired))
    return [trial.fight(rules, str(run)) for run in range(runs)]


def wins(fought, side):
    return sum(battle.sides[side - 1].result == "won" for battle in fought)


def log_of(battle):
    output = Output()
    return fromstring(output.file(battle_element(battle, output)))


def logs_of(fought):
    """The battles' XML under one root, once each has passed review."""
    root = Element("battles")
    root.extend(map(log_of, fought))
    for log in root:
        review(log)
    return root


def count(fought, xpath):
    """How often something stands in the logs. `fought` may be those logs already."""
    logs = logs_of(fought) if isinstance(fought, list) else fought
    return len(logs.xpath(xpath if xpath.startswith("/") else f"battle/{xpath}"))
