"""Taken towns, which are restless and may revolt; and the cap on what a town gives up in a turn."""

from collections import Counter

from legends.engine.economy.camps import soldiers_in
from legends.engine.economy.unearned import change_owner
from legends.engine.facts.battles import TownTaken
from legends.engine.facts.economy import GarrisonWanted, TownRevolted, TownSettled
from legends.engine.facts.fact import Named
from legends.engine.state import Turn
from legends.world.force import Force, Soldiers
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.stacks import take
from legends.world.world import NOBODY


def levy_percent(town: Force, rules: Rules) -> int | None:
    towns = rules.campaign.towns
    if not (towns and town.is_town):
        return None
    return towns.restless_levy if town.restless else towns.levy


def levy(town: Force, rules: Rules) -> int | None:
    """How many of its people may enlist or leave in the coming turn. None for any number."""
    percent = levy_percent(town, rules)
    return None if percent is None else town.people * percent // 100


def garrison_needed(town: Force, rules: Rules) -> int:
    """Soldiers of its owner's, in any force in its province."""
    towns = rules.campaign.towns
    return town.people * towns.garrison // 100 if towns and town.restless else 0


def check_garrisons(turn: Turn) -> None:
    """It comes before growth, so the garrison needed is the one that the last report gave."""
    if not (towns := turn.rules.campaign.towns):
        return
    taken = {fact.force.id for fact in turn.events.facts if isinstance(fact, TownTaken)}
    for number in taken:
        town = turn.world.forces[number]
        town.restless = towns.restless_turns if town.owner in turn.world.players else 0
        town.unruly, town.hunger, town.arrears = False, 0, 0
        turn.hardships.forget(town.id)
    restless = [t for t in turn.world.forces.values() if t.restless and t.id not in taken]
    soldiers = _soldiers(turn) if restless else Counter()
    for town in restless:
        needed, held = garrison_needed(town, turn.rules), soldiers[town.owner, town.place]
        reported = turn.start.forces.get(town.id, town)  # a rival's gift of people cannot raise it
        needed = min(needed, garrison_needed(reported, turn.rules))
        if held >= needed:
            town.restless -= 1
            town.unruly = False
            if not town.restless:
                turn.tell(town.owner, TownSettled(Named.of(town)))
        elif town.unruly and town.owner in turn.world.players:
            _revolt(turn, town, needed, held)


def warn_of_revolt(turn: Turn) -> None:
    """It comes after growth and desertion, so that its figures are those of the report."""
    restless = [town for town in turn.world.forces.values() if town.restless]
    if not (restless and (towns := turn.rules.campaign.towns)):
        return
    soldiers = _soldiers(turn)
    for town in restless:
        needed, held = garrison_needed(town, turn.rules), soldiers[town.owner, town.place]
        town.unruly = held < needed
        if town.unruly:
            people = town.people
            fact = GarrisonWanted(Named.of(town), town.place, people, towns.garrison, needed, held)
            turn.tell(town.owner, fact)


def _soldiers(turn: Turn) -> Counter[tuple[int, Place]]:
    soldiers: Counter[tuple[int, Place]] = Counter()
    for force in turn.world.forces.values():
        soldiers[force.owner, force.place] += soldiers_in(force)
    return soldiers


def _revolt(turn: Turn, town: Force, needed: int, held: int) -> None:
    loser, legion = town.owner, None
    if town.companies or town.characters:
        legion = turn.march_out(town, loser, list(town.characters.values()))
    race = max(sorted(town.population), key=town.population.__getitem__)
    town.slot(1).soldiers = Soldiers(race, take(town.population, race, needed))
    change_owner(turn, town, NOBODY)
    town.restless, town.unruly = 0, False
    town.hunger, town.arrears, town.guarding = 0, 0, False
    survivors = Named.of(legion) if legion else None
    fact = TownRevolted(Named.of(town), town.place, turn.who(loser), needed, held, survivors)
    turn.record(fact)
    turn.tell(loser, fact)
