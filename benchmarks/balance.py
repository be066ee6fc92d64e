"""Plays whole games through the engine, and holds the campaign and its autoplayer to their targets.

python -m benchmarks.balance [MATCH...] [--first 1001] [--games N] [--jobs 2] [--keep FILE]
"""

import argparse
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from statistics import mean, median
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from benchmarks.greedy import greedy_trader
from benchmarks.trial import GameTally, Mind, play
from legends.autoplay.levels import EASY, HARD, NORMAL
from legends.autoplay.styles import PLAYED, Style, dealt
from legends.engine.economy.scoring import tallies
from legends.engine.record import Result
from legends.formats.rules_file import load_rules
from legends.worldgen.generate import campaign_rules, generate_world

PLAYERS = 12
MID_GAME = slice(10, 20)  # turns 11 to 20
IN_EVERY_GAME = (
    "ForceHalted", "PlunderTaken", "prizes", "escorts", "Spied",
    "wagon trains", "laden merchantmen",
)  # fmt: skip
TEAMS = {"hard": HARD, "easy": EASY, "earlier": NORMAL}  # the challengers' level, in two teams
SEATS = ("factions", "two", "four")  # the matches that try whether seats are fair
Verdict = tuple[str, bool]


class Match(NamedTuple):
    players: int
    games: int
    factions: int | None = None
    least: float = 0  # the share of the games that the challengers must win
    most: float = 1


MATCHES = {
    "styles": Match(PLAYERS, 30),
    "greedy": Match(8, 20, most=2 / 20),
    "hard": Match(8, 30, least=20 / 30),
    "easy": Match(8, 20, most=4 / 20),
    "earlier": Match(8, 30, least=22 / 30),
    "factions": Match(PLAYERS, 40, factions=3),
    "two": Match(2, 40),
    "four": Match(4, 40),
}


class Seat(Struct):
    side: str
    style: str
    is_challenger: bool
    won: bool
    score: tuple[int, int, int]  # for conquest, wealth and renown
    robbed: int
    storms: int
    storms_won: int


class Played(Struct):
    match: str
    seed: int
    turns: int
    seats: list[Seat]
    counts: dict[str, int]
    balances: bool


def styles_for(seed: int, players: int = PLAYERS) -> dict[int, Style]:
    """As even a mix as there is room for, which changes with the seed, in shuffled seats."""
    styles = [dealt(2 * seed + number) for number in range(players)]
    Random(seed).shuffle(styles)
    return dict(enumerate(styles, 1))


def minds_for(name: str, seed: int, earlier: str) -> list[tuple[Mind, str, bool]]:
    """Each seat's mind, its style, and whether it is a challenger. Two teams have like styles."""
    match = MATCHES[name]
    if name in SEATS:
        # In as many games as there are sides, each side plays each part of the one deal.
        sides = match.factions or match.players
        deal, game = divmod(seed - 1, sides)
        styles = deque(styles_for(deal, match.players).values())
        styles.rotate(game * match.players // sides)
        return [(each, each.name, False) for each in styles]
    mixed = styles_for(seed, match.players // 2 if name in TEAMS else match.players).values()
    minds: list[tuple[Mind, str, bool]] = [
        (earlier_mind(earlier, each.name) if name == "earlier" else each, each.name, False)
        for each in mixed
    ]
    if name == "greedy":
        minds[0] = greedy_trader, "greedy", True
    elif name in TEAMS:
        minds += [(each.at(TEAMS[name]), each.name, True) for each in mixed]
    Random(f"seats {seed}").shuffle(minds)
    return minds


def earlier_mind(package: str, style: str) -> Callable[[Result], str]:
    styles = resolve_name(f"{package}.styles:STYLES")
    return partial(resolve_name(f"{package}.writing:write_orders"), style=styles[style])


def play_out(asked: argparse.Namespace, name: str, seed: int) -> Played:
    match, tally = MATCHES[name], GameTally()
    rules = campaign_rules(match.players, match.factions)
    if asked.rules:
        rules = load_rules(asked.rules, rules)
    if name == "earlier":  # it would be beaten by rules that it never knew, and not by play
        campaign = replace(rules.campaign, forced_march=None)
        rules = replace(rules, crews={}, scouting=None, campaign=campaign)
    world = generate_world("Trial", match.players, match.factions, seed, rules)
    minds = dict(enumerate(minds_for(name, seed, asked.earlier), 1))
    for record in play(world, rules, rules.campaign.last_turn, {n: m[0] for n, m in minds.items()}):
        tally.add(record)
        world = record.world
    held, seats = tallies(world, rules), []
    for n, (_, style, is_challenger) in minds.items():
        side, score = world.side(n), (held[n].conquest, held[n].wealth, held[n].renown)
        deeds = tally.robbed[n], tally.storms[n], tally.storms_won[n]
        seats.append(Seat(side, style, is_challenger, side in world.winners, score, *deeds))
    return Played(name, seed, tally.turns, seats, dict(tally.counts), not tally.unbalanced)


def verdicts(name: str, games: list[Played]) -> Iterator[Verdict]:
    match, count = MATCHES[name], len(games)
    winners = [[seat for seat in game.seats if seat.won] for game in games]
    lengths = sorted(game.turns for game in games)
    words = f"Games last {lengths[0]} to {lengths[-1]} turns, with a median of {median(lengths)}"
    yield words, 25 <= median(lengths) <= 45
    yield "The GM's totals balance in every turn", all(game.balances for game in games)
    if name == "styles":
        for style in PLAYED:
            wins = sum(any(seat.style == style.name for seat in each) for each in winners)
            yield f"The {style.name} wins {wins} of {count}", 0.1 <= wins / count <= 0.35
    elif name not in SEATS:
        wins = sum(any(seat.is_challenger for seat in each) for each in winners)
        yield f"The challengers win {wins} of {count}", match.least <= wins / count <= match.most
    else:
        won = Counter(side for each in winners for side in {seat.side for seat in each})
        share = count / (match.factions or match.players)
        yield f"The sides win {dict(sorted(won.items()))}", max(won.values()) <= 1.5 * share
    if name == "greedy":
        losses = sorted(s.robbed for game in games for s in game.seats if s.is_challenger)
        yield f"It loses so many cargoes: {losses}", losses[0] > 0
    for is_challenger in {"greedy": [False], "earlier": [True]}.get(name, [False, True]):
        seats = [s for game in games for s in game.seats if s.is_challenger == is_challenger]
        tried, taken = sum(s.storms for s in seats), sum(s.storms_won for s in seats)
        if seats:
            whose = " by the challengers" * is_challenger
            yield f"Of {tried} storms{whose}, {taken} are won", 3 * taken >= 2 * tried
    for deed in IN_EVERY_GAME if match.players == PLAYERS else ():
        counts = sorted(game.counts.get(deed, 0) for game in games)
        yield (
            f"{deed}: {counts[0]} to {counts[-1]} a game, and none in {counts.count(0)}",
            counts[0] > 0,
        )


def lead(game: Played) -> int:
    """Its mean over a few games says more than their wins do."""
    ours, theirs = (
        max(sum(seat.score) for seat in game.seats if seat.is_challenger == team)
        for team in (True, False)
    )
    return ours - theirs


def report(name: str, games: list[Played]) -> bool:
    print(f"\n{name}: {len(games)} games")
    scores: dict[tuple[bool, str], list[tuple[int, int, int]]] = {}
    for seat in (seat for game in games for seat in game.seats):
        scores.setdefault((seat.is_challenger, seat.style), []).append(seat.score)
    for (is_challenger, style), all_scores in sorted(scores.items()):
        ways = [round(mean(way)) for way in zip(*all_scores, strict=True)]
        print(f"     {'challenging ' * is_challenger}{style}: conquest, wealth and renown {ways}")
    if name in TEAMS or name == "greedy":
        print(f"     The best challenger leads the best other by {mean(map(lead, games)):.0f}")
    lines, refused = (sum(game.counts[key] for game in games) for key in ("lines", "refused"))
    print(f"     {refused:,} of {lines:,} lines are refused")
    found = list(verdicts(name, games))
    for words, is_met in found:
        print("met " if is_met else "MISS", words, flush=True)
    return all(is_met for _, is_met in found)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--first", type=int, default=1001, help="the first game's seed")
    parser.add_argument("--games", type=int, help="of each match, if not its usual number")
    parser.add_argument("--jobs", type=int, default=1, help="games to play at once")
    parser.add_argument("--rules", type=Path, help="figures to try, laid over the campaign's")
    parser.add_argument("--keep", type=Path, help="a file of results, which are not played again")
    parser.add_argument("--earlier", help="the package of another autoplayer, for that match")
    asked = parser.parse_args()
    names = asked.matches or [name for name in MATCHES if name != "earlier" or asked.earlier]
    if not MATCHES.keys() >= set(names) or ("earlier" in names and not asked.earlier):
        parser.error(f"The matches are {', '.join(MATCHES)}, and earlier needs --earlier.")
    lines = asked.keep.read_bytes().splitlines() if asked.keep and asked.keep.exists() else []
    kept = {(g.match, g.seed): g for g in (json.decode(line, type=Played) for line in lines)}
    met = []
    with ProcessPoolExecutor(asked.jobs) as pool:
        for name in names:
            seeds = range(asked.first, asked.first + (asked.games or MATCHES[name].games))
            unplayed = [seed for seed in seeds if (name, seed) not in kept]
            for game in pool.map(partial(play_out, asked, name), unplayed):
                kept[name, game.seed] = game
                if asked.keep:
                    with asked.keep.open("ab") as file:
                        file.write(json.encode(game) + b"\n")
            met.append(report(name, [kept[name, seed] for seed in seeds]))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
