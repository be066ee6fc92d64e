"""What the costliest orders that one player may send do to a turn, under a cap on time and memory.

python -m benchmarks.stalls
"""

import resource
from collections.abc import Iterator
from time import process_time

from legends.common import limits
from legends.engine.forecast import forecast
from legends.engine.record import TurnRecord
from legends.engine.sight import chart
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.formats.rules_file import standard_rules
from legends.language.sections import Line
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import Map
from legends.world.survey import Survey
from legends.world.world import Faction, Player, World

RULES = standard_rules()
MOST_SECONDS, MOST_BYTES, ALL_SECONDS = 20, 2048 * limits.MEGABYTE, 300
FIRST_FORCE, FIRST_CHARACTER = 10_001, 20_001


def island_world(side: int, legions: int, known: int | None = None) -> World:
    """A continent with a row of islands to its south, known as far east as `known`."""
    sea, islands = "~" * side, ("..~" * side)[:side]
    rows = ["." * side] * (side - 4) + [sea, islands, islands, sea]
    world = World("Stalls", 0, Map(side, side, rows), {1: Faction(1, "League")}, next_id=10**6)
    world.players = {n: Player(n, f"Player {n}", 1) for n in (1, 2)}
    for n in range(legions):
        who = Character(FIRST_CHARACTER + n, "Scout", "human", 1)
        force = Force(FIRST_FORCE + n, "legion", 1, "Scouts", (1 + n % 7, 1 + n % 5), {who.id: who})
        force.items = {"crowns": 10_000}
        world.forces[force.id] = force
    seen = [(x, y) for x in range(1, known or side) for y in range(1, side + 1)]
    chart(world, Survey(world, RULES), {"faction-1": seen})
    return opening(world, RULES)[0]


def journeys(world: World, count: int) -> list[Line]:
    """Each to an island, which no legion can walk to."""
    goals = [f"{1 + 3 * (n % 10)} {world.map.height - 1 - n // 10 % 2}" for n in range(count)]
    return _lines([f"MOVE {FIRST_FORCE + n} 1 TO {goal}" for n, goal in enumerate(goals)])


def _lines(texts: list[str]) -> list[Line]:
    return [Line(number, text) for number, text in enumerate(texts, 1)]


def _trials() -> Iterator[tuple[str, World, list[Line]]]:
    most, few, many = limits.ORDERS, island_world(100, 40), island_world(100, limits.ORDERS)
    each, one = range(FIRST_FORCE, FIRST_FORCE + most), FIRST_FORCE
    yield "no orders", few, []
    yield "1 goal out of reach", few, journeys(few, 1)
    yield "40 goals out of reach", few, journeys(few, 40)
    yield "5,000 goals out of reach", many, journeys(many, most)
    yield "5,000 far goals", many, _lines([f"MOVE {n} 1 TO 99 {20 + n % 70}" for n in each])
    yield "5,000 paths of 94 steps", many, _lines([f"MOVE {n} 1" + " E W" * 47 for n in each])
    forming = [f"L1 {FIRST_CHARACTER + n} legion" for n in range(most)]
    yield "5,000 new legions", many, _lines(forming)
    joining = [f"T11 {one + n} {one} {FIRST_CHARACTER + n}" for n in range(35, most, 35)]
    gifts = [f"T6 {one} {FIRST_CHARACTER} crowns 1"] * (most - len(joining))
    yield "5,000 gifts in a legion of 143", many, _lines(joining + gifts)
    yield "5,000 unknown words", few, _lines([f"{'MOVER' * 8}{n} 1" for n in each])
    yield "5,000 unknown items", few, _lines([f"T6 1 2 1 {'sword' * 8}{n}" for n in each])
    yield "5,000 lines to rephrase", few, _lines([f"T6 {one} 2" + " 1 bows" * 26] * most)
    yield "1 line of a megabyte", few, _lines([f"T6 {one} 2" + " 1 bows" * 149_000])


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (ALL_SECONDS, ALL_SECONDS))
    print(f"{'Seconds of CPU time':32} {'turn':>6} {'forecast':>9}")
    slow = []
    for name, world, lines in _trials():
        view = Views(TurnRecord(world, RULES, opening(world, RULES)[1])).view(1)
        began = process_time()
        resolve(world, {1: lines}, RULES)
        between = process_time()
        forecast(view, lines, RULES)
        times = between - began, process_time() - between
        print(f"{name:32} {times[0]:6.2f} {times[1]:9.2f}", flush=True)
        slow += [name] * (max(times) > MOST_SECONDS)
    if slow:
        raise SystemExit(f"Over {MOST_SECONDS} seconds: {'; '.join(slow)}")


if __name__ == "__main__":
    main()
