"""Plays whole games of mixed styles through the engine, and holds them to the campaign's targets.

python -m benchmarks.balance --first 1001 --games 30 [--jobs 2] [--rules FILE]
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.campaign import row
from benchmarks.trial import GameTally, play
from legends.autoplay.styles import PLAYED, Style, dealt
from legends.engine.economy.scoring import tallies
from legends.formats.rules_file import load_rules
from legends.world.rules.rule_set import Rules
from legends.worldgen.generate import campaign_rules, generate_world

PLAYERS = 12
WEIGHT = ("wagon trains", "laden merchantmen", "armies at their reach")
LORE = ("digging", "wards", "resistances")
MID_GAME = slice(10, 20)  # turns 11 to 20


class Played(NamedTuple):
    seed: int
    tally: GameTally
    winners: list[str]  # by style
    scores: list[tuple[str, int, int, int]]  # each player's style, conquest, wealth and renown


def styles_for(seed: int) -> dict[int, Style]:
    """Two of each, and two more that change with the seed, in shuffled seats."""
    styles = [dealt(2 * seed + number) for number in range(PLAYERS)]
    Random(seed).shuffle(styles)
    return dict(enumerate(styles, 1))


def play_out(rules: Rules, seed: int) -> Played:
    world, styles, tally = (
        generate_world("Trial", PLAYERS, None, seed, rules),
        styles_for(seed),
        GameTally(),
    )
    for record in play(world, rules, rules.campaign.last_turn, styles):
        tally.add(record)
        world = record.world
    held = tallies(world, rules)
    winners = [
        styles[n].name for n, player in world.players.items() if player.side in world.winners
    ]
    scores = [(s.name, held[n].conquest, held[n].wealth, held[n].renown) for n, s in styles.items()]
    return Played(seed, tally, winners, scores)


def verdicts(games: list[Played], rules: Rules) -> list[tuple[str, bool]]:
    wins = Counter(style for game in games for style in set(game.winners))
    found = [
        (
            f"The {s.name} wins {wins[s.name]} of {len(games)}",
            0.1 <= wins[s.name] / len(games) <= 0.5,
        )
        for s in PLAYED
    ]
    lengths = sorted(game.tally.turns for game in games)
    found.append((f"The median length is {median(lengths)}", 25 <= median(lengths) <= 45))
    found.append((f"Games end in turns {lengths[0]} to {lengths[-1]}", lengths[0] >= 20))
    for deed in (*WEIGHT, *LORE):
        counts = sorted(game.tally.counts[deed] for game in games)
        words = f"{deed.capitalize()}: {counts[0]} to {counts[-1]} a game, median {median(counts)}"
        found.append((words, counts[0] > 0 if deed in WEIGHT else counts[-1] > 0))
    lairs = rules.adventure.lairs.values() if rules.adventure else ()
    races = {kind.race for kind in lairs} | {
        k.champion.race for k in lairs if k.champion and k.champion.race
    }
    met = {race: sum(race in game.tally.creatures for game in games) for race in sorted(races)}
    found.append((f"Games in which each creature fights: {met}", all(met.values())))
    unbalanced = [game.seed for game in games if game.tally.unbalanced]
    found.append((f"Games whose ledger is out: {unbalanced or 'none'}", not unbalanced))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--first", type=int, default=1001, help="the first game's seed")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=1, help="games to play at once")
    parser.add_argument("--rules", type=Path, help="figures to try, laid over the campaign's")
    asked = parser.parse_args()
    rules, games = campaign_rules(PLAYERS, None), []
    if asked.rules:
        rules = load_rules(asked.rules, rules)
    row(["seed", "turns", "won by", *WEIGHT, "best score of each style"])
    with ProcessPoolExecutor(asked.jobs) as pool:
        for game in pool.map(
            partial(play_out, rules), range(asked.first, asked.first + asked.games)
        ):
            games.append(game)
            best = [max(sum(each[1:]) for each in game.scores if each[0] == s.name) for s in PLAYED]
            row(
                [
                    game.seed,
                    game.tally.turns,
                    *game.winners,
                    *(game.tally.counts[d] for d in WEIGHT),
                    best,
                ]
            )
    for style in PLAYED:
        scores = [each[1:] for game in games for each in game.scores if each[0] == style.name]
        ways = (round(mean(way)) for way in zip(*scores, strict=True))
        print(
            "The {} ends with a mean of {} for conquest, {} for wealth and {} for renown.".format(
                style.name, *ways
            )
        )
    counts = sum((game.tally.counts for game in games), Counter[str]())
    lines = mean(n for game in games for n in game.tally.lines[MID_GAME]) / PLAYERS
    print(f"A player writes {lines:.1f} lines in turns 11 to 20; {counts['refused']:,} of all")
    print(f"{counts['lines']:,} are refused. Forces desert {counts['Deserted']:,} times.")
    found = verdicts(games, rules)
    for words, is_met in found:
        print("met " if is_met else "MISS", words)
    return 0 if all(is_met for _, is_met in found) else 1


if __name__ == "__main__":
    sys.exit(main())
