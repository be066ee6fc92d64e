"""Feeding and paying: packs before the march, and food, pay and desertion at upkeep."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from msgspec.structs import replace

from legends.engine.economy.camps import Camp, camps, food_needed, pay_needed, room_for
from legends.engine.events import Notice
from legends.engine.facts.economy import (
    CampFed,
    Deserted,
    FoodPacked,
    FoodRunningOut,
    SoldiersPaid,
    WentShort,
)
from legends.engine.facts.fact import Named
from legends.engine.state import Turn
from legends.world.force import Force, Mode
from legends.world.rules.economy import CROWNS, FOOD, Supply
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add, add_all, take
from legends.world.world import World


def fill_packs(turn: Turn) -> None:
    """A force that sets out from its owner's town takes what food it can carry at full speed."""
    if not (supply := turn.rules.campaign.supply):
        return
    forces = turn.world.forces.values()
    towns = {(town.owner, town.place): town for town in forces if town.is_town}
    for force in forces:
        march, town = turn.marches.get(force.id) or force.journey, towns.get(_where(force))
        if not (march and town and force.owner in turn.world.players):
            continue
        eats = food_needed(force, turn.rules)
        food = min(
            eats * supply.pack_turns - force.items.get(FOOD, 0),
            town.items.get(FOOD, 0) - food_needed(town, turn.rules),
        )
        room = room_for(force, FOOD, turn.rules, flying=march.mode is Mode.FLY) if eats else 0
        if (food := food if room is None else min(food, room)) > 0:
            add(force.items, FOOD, take(town.items, FOOD, food))
            fact = FoodPacked(Named.of(force), Named.of(town), food, force.items[FOOD], eats)
            turn.tell(force.owner, fact)


def _where(force: Force) -> tuple[int, tuple[int, int]]:
    return force.owner, force.place


def feed_and_pay(turn: Turn) -> None:
    if not (supply := turn.rules.campaign.supply):
        return
    realms: dict[int, list[Force]] = defaultdict(list)
    warned = cache(lambda: _warned(turn.start, turn.rules))  # most turns never ask
    for camp in camps(turn.world, turn.rules, turn.survey):
        realms[camp.owner] += camp.forces
        if _feed(turn, camp, supply, warned):
            camp.eats.update({force.id: food_needed(force, turn.rules) for force in camp.forces})
        if warning := _warning(camp):
            turn.tell(camp.owner, warning)
    for player, forces in realms.items():
        _pay(turn, player, sorted(forces, key=lambda force: force.id), supply)


def _feed(turn: Turn, camp: Camp, supply: Supply, warned: Callable[[], set[int]]) -> bool:
    """Forage first, then the town's stores, their own, and each other's. Did anyone go short?"""
    wants = {f.id: camp.eats[f.id] + min(f.hunger, camp.eats[f.id]) for f in camp.forces}
    lacks, forage, drawn = dict(wants), camp.forage, Counter[int]()
    towns = [force for force in camp.forces if force.is_town]
    for force in camp.forces:
        found = min(forage, lacks[force.id])
        forage -= found
        lacks[force.id] -= found
        lacks[force.id] -= _draw(turn, [*towns, force], FOOD, lacks[force.id], drawn)
    for force in camp.forces:
        lacks[force.id] -= _draw(turn, camp.forces, FOOD, lacks[force.id], drawn)
        eats, want = camp.eats[force.id], wants[force.id]
        force.spared = bool(lacks[force.id]) and not force.hunger and force.id not in warned()
        force.hunger = _settle(turn, force, FOOD, eats, want, lacks[force.id], supply)
    if needed := sum(wants.values()):
        fact = CampFed(camp.place, needed, camp.forage - forage, _named(turn, drawn))
        turn.tell(camp.owner, fact)
    return any(lacks.values())


def first_warnings(world: World, rules: Rules) -> dict[int, list[Notice]]:
    """For the opening reports, as a drawn world may start a force with no food."""
    notices: dict[int, list[Notice]] = {}
    for camp in camps(world, rules):
        if warning := _warning(camp):
            notices.setdefault(camp.owner, []).append(Notice.of(warning, None))
    return dict(sorted(notices.items()))


def _warned(world: World, rules: Rules) -> set[int]:
    """The forces whose camps the reports of that world warned."""
    short = (camp for camp in camps(world, rules) if camp.owed or _warning(camp))
    return {force.id for camp in short for force in camp.forces}


def _warning(camp: Camp) -> FoodRunningOut | None:
    if any(force.journey for force in camp.forces) and not camp.forces[0].is_town:
        camp = camp._replace(forage=0)  # the land ahead may give nothing
    if camp.turns is None or camp.turns > 1 or camp.owed:
        return None
    eaters = [Named.of(force) for force in camp.forces if camp.eats[force.id]]
    return FoodRunningOut(camp.place, eaters, camp.stock, camp.need, camp.turns)


def _pay(turn: Turn, player: int, forces: list[Force], supply: Supply) -> None:
    """Crowns weigh nothing, so pay reaches any force: from towns first, and the richest first."""
    purses = sorted(forces, key=lambda force: (not force.is_town, -force.items.get(CROWNS, 0)))
    due, drawn = 0, Counter[int]()
    for force in forces:
        pay = pay_needed(force, turn.rules)
        want = pay + min(force.arrears, pay)
        lack = want - _draw(turn, purses, CROWNS, want, drawn)
        force.arrears = _settle(turn, force, CROWNS, pay, want, lack, supply)
        due += want
    if due:
        turn.tell(player, SoldiersPaid(due, _named(turn, drawn)))


def _draw(turn: Turn, stores: Iterable[Force], item: str, wanted: int, drawn: Counter[int]) -> int:
    left = wanted
    for store in stores:
        if not left:
            break
        if got := min(left, store.items.get(item, 0)):
            turn.use(store.items, {item: got})
            drawn[store.id] += got
            left -= got
    return wanted - left


def _named(turn: Turn, drawn: Counter[int]) -> list[tuple[Named, int]]:
    return [(Named.of(turn.world.forces[number]), count) for number, count in drawn.items()]


def _settle(
    turn: Turn, force: Force, item: str, usual: int, want: int, lack: int, supply: Supply
) -> int:
    """What the force is left owing. Only one that owed already, and so was warned, deserts."""
    if not lack:
        return 0
    had = want - lack
    if want > usual > had:
        _desert(turn, force, item, usual - had, usual, supply)
    owed = min(lack, (food_needed if item == FOOD else pay_needed)(force, turn.rules))
    if owed:
        spared = item == FOOD and force.spared
        fact = WentShort(Named.of(force), force.place, item, want, had, owed, spared)
        turn.tell(force.owner, fact)
    return owed


def _desert(turn: Turn, force: Force, item: str, lacked: int, needed: int, supply: Supply) -> None:
    def share(count: int) -> int:
        return -(-count * supply.desertion * lacked // (100 * needed))

    gone: Stacks = {}
    for slot in force.slots.values():
        if company := slot.soldiers:
            number = share(company.count)
            add_all(gone, dict.fromkeys([company.race, *company.kit], number))
            left = company.count - number
            slot.soldiers = replace(company, count=left) if left else None
    if item == FOOD:
        holds = [
            force.items,
            *(c.items for c in force.characters.values() if c.owner == force.owner),
        ]
        herds = [(hold, kind) for hold in holds for kind in hold if supply.fodder.get(kind)]
        herds += [] if force.is_town else [(force.population, race) for race in force.population]
        for hold, kind in herds:
            add(gone, kind, take(hold, kind, share(hold[kind])))
    if gone:
        add_all(turn.events.ledger.lost, gone)
        fact = Deserted(Named.of(force), item, lacked, needed, supply.desertion, gone)
        turn.tell(force.owner, fact)


def pass_on_wants(giver: Force, receiver: Force, moved: int) -> None:
    """Those who have just changed force take their share of its hunger and arrears along."""
    if giver is receiver or not (moved and (giver.hunger or giver.arrears)):
        return
    stayed = sum(company.count for company in giver.companies)
    before = moved + stayed + (0 if giver.is_town else sum(giver.population.values()))
    hunger, arrears = (-(-owed * moved // before) for owed in (giver.hunger, giver.arrears))
    if hunger:
        receiver.spared = giver.spared and not receiver.is_weakened
    giver.hunger, receiver.hunger = giver.hunger - hunger, receiver.hunger + hunger
    giver.arrears, receiver.arrears = giver.arrears - arrears, receiver.arrears + arrears
