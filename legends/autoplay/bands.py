"""A band of characters, who go from lair to lair and train between."""

import re
from math import inf

from legends.autoplay.levels import ANYWHERE
from legends.autoplay.outfit import flying_mounts, hire, mount_hero
from legends.autoplay.plan import Plan, crowns
from legends.autoplay.scouts import send_aloft
from legends.autoplay.travel import gait_of, go, nearest_home, points_of, trip
from legends.common.prose import counted
from legends.engine.movement.steps import Gait
from legends.world.character import Character
from legends.world.force import Force, Rumour
from legends.world.places import Place, distance

KIT = ("sword", "plate")
A_LEVEL = 40  # the hit points of creatures that a character is a match for, for each level
PURSE = 250  # crowns for each character that its style sends out: with so many, a band goes home
SEASONED = 8  # the level past which it pays for no training
PAIR = 2  # a band of twice as many parts in two, and clears two lairs at once


def go_adventuring(plan: Plan) -> None:
    if not (plan.style.band and plan.rules.adventure):
        return
    bands = [force for force in plan.idle() if _is_band(plan, force)] or _gather(plan)
    lack = plan.style.band - sum(band.heads for band in bands)
    for band in bands[:]:
        if town := plan.homes.get(band.place):
            for hero in _spare(plan, town)[: max(0, lack)]:
                lack -= plan.order("JOIN", town.id, plan.name(band), hero.id)
            _refit(plan, town, band)
            bands += _part(plan, band)
    muster = plan.towns[0] if bands and plan.towns and lack > 0 else None
    if muster and len(_spare(plan, muster)) < lack:
        if crowns(muster) >= 2 * PURSE and plan.world.turn > plan.rules.campaign.peace_turns:
            hire(plan, muster)
        muster = None
    spoken_for: set[Place] = set()
    for band in bands:
        if gait := gait_of(plan, band):
            _send(plan, band, gait, muster, spoken_for)


def _send(
    plan: Plan, band: Force, gait: Gait, muster: Force | None, spoken_for: set[Place]
) -> None:
    """To new members who wait near by, to a lair, to look for one, or home."""
    town, points = plan.homes.get(band.place), points_of(plan, band, gait)
    # Its crowns are of use only in a town.
    is_laden = plan.towns and not town and crowns(band) >= PURSE * plan.style.band
    if muster and trip(plan, band.place, gait, points, muster.place) == 1:
        go(plan, band, gait, muster.place)
    elif not is_laden and (lair := _next_lair(plan, band, gait, spoken_for)):
        spoken_for.add(lair.place)
        if go(plan, band, gait, lair.place, to_fight=True):
            plan.march("ATTACK", band, lair.id)
    elif gait.flying and plan.style.roams == ANYWHERE and not (plan.towns and crowns(band)):
        send_aloft(plan, band, spoken_for)
    if band.id in plan.sent:
        return
    if town:
        plan.sent.add(band.id)
        for hero in plan.crew(band):
            if hero.level < SEASONED and hero.weapon:
                plan.order("TRAIN", hero.id, hero.weapon)
    elif home := nearest_home(plan, band, gait):
        go(plan, band, gait, home[1])


def _next_lair(plan: Plan, band: Force, gait: Gait, spoken_for: set[Place]) -> Rumour | None:
    """The most renown for the least travel, of those that it is a match for."""
    might, points = sum(_might(plan, each) for each in plan.crew(band)), points_of(plan, band, gait)

    def toil(lair: Rumour) -> float:
        turns = trip(plan, band.place, gait, points, lair.place) + 2 * lair.roams
        return max(1, turns) / (lair.renown + 5)

    lairs = [
        lair
        for lair in plan.me.rumours
        if lair.place not in spoken_for and danger(plan, lair) <= might and not is_stale(plan, lair)
        if not plan.homes or any(distance(lair.place, p) <= plan.style.roams for p in plan.homes)
        if toil(lair) < inf
    ]
    return min(lairs, key=toil, default=None)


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


def _spare(plan: Plan, town: Force) -> list[Character]:
    return [hero for hero in plan.crew(town) if not hero.spells]


def _gather(plan: Plan) -> list[Force]:
    """The officers of the forces at a town, with any character that it can spare."""
    for town in plan.towns:
        heroes = [
            hero for force in plan.at(town.place) if force.companies for hero in plan.crew(force)
        ]
        heroes += _spare(plan, town)
        if len(heroes) > 1 and (band := plan.form(heroes[0], "legion", f"Band of {town.name}")):
            for hero in heroes[1 : plan.style.band]:
                plan.order("JOIN", plan.name(plan.turn.homes[hero.id]), plan.name(band), hero.id)
            return [band]
    if plan.towns and plan.me.rumours:
        hire(plan, plan.towns[0])
    return []


def _part(plan: Plan, band: Force) -> list[Force]:
    """Each half has one of the two most seasoned."""
    heroes = sorted(plan.crew(band), key=lambda hero: -hero.level)
    if len(heroes) < 2 * PAIR or not (
        half := plan.form(heroes[1], "legion", f"Band of {heroes[1].name}")
    ):
        return []
    plan.order(
        "JOIN", plan.name(band), plan.name(half), *(hero.id for hero in heroes[2 : PAIR + 1])
    )
    return [half]


def _refit(plan: Plan, town: Force, band: Force) -> None:
    plan.give(band, town, **band.items)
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
