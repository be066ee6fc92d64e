"""What a foe is thought to have, and whether the battle simulator says that it can be beaten."""

from collections.abc import Iterable

from msgspec.structs import replace

from legends.autoplay.levels import DUG_IN, NORMAL
from legends.autoplay.memory import armed
from legends.autoplay.plan import Plan
from legends.battle.landscape import Setting
from legends.battle.trial import Trial
from legends.world.character import Tactics
from legends.world.force import SLOTS, TOWN, Force, Slot, Soldiers
from legends.world.map import KnownTown
from legends.world.places import Place
from legends.world.world import NOBODY

# Of a soldier with each, against one with sword and leather. It only ranks targets.
WORTH = {
    "spear": 0.6,
    "bow": 0.8,
    "mail": 1.15,
    "plate": 2.0,
    "pegasus": 2.4,
    "warmammoth": 5,
    "wardrake": 5.5,
}
A_MOUNT = 1.8  # any other
# Guesses, for a town that no battle or spy has shown.
NEUTRAL = 30  # soldiers
STALE = 2  # turns for which a town that was seen to be neutral is taken to be so still
GARRISON = 55  # in a player's, and more for each turn played
A_TURN = 1.5
HIGH = 2  # courses of walls, behind which a garrison is taken to be dug in
RELIEF = 30  # that may come to one that has been shown
RECRUITS = 8  # that a town may have raised in each turn since it was shown


def worth(companies: Iterable[Soldiers]) -> float:
    return sum(
        each.count
        * WORTH.get(each.weapon or "", 1 if each.weapon else 0.4)
        * WORTH.get(each.armour or "", 1)
        * (WORTH.get(each.mount, A_MOUNT) if each.mount else 1)
        for each in companies
    )


def by_sort(companies: Iterable[Soldiers]) -> list[Soldiers]:
    """One company of each sort."""
    sorts: dict[str, Soldiers] = {}
    for each in companies:
        like = sorts.get(each.sort)
        sorts[each.sort] = replace(each, count=each.count + like.count) if like else each
    return list(sorts.values())


def soldiers_of(plan: Plan, force: Force) -> list[Soldiers]:
    """Of another's force in sight: as it was lately shown, if its size still fits."""
    known = plan.memory.strengths.get(force.id)
    if known and plan.rules.sight.size_of(sum(c.count for c in known.companies)) == force.size:
        return known.companies
    return _usual(plan, plan.heads(force), force.owner)


def defenders(plan: Plan, town: KnownTown, place: Place) -> list[Soldiers]:
    known, is_played = plan.memory.strengths.get(town.id), town.owner != NOBODY
    if known:
        since = plan.view.turn - known.turn
        found = known.companies + _usual(plan, (RELIEF + RECRUITS * since) * is_played, town.owner)
    elif is_played:
        found = _usual(plan, GARRISON + int(A_TURN * min(plan.view.turn, 30)), town.owner)
    elif plan.view.turn > max(plan.atlas[place].seen, plan.rules.campaign.peace_turns) + STALE:
        found = [armed(plan.rules, GARRISON, "sword")]  # someone may have taken it since
    else:
        found = _usual(plan, NEUTRAL, NOBODY)
    beside = (foe for foe in plan.foes if foe.place == place and foe.owner == town.owner)
    return found + [company for foe in beside for company in soldiers_of(plan, foe)]


def would_take(plan: Plan, troops: list[Soldiers], town: KnownTown, place: Place) -> bool:
    """Whether they win every storm that the simulator tries. Its dice are not the game's."""
    level, province = plan.style.level, plan.atlas[place]
    known = plan.memory.strengths.get(town.id)
    is_wary = town.walls >= HIGH or plan.memory.repulses
    guess = None if town.owner == NOBODY else DUG_IN if is_wary else NORMAL.defence
    tactics = (known and known.tactics) or guess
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
