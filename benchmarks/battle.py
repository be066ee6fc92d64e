"""Times battles: `python benchmarks/battle.py`. It prints a Markdown table."""

import platform
import statistics
import time

from legends.battle.landscape import Setting
from legends.battle.trial import Trial
from legends.engine.turn import opening, resolve
from legends.formats.rules_file import standard_rules
from legends.language.sections import Line
from legends.world.character import Character, Stance, Tactics
from legends.world.force import SLOTS, Force, Slot, Soldiers
from legends.world.map import Map
from legends.world.world import Player, World

RULES = standard_rules()
COMPANIES: list[tuple[str, str | None, str | None, Stance]] = [
    ("human", "sword", "mail", "charge"),
    ("dwarf", "sword", "plate", "hold"),
    ("orc", "spear", "leather", "charge"),
    ("troll", None, None, "charge"),
    ("sand-dog", None, None, "ambush"),
    ("elf", "bow", None, "climb"),
    ("dak", "bow", None, "keep-distance"),
    ("hellhound", None, None, "charge"),
]


def army(owner: int, soldiers: int) -> Force:
    """Eight companies, ten champions and ten wizards."""
    force = Force(1000 + owner, "legion", owner, f"Army {owner}", (1, 1))
    for number, (race, weapon, armour, stance) in zip(SLOTS, COMPANIES, strict=True):
        company = Soldiers(race, soldiers // len(SLOTS), weapon, armour)
        force.slots[number] = Slot(company, tactics=Tactics(stance))
    for number in range(100 * owner, 100 * owner + 20):
        hero = force.characters[number] = Character(number, "Hero", "human", owner, 5, number % 10)
        if number % 2:
            hero.weapon, hero.armour, hero.specials = "sword", "mail", ["cleave"]
        else:
            hero.skills = {"magic": 60}
            hero.spells = dict.fromkeys(["teleport", "thunderclap", "healing-rain"], True)
    return force


def two_armies(soldiers: int) -> list[float]:
    trial = Trial("", Setting("hills", river=True), [army(1, soldiers), army(2, soldiers)])
    times = []
    for run in range(20):
        began = time.process_time()
        trial.fight(RULES, str(run))
        times.append(time.process_time() - began)
    return times


def whole_turn(forces: int, provinces: int, players: int) -> list[float]:
    """Every force attacks, so every province has a battle."""
    world = World("Crowd", 0, Map(provinces, 1, ["." * provinces]), next_id=10**6)
    world.players = {n: Player(n, f"Player {n}") for n in range(1, players + 1)}
    orders: dict[int, list[Line]] = {n: [] for n in world.players}
    for number in range(1, forces + 1):
        owner, place = 1 + number % players, (1 + (number - 1) * provinces // forces, 1)
        force = world.forces[number] = Force(number, "legion", owner, "Legion", place)
        force.slots[1] = Slot(Soldiers("human", 20 + number % 50, "sword", "leather"))
        orders[owner].append(Line(len(orders[owner]) + 1, f"ATTACK {number}"))
    world, _ = opening(world, RULES)
    times = []
    for world.seed in range(3):
        began = time.process_time()
        _, events = resolve(world, orders, RULES)
        times.append(time.process_time() - began)
        assert len(events.battles) == provinces
    return times


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}; CPU seconds.\n")
    print("| What | Runs | Median | Slowest |\n|---|---|---|---|")
    for what, times in (
        ("2,000 soldiers and 20 characters a side", two_armies(2_000)),
        ("2,000,000 soldiers and 20 characters a side", two_armies(2_000_000)),
        ("A turn with 100 battles of 4 forces", whole_turn(400, 100, 2)),
        ("A turn with 2,000 forces of 2 sides in one province", whole_turn(2_000, 1, 2)),
        ("A turn with 2,000 forces of 100 sides in one province", whole_turn(2_000, 1, 100)),
    ):
        print(f"| {what} | {len(times)} | {statistics.median(times):.2f} | {max(times):.2f} |")


if __name__ == "__main__":
    main()
