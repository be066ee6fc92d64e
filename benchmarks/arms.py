"""Measures the balance of the campaign's arms: `python -m benchmarks.arms [SEED] [RUNS]`.

It prints Markdown tables, and exits 1 if a target is missed.
"""

import sys
from collections.abc import Iterable, Mapping
from itertools import combinations, product
from statistics import mean

from benchmarks.heroes import best_hero
from benchmarks.musters import Kit, Ring, army, cost, garrison, on_sale
from legends.world.character import COMMAND_SLOT, KIT, Character

PURSE = 1_500  # crowns, for each army
TERRAINS = ("plains", "forest", "hills", "desert")
ARMIES: dict[str, Kit] = {
    "spears": ("spear", None, None),
    "swords in leather": ("sword", "leather", None),
    "bows": ("bow", None, None),
    "spears in mail": ("spear", "mail", None),
    "swords in plate": ("sword", "plate", None),
    "horse": ("sword", "leather", "horse"),
    "mammoths": ("sword", "leather", "warmammoth"),
    "pegasi": ("sword", "leather", "pegasus"),
    "wardrakes": ("sword", "leather", "wardrake"),
}
Table = Mapping[tuple[str, str], float]  # how often the first beats the second


def each_against_each(ring: Ring, runs: int, armies: Mapping[str, Kit] = ARMIES) -> Table:
    table = {}
    for one, other in combinations(armies, 2):
        forces = [army(ring.rules, n, armies[name], PURSE) for n, name in ((1, one), (2, other))]
        shares = [ring.shares(forces, terrain, runs) for terrain in TERRAINS]
        table[one, other], table[other, one] = map(mean, zip(*shares, strict=True))
    return table


def overall(table: Table, name: str) -> float:
    return mean(share for (one, _), share in table.items() if one == name)


def best_answer(table: Table, name: str) -> str:
    return max((one for one, other in table if other == name), key=lambda one: table[one, name])


def best_kit(ring: Ring, runs: int) -> tuple[Kit, float, int]:
    """The mix of kit that does best against the armies, its wins, and how many were tried."""

    def wins(kit: Kit, ring: Ring = ring, runs: int = 1) -> float:
        own = army(ring.rules, 1, kit, PURSE)
        foes = [army(ring.rules, 2, other, PURSE) for other in ARMIES.values() if other != kit]
        return mean(ring.shares([own, foe], each, runs)[0] for foe in foes for each in TERRAINS)

    weapons, armours, mounts = (on_sale(ring.rules, kind) for kind in KIT)
    kits: list[Kit] = list(product(weapons, [None, *armours], [None, *mounts]))
    finals = {kit: wins(kit, runs=runs) for kit in sorted(kits, key=wins)[-8:]}
    best = max(finals, key=finals.__getitem__)
    return best, wins(best, ring._replace(seed=-ring.seed), runs), len(kits)


def storms(ring: Ring, runs: int, walls: int) -> Table:
    """Every army storms a town that each of three armies of its cost holds, and its own like."""
    table = {}
    for one, other in product(ARMIES, ARMIES):
        if one == other or other in list(ARMIES)[:3]:
            town = garrison(army(ring.rules, 2, ARMIES[other], PURSE), walls)
            forces = [army(ring.rules, 1, ARMIES[one], PURSE), town]
            table[one, other] = mean(ring.shares(forces, each, runs)[0] for each in TERRAINS)
    return table


def led_by(ring: Ring, hero: Character | None, runs: int) -> float:
    """How often an army wins against its like, with that hero to help."""
    forces = [army(ring.rules, n, ARMIES["swords in leather"], PURSE) for n in (1, 2)]
    forces[0].characters = {hero.id: hero} if hero else {}
    return mean(ring.shares(forces, terrain, runs)[0] for terrain in TERRAINS)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.0%}" if isinstance(c, float) else str(c) for c in cells), "|")


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|")


def measure(ring: Ring, runs: int) -> Iterable[tuple[str, bool]]:
    table, stormed = each_against_each(ring, runs), storms(ring, runs, 1)
    heading("Army", "Cost of one", "Wins", "The best answer", "Which wins", "Storms its like")
    for name, kit in ARMIES.items():
        answer, each = best_answer(table, name), f"{cost(ring.rules, kit):.1f}"
        row(name, each, overall(table, name), answer, table[answer, name], stormed[name, name])
    yield "no army wins over 65%", all(overall(table, name) <= 0.65 for name in ARMIES)
    best = {best_answer(table, name) for name in ARMIES}
    yield from ((f"{name} are a best answer", name in best) for name in ARMIES)
    answers = {item for name in best for item in ARMIES[name]}
    for item in (item for kind in KIT for item in on_sale(ring.rules, kind)):
        yield f"{item} is part of a best answer", item in answers
    kit, share, tried = best_kit(ring, runs)
    print(f"\nThe best of {tried} mixes of kit ({', '.join(filter(None, kit))}) wins {share:.0%}.")
    yield "no mix of kit wins over 65%", share <= 0.65
    print(f"Of all storms of one course, {mean(stormed.values()):.0%} succeed.")
    swords = ARMIES["swords in leather"]
    for walls in 1, 2, 3:
        town = garrison(army(ring.rules, 2, swords, PURSE), walls)
        hosts = {times: army(ring.rules, 1, swords, int(PURSE * times)) for times in (1.5, 2, 3)}
        odds = (
            f"{mean(ring.shares([host, town], each, runs)[0] for each in TERRAINS):.0%} at {times}"
            for times, host in hosts.items()
        )
        print(f"Swords storm walls of {walls}: {', '.join(odds)} to one.")
    yield "an equal storm wins at most 25%", max(stormed[n, n] for n in ARMIES) <= 0.25

    words, share, tried = best_hero(ring, runs)
    print(f"The best of {tried} lone heroes ({words}) wins {share:.0%}.")
    yield "a lone hero wins at most 20%", share <= 0.2
    heading("Swords in leather against their like, with", "Win")
    general = Character(1, "General", "human", 1, 6, COMMAND_SLOT, weapon="sword", armour="mail")
    mage = Character(1, "Mage", "human", 1, 4, skills={"magic": 40}, spells={"thunderclap": True})
    for name, hero in ("no one", None), ("a general", general), ("a mage", mage):
        row(name, led_by(ring, hero, runs))


def main(seed: int = 1, runs: int = 10) -> None:
    missed = [target for target, met in measure(Ring.of_campaign(seed), runs) if not met]
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
