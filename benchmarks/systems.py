"""What the campaign's systems cost a turn: the same world and orders, with them on and off.

python -m benchmarks.systems [SEED...]
"""

import gc
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from msgspec.structs import replace

from benchmarks.balance import MID_GAME, PLAYERS, styles_for
from benchmarks.big_game import big_world, write_orders
from benchmarks.trial import orders_after, play
from legends.autoplay.memory import Memory
from legends.engine.turn import OrderLines, opening, resolve
from legends.language.scanner import read_order_file
from legends.world.rules.rule_set import Rules
from legends.world.world import World
from legends.worldgen.generate import campaign_rules, generate_world

MOST = 1.3
TRIES = 5  # the least time of each is kept


def switched_off(rules: Rules) -> Rules:
    """RAISE, MERGE and food's weight stay, so that the same forces are raised and moved."""
    return replace(
        rules,
        campaign=replace(rules.campaign, supply=None, markets=None, towns=None),
        battle=replace(rules.battle, arms=None, walls=None),
        **dict.fromkeys(("adventure", "victory", "diplomacy", "secrecy", "news")),
    )


def seconds(
    world: World, orders: OrderLines, rules: Rules, off: Callable[[Rules], Rules] = switched_off
) -> tuple[float, float]:
    """CPU time in the engine alone, on and off. A whole run adds the same store and reports."""
    times: tuple[list[float], list[float]] = [], []
    both = rules, off(rules)
    for _ in range(TRIES):
        for taken, each in zip(times, both, strict=True):
            gc.collect()
            began = process_time()
            resolve(world, orders, each)
            taken.append(process_time() - began)
    return min(times[0]), min(times[1])


def mid_game(seed: int) -> tuple[float, float]:
    rules, styles = campaign_rules(PLAYERS, None), styles_for(seed)
    world = generate_world("Trial", PLAYERS, None, seed, rules)
    records = list(play(world, rules, MID_GAME.stop - 1, styles))[MID_GAME.start - 1 :]
    on, off = zip(
        *(seconds(r.world, orders_after(r, styles, defaultdict(Memory)), rules) for r in records),
        strict=True,
    )
    return sum(on), sum(off)


def big_turn(players: int) -> tuple[float, float]:
    rules = campaign_rules(players, None)
    rules = replace(rules, campaign=replace(rules.campaign, peace_turns=0))
    world = big_world(players)
    for force in world.forces.values():  # so that its forces can march with their food
        force.items |= {"wagon": 30} if force.kind == "legion" else {"food": 150}
    world, _ = opening(world, rules)
    with TemporaryDirectory() as folder:
        write_orders(world, Path(folder))
        files = {int(file.stem): file.read_text() for file in Path(folder).iterdir()}
    orders = {n: read_order_file(text, "big").sections[0].lines for n, text in files.items()}
    return seconds(world, orders, rules)


def main() -> int:
    timings = {f"Turns 11 to 20 of seed {s}": mid_game(int(s)) for s in sys.argv[1:] or ["1001"]}
    timings["A turn of 100 players, 4,000 forces and 10,000 lines"] = big_turn(100)
    for what, (on, off) in timings.items():
        print(f"{what}: {on:.2f} s on, {off:.2f} s off, so {on / off:.2f} times")
    return 0 if all(on <= MOST * off for on, off in timings.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
