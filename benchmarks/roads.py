"""What the rules of the roads cost the engine, and what hard autoplayers cost beside another's.

python -m benchmarks.roads [--seed 1001] [--earlier PACKAGE]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from time import process_time

from msgspec.structs import replace

from benchmarks.balance import MID_GAME, PLAYERS, earlier_mind, styles_for
from benchmarks.systems import seconds
from benchmarks.trial import orders_after, play
from legends.autoplay.levels import HARD
from legends.autoplay.memory import Memory
from legends.autoplay.writing import write_orders
from legends.engine.view import Views
from legends.world.rules.rule_set import Rules
from legends.worldgen.generate import campaign_rules, generate_world

MOST_FOR_RULES, MOST_FOR_ORDERS = 1.15, 5


def without_roads(rules: Rules) -> Rules:
    """SPLIT and terms of trade stay, so that the same forces are made and moved."""
    campaign = replace(rules.campaign, guards=None, forced_march=None, raw_recruits=None)
    return replace(rules, campaign=campaign, plunder=None, crews={}, spying=None, scouting=None)


def timed(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--earlier", help="the package of another autoplayer")
    asked = parser.parse_args()
    rules = campaign_rules(PLAYERS, None)
    styles = {n: style.at(HARD) for n, style in styles_for(asked.seed).items()}
    world = generate_world("Trial", PLAYERS, None, asked.seed, rules)
    memories: dict[int, Memory] = defaultdict(Memory)
    on = off = ours = theirs = 0.0
    for record in play(world, rules, MID_GAME.stop - 1, styles):
        views, is_timed = Views(record), record.world.turn >= MID_GAME.start
        for player in range(2, PLAYERS + 1):
            result, style = views.result(player), styles[player]
            if not is_timed:
                memories[player].learn(result)
            elif asked.earlier:
                ours += timed(partial(write_orders, result, style, memories[player]))
                theirs += timed(partial(earlier_mind(asked.earlier, style.name), result))
        if is_timed:
            orders = orders_after(record, styles, memories)
            both = seconds(record.world, orders, rules, without_roads)
            on, off = on + both[0], off + both[1]
    print(f"Turns 11 to 20: {on:.2f} s on, {off:.2f} s off, so {on / off:.2f} times")
    if asked.earlier:
        print(f"11 hard players: {ours:.2f} s against {theirs:.2f} s, so {ours / theirs:.2f} times")
    return 0 if on <= MOST_FOR_RULES * off and ours <= MOST_FOR_ORDERS * theirs else 1


if __name__ == "__main__":
    sys.exit(main())
