"""A band of characters, who go from lair to lair and train between."""

import re
from math import inf

from legends.autoplay.outfit import flying_mounts, mount_hero, spare_hero
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.travel import gait_of, go, nearest_home, points_of, trip
from legends.common.prose import counted
from legends.engine.economy.camps import food_needed
from legends.world.character import Character
from legends.world.force import Force, Rumour
from legends.world.places import distance

KIT = ("sword", "plate")
A_LEVEL = 30  # the hit points of creatures that a character is a match for, for each level
PURSE = 1_000  # crowns, with which it goes home
SEASONED = 8  # the level past which it pays for no training


def go_adventuring(plan: Plan) -> None:
    if not (plan.style.band and plan.rules.adventure):
        return
    bands = [force for force in plan.idle() if _is_band(plan, force)]
    band = max(bands, key=lambda each: each.heads) if bands else _gather(plan)
    if band is None:
        return
    if town := plan.homes.get(band.place):
        _refit(plan, town, band)
    if not (gait := gait_of(plan, band)):
        return
    might, points = sum(_might(plan, each) for each in plan.crew(band)), points_of(plan, band, gait)
    lairs = [
        (
            (trip(plan, band.place, gait, points, lair.place) + 2 * lair.roams or 1)
            / (lair.renown + 5),
            lair,
        )
        for lair in plan.me.rumours
        if danger(plan, lair) <= might and not is_stale(plan, lair)
        if not plan.homes or any(distance(lair.place, p) <= plan.style.roams for p in plan.homes)
    ]
    toil, lair = min(lairs, key=lambda each: each[0], default=(inf, None))
    # Mounts from a hoard need a stable, and its crowns are of use only in a town.
    laden = food_needed(band, plan.rules) or crowns(band) >= PURSE
    if lair and toil < inf and (town or not (plan.towns and laden)):
        if go(plan, band, gait, lair.place, to_fight=True):
            plan.march("ATTACK", band, lair.id)
    elif town:
        plan.sent.add(band.id)
        for hero in plan.crew(band):
            if hero.level < SEASONED and hero.weapon:
                plan.order("TRAIN", hero.id, hero.weapon)
    elif home := nearest_home(plan, band, gait):
        go(plan, band, gait, home[1])


def danger(plan: Plan, lair: Rumour) -> int:
    """In hit points, from what the rumour says: "14 trolls, with The Troll King (level 6)"."""
    total = sum(25 * int(level) for level in re.findall(r"\(level (\d{1,4})\)", lair.creatures))
    for count, word in re.findall(r"(\d[\d,]{0,12}) ([\w-]+)", lair.creatures):
        number = int(count.replace(",", ""))
        race = next((n for n in plan.rules.races if counted(number, n) == f"{count} {word}"), word)
        body = plan.rules.battle.race(race, flies=False)
        each = body.hit_points * (8 + body.natural_armour) // 8
        total += number * each
    return total


def is_stale(plan: Plan, lair: Rumour) -> bool:
    return lair.roams and lair.turn < plan.view.turn


def _might(plan: Plan, hero: Character) -> int:
    mount = plan.rules.battle.mount(hero.mount, flies=False) if hero.mount else None
    return (
        (hero.level + 1 + hero.level**2 // 25)
        * (A_LEVEL + (mount.hit_points // 6 if mount else 0))
        // (2 - bool(hero.weapon))
    )


def _is_band(plan: Plan, force: Force) -> bool:
    return force.kind == "legion" and force.heads == len(plan.crew(force)) > 1


def _gather(plan: Plan) -> Force | None:
    """The officers of the forces at a town, with any character that it can spare."""
    for town in plan.towns:
        heroes = [
            hero for force in plan.at(town.place) if force.companies for hero in plan.crew(force)
        ]
        heroes += plan.crew(town)[1:]
        if len(heroes) > 1 and (band := plan.form(heroes[0], "legion", f"Band of {town.name}")):
            for hero in heroes[1 : plan.style.band]:
                plan.order("JOIN", plan.name(plan.turn.homes[hero.id]), plan.name(band), hero.id)
            return band
    if plan.towns and plan.me.rumours:
        spare_hero(plan, plan.towns[0])
    return None


def _refit(plan: Plan, town: Force, band: Force) -> None:
    plan.give(band, town, **band.items)
    if band.heads < plan.style.band and (hero := spare_hero(plan, town)):
        plan.order("JOIN", town.id, plan.name(band), hero.id)
    kit = [item for item in KIT if item in plan.rules.campaign.recipes]
    armour = plan.rules.battle.armour
    for hero in plan.crew(band):
        if hero.injuries:
            plan.order("HEAL", hero.id)
        # What it finds in hoards may be better than anything that a town makes.
        coats = [item for item in (*kit, *town.items, hero.armour) if item in armour and item]
        coat = sorted(coats, key=armour.__getitem__)[-1:]
        for item in [*kit[:1], *coat, *flying_mounts(plan)[-1:]]:
            mount_hero(plan, town, hero, item)
