"""What a foe is thought to have, and whether the battle simulator says that it can be beaten."""

from msgspec.structs import replace

from legends.autoplay.levels import DUG_IN
from legends.autoplay.memory import Strength, armed
from legends.autoplay.plan import Plan
from legends.autoplay.war.worth import by_sort, worth
from legends.battle.landscape import Setting
from legends.battle.trial import Trial
from legends.world.character import Tactics
from legends.world.force import SLOTS, TOWN, Force, Slot, Soldiers
from legends.world.map import KnownTown
from legends.world.places import Place, distance
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY

# Guesses, for a town that no battle or spy has shown.
NEUTRAL = 30  # soldiers
GARRISON = 45  # in a player's, and more for each turn played
A_TURN, TURNS = 3.5, 25
UNWALLED, A_WALL = 0.75, 0.2  # of those: a town that is worth walls is worth soldiers too
TO_BUILD = 5  # turns for each course
A_BAND = 5  # for each turn played, as swordsmen: a legion of very few at its own town
RELIEF = 40  # that may come to a town that has been shown
RECRUITS = 12  # that it may have raised in each turn since
NEAR_HOME, RACE = 4, 3  # provinces from its capital, and turns of war, in which no rival is first


def soldiers_of(plan: Plan, force: Force) -> list[Soldiers]:
    """Of another's force in sight: as it was lately shown, if its size still fits."""
    known = plan.memory.strengths.get(force.id)
    if known and plan.rules.sight.size_of(sum(c.count for c in known.companies)) == force.size:
        return _shown(plan, known)
    return _usual(plan, plan.heads(force), force.owner)


def is_still_neutral(plan: Plan, town: KnownTown, place: Place) -> bool:
    """Whether it is safe to take it so: a map is drawn on the march, before the battles."""
    war = plan.view.turn - plan.rules.campaign.peace_turns
    is_near = war <= RACE and any(distance(place, t.place) <= NEAR_HOME for t in plan.towns[:1])
    return town.owner == NOBODY and (town.id in plan.view.forces or war <= 0 or is_near)


def as_it_may_be(plan: Plan, town: KnownTown, place: Place) -> KnownTown:
    """With the walls that may have been built since it was seen."""
    if not (walls := plan.rules.battle.walls) or is_still_neutral(plan, town, place):
        return town
    built = (plan.view.turn - plan.atlas[place].seen) // TO_BUILD
    return replace(town, walls=max(town.walls, min(walls.most, town.walls + built)))


def defenders(plan: Plan, town: KnownTown, place: Place) -> list[Soldiers]:
    known, turn = plan.memory.strengths.get(town.id), min(plan.view.turn, TURNS)
    if known and known.owner == town.owner:
        more = RELIEF + RECRUITS * (plan.view.turn - known.turn)
        found = _shown(plan, known) + _usual(plan, more * (town.owner != NOBODY), town.owner)
    elif is_still_neutral(plan, town, place):
        found = _usual(plan, NEUTRAL, NOBODY)
    else:
        care = UNWALLED + A_WALL * town.walls if plan.rules.battle.walls else 1
        count = min(int(care * (GARRISON + A_TURN * turn)), most_heads(plan.rules, town.size))
        found = _usual(plan, count, town.owner or plan.player)
    for foe in (foe for foe in plan.foes if foe.place == place and foe.owner == town.owner):
        found += soldiers_of(plan, foe)
        if foe.kind == "legion" and not (plan.heads(foe) or (known and known.heroes)):
            found += _usual(plan, A_BAND * turn, foe.owner)
    return found


def most_heads(rules: Rules, size: str | None) -> int:
    """Of a force of that size. For the largest size, or none, it is a guess."""
    sizes = rules.sight.sizes
    larger = (n for n in sizes.values() if n > sizes.get(size or "", n))
    return min(larger, default=max(sizes.values()) * 3 // 2)


def _shown(plan: Plan, known: Strength) -> list[Soldiers]:
    return known.companies + [armed(plan.rules, known.heroes, "sword")] * bool(known.heroes)


def would_take(plan: Plan, troops: list[Soldiers], town: KnownTown, place: Place) -> bool:
    """Whether they win every storm that the simulator tries. Its dice are not the game's."""
    level, province = plan.style.level, plan.atlas[place]
    known = plan.memory.strengths.get(town.id)
    tactics = (known and known.tactics) or (None if is_still_neutral(plan, town, place) else DUG_IN)
    foe = Force(town.id, TOWN, town.owner, town.name, place)
    foe.slots = _ranks(defenders(plan, town, place), tactics)
    army = Force(0, "legion", plan.player, "Army", place, slots=_ranks(troops, level.attack))
    terrain = plan.rules.terrain_names[province.terrain]
    setting = Setting(
        terrain, province.road, province.river, province.coast, True, walls=town.walls
    )
    trial = Trial(town.name, setting, [army, foe])
    return all(
        trial.fight(plan.rules, f"trial {plan.view.turn} {town.id} {run}").sides[0].result == "won"
        for run in range(level.trials)
    )


def _ranks(troops: list[Soldiers], tactics: Tactics | None) -> dict[int, Slot]:
    best = sorted(by_sort(troops), key=lambda each: -worth([each]))
    return {n: Slot(each, tactics=tactics) for n, each in zip(SLOTS, best, strict=False)}


def _usual(plan: Plan, count: int, owner: int) -> list[Soldiers]:
    """Armed as the mightiest foot that a player has shown, if that is better than most."""
    guess = armed(plan.rules, count, "spear" if owner == NOBODY else "sword")
    shown = (each for each in plan.memory.strengths.values() if each.owner == owner != NOBODY)
    foot = (c for each in shown for c in each.companies if not c.mount)
    best = max(foot, key=lambda c: worth([c]), default=guess)
    return [max(guess, replace(best, count=count), key=lambda c: worth([c]))] if count else []
