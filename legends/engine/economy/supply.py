"""Feeding and paying: packs before the march; food, pay, debts and desertion at upkeep."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from operator import attrgetter

from msgspec.structs import replace

from legends.engine.economy.camps import (
    Camp,
    camps,
    food_needed,
    guests_herds,
    pay_needed,
    room_for,
    soldiers_in,
)
from legends.engine.economy.unearned import pass_on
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
from legends.engine.hardships import IN_PERSON, LOOSE, Group, Hardship, groups, holders_in
from legends.engine.state import Turn
from legends.world.force import Force, Mode
from legends.world.rules.campaign import CROWNS, FOOD, Supply
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add, add_all, take
from legends.world.world import World


def note_shortages(turn: Turn) -> None:
    """Before any order: who is hungry or unpaid, and whom the last reports warned.

    Hunger goes by what each creature eats, and arrears by the soldier.
    """
    rules = turn.rules
    short = (camp for camp in camps(turn.start, rules) if camp.owed or _warning(camp))
    warned = {force.id for camp in short for force in camp.forces}
    for force in (*turn.world.forces.values(), *guests_herds(turn.world, rules)):
        if not (force.hunger or force.arrears or force.id in warned):
            continue
        hunger = Fraction(force.hunger, food_needed(force, rules) or 1)
        arrears = Fraction(force.arrears, soldiers_in(force) or 1)
        for group, count in (each for holder in holders_in(force) for each in groups(holder)):
            eats, is_person = _eats_each(group, force, rules), group.kind in rules.races
            is_soldier = is_person and group.slot > LOOSE
            if eats or is_person:
                hardship = Hardship(
                    weak=force.is_weakened and bool(eats or is_soldier),
                    hunger=hunger * eats,
                    arrears=arrears * is_soldier,
                    warned=force.id in warned,
                )
                turn.hardships.put(group, Counter({hardship: count}))


def fill_packs(turn: Turn) -> None:
    """A force that sets out from its owner's town takes what food it can carry at full speed."""
    if not (supply := turn.rules.campaign.supply):
        return
    forces = turn.world.forces.values()
    towns = {(town.owner, town.place): town for town in forces if town.is_town}
    for force in forces:
        march = turn.marches.get(force.id) or force.journey
        town = towns.get((force.owner, force.place))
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
            pass_on(turn, town, force, {FOOD: food})
            fact = FoodPacked(Named.of(force), Named.of(town), food, force.items[FOOD], eats)
            turn.tell(force.owner, fact)


def feed_and_pay(turn: Turn) -> None:
    if not (supply := turn.rules.campaign.supply):
        return
    realms: dict[int, list[Force]] = defaultdict(list)
    for character, _ in turn.world.characters():
        character.hunger = 0  # it was shared out as the turn began
    for camp in camps(turn.world, turn.rules, turn.survey):
        if _feed(turn, camp, supply):
            camp.eats.update({force.id: food_needed(force, turn.rules) for force in camp.forces})
        for force in camp.forces:
            if host := turn.homes.get(force.id):  # it is a guest's herd
                host.characters[force.id].hunger = force.hunger
            else:
                realms[camp.owner].append(force)
        if warning := _warning(camp):
            turn.tell(camp.owner, warning)
    for player, forces in realms.items():
        _pay(turn, player, sorted(forces, key=lambda force: force.id), supply)


def _feed(turn: Turn, camp: Camp, supply: Supply) -> bool:
    """Forage first, then the town's stores, their own, and each other's. Did anyone go short?"""
    warned = {force.id: _add_up_debts(turn, force) for force in camp.forces}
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
        force.spared = bool(lacks[force.id]) and not warned[force.id]
        force.hunger = _settle(turn, force, FOOD, eats, want, lacks[force.id], supply)
    if needed := sum(wants.values()):
        fact = CampFed(camp.place, needed, camp.forage - forage, _named(camp.forces, drawn))
        turn.tell(camp.owner, fact)
    return any(lacks.values())


def first_warnings(world: World, rules: Rules) -> dict[int, list[Notice]]:
    """For the opening reports, as a drawn world may start a force with no food."""
    notices: dict[int, list[Notice]] = {}
    for camp in camps(world, rules):
        if warning := _warning(camp):
            notices.setdefault(camp.owner, []).append(Notice.of(warning, None))
    return dict(sorted(notices.items()))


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
        turn.tell(player, SoldiersPaid(due, _named(forces, drawn)))


def _draw(turn: Turn, stores: Iterable[Force], item: str, wanted: int, drawn: Counter[int]) -> int:
    left = wanted
    for store in stores:
        if not left:
            break
        if got := min(left, store.items.get(item, 0)):
            turn.use(store.items, {item: got})
            take(store.unearned, item, got)
            drawn[store.id] += got
            left -= got
    return wanted - left


def _named(forces: list[Force], drawn: Counter[int]) -> list[tuple[Named, int]]:
    by_id = {force.id: force for force in forces}
    return [(Named.of(by_id[number]), count) for number, count in drawn.items()]


def _settle(
    turn: Turn, force: Force, item: str, usual: int, want: int, lack: int, supply: Supply
) -> int:
    """What the force is left owing. Only those that were owed already, and so warned, desert."""
    if not lack:
        return 0
    had = want - lack
    if want > usual > had:
        _desert(turn, force, item, usual - had, supply)
    owed = min(lack, (food_needed if item == FOOD else pay_needed)(force, turn.rules))
    if owed:
        spared = item == FOOD and force.spared
        fact = WentShort(Named.of(force), force.place, item, want, had, owed, spared)
        turn.tell(force.owner, fact)
    return owed


def _desert(turn: Turn, force: Force, item: str, lacked: int, supply: Supply) -> None:
    """The lack falls on them first, or joining a host that is fed would thin it out."""
    owing = _debtors(turn, force, item)
    if item == FOOD:
        needed = sum(count * _eats_each(group, force, turn.rules) for group, count in owing.items())
    else:
        needed = -(-sum(owing.values()) // supply.soldiers_a_crown)
    if not (lacked := min(lacked, needed)):
        return

    def share(count: int) -> int:
        return -(-count * supply.desertion * lacked // (100 * needed))

    gone: Stacks = {}
    for number, slot in force.slots.items():
        if company := slot.soldiers:
            # A rider goes with its mount, whichever of them is starving.
            lost = share(max(count for group, count in owing.items() if group.slot == number))
            add_all(gone, dict.fromkeys([company.race, *company.kit], lost))
            left = company.count - lost
            slot.soldiers = replace(company, count=left) if left else None
    for group, count in owing.items():
        if group.slot == LOOSE:
            holder = force.characters.get(group.holder, force)
            hold = force.population if group.kind in turn.rules.races else holder.items
            add(gone, group.kind, take(hold, group.kind, share(count)))
    if gone:
        add_all(turn.events.ledger.lost, gone)
        fact = Deserted(Named.of(force), item, lacked, needed, supply.desertion, gone)
        turn.tell(force.owner, fact)


def _eats_each(group: Group, force: Force, rules: Rules) -> int:
    """What one of that group eats in a turn."""
    supply = rules.campaign.supply
    if supply is None or group.slot == IN_PERSON:
        return 0
    if group.kind in rules.races:
        return 0 if force.is_town and group.slot == LOOSE else supply.ration
    return supply.fodder.get(group.kind, 0)


def _add_up_debts(turn: Turn, force: Force) -> bool:
    """Sets what the force now owes, and says whether its soldiers, or else any, had a warning."""
    sufferers = Counter[Hardship]()
    for holder in holders_in(force):
        sufferers.update(turn.hardships.within(holder.id))
    force.hunger = ceil(sum(each.hunger * count for each, count in sufferers.items()))
    force.arrears = ceil(sum(each.arrears * count for each, count in sufferers.items()))
    manned = [number for number, slot in force.slots.items() if slot.soldiers and sufferers]
    soldiers = (each for number in manned for each in turn.hardships.within(force.id, number))
    return any(each.warned for each in (soldiers if manned else sufferers))


def _debtors(turn: Turn, force: Force, item: str) -> dict[Group, int]:
    """How many of each group were owed that item already."""
    owes = attrgetter("hunger" if item == FOOD else "arrears")
    found: dict[Group, int] = {}
    for group, count in (each for holder in holders_in(force) for each in groups(holder)):
        if group.slot > LOOSE or (item == FOOD and _eats_each(group, force, turn.rules)):
            owing = sum(n for each, n in turn.hardships.of(group).items() if owes(each))
            found[group] = min(count, owing)
    return found
