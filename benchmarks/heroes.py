"""Searches for the lone character that does best against a town of swordsmen."""

from collections.abc import Iterator
from itertools import combinations, product
from statistics import mean

from msgspec.structs import replace

from benchmarks.musters import Ring, garrison, kit_worth, on_sale, soldiers, worth
from legends.battle.log.record import NOWHERE
from legends.world.character import Character, Stance, Tactics
from legends.world.force import Force
from legends.world.rules.rule_set import MAGIC, Rules

PURSE = 500  # for its schooling and kit. The character itself is one that a player starts with
LEVEL, BORN = 3, 20  # the best level, and the best skill, of those
SWORDSMEN = 120
STANCES: tuple[Stance, ...] = ("charge", "keep-distance", "ambush")


def best_hero(ring: Ring, runs: int) -> tuple[str, float, int]:
    """The best in words, how often it wins, and how many were tried.

    Each fights once. Then the best tenth, by wins and then by kills, go on to more battles, twice.
    """
    heroes = list(_heroes(ring.rules))
    tried = len(heroes)
    for heat in 1, 4, runs:
        heroes.sort(key=lambda hero: _merit(ring, hero, heat), reverse=True)
        heroes = heroes[: max(1, len(heroes) // 10)]
    wins, kills = _merit(ring._replace(seed=-ring.seed), heroes[0], 10 * runs)
    h = heroes[0]
    assert h.tactics
    about = [f"level {h.level}", *h.kit, *h.spells, *h.specials, h.tactics.stance]
    return f"{', '.join(about)}; it kills {kills:.0f}", wins, tried


def _merit(ring: Ring, hero: Character, runs: int) -> tuple[float, float]:
    alone = Force(1001, "legion", 1, "Hero", NOWHERE, {hero.id: hero})
    town = garrison(soldiers(2, ("sword", None, None), SWORDSMEN), walls=0)
    fought = ring.battles([alone, town], "plains", runs)
    kills = mean(sum(f.killed for f in battle.fighters if f.is_company) for battle in fought)
    return mean(battle.sides[0].result == "won" for battle in fought), kills


def _heroes(rules: Rules) -> Iterator[Character]:
    """Every kit, set of lessons and stance. What is left of the purse goes on training."""
    costs, training, arms = rules.campaign.costs, rules.campaign.training, rules.battle.arms
    assert arms
    weapons, mounts = on_sale(rules, "weapon"), on_sale(rules, "mount")
    spells = [name for name, spell in rules.spells.items() if spell.effect in ("damage", "heal")]
    for weapon, armour, mount in product(weapons, ("mail", "plate"), (None, *mounts)):
        moves = [name for name, move in rules.battle.specials.items() if move.weapon == weapon]
        lore = [*moves, *spells, "teleport"]
        for lessons in (
            (),
            *combinations(lore, 1),
            *combinations(moves, 2),
            *product(moves, spells),
        ):
            book = {name: rules.spells[name] for name in lessons if name in rules.spells}
            specials = [name for name in lessons if name in moves]
            wanted = (rules.battle.specials[name].augment for name in specials)
            augment = next(filter(None, wanted), "keen" if not book else None)
            spent = kit_worth(rules, (weapon, armour, mount))
            spent += worth(rules, costs.special) * len(specials)
            spent += worth(rules, costs.spell) * sum(spell.level for spell in book.values())
            spent += worth(rules, arms.augments.get(augment or "", {}))
            points = int((PURSE - spent) // worth(rules, costs.training)) * training.step
            level, skill = (
                LEVEL + (BORN % training.points_a_level + points) // training.points_a_level,
                BORN + points,
            )
            if points < 0 or any(level < s.level or skill < s.magic for s in book.values()):
                continue
            hero = Character(
                1, "Hero", "human", 1, level, weapon=weapon, armour=armour, mount=mount
            )
            hero.skills = {MAGIC if book else weapon: min(skill, training.most)}
            hero.spells, hero.specials = dict.fromkeys(book, True), specials
            hero.augment = augment
            yield from (replace(hero, tactics=Tactics(stance, 100)) for stance in STANCES)
