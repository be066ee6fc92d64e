"""Gathers the soldiers in a town into one army, finds it ships or wings, and sends it out."""

from legends.autoplay.armies import assail, is_outrider
from legends.autoplay.plan import Plan, affordable, strength
from legends.autoplay.towns import new_force, obtain, slot_for
from legends.autoplay.travel import FLY, SAIL, WALK, gait_of, go, ranked
from legends.autoplay.war import FOR_A_RIVAL, War
from legends.engine.movement.steps import Gait
from legends.engine.movement.weight import berths, weigh
from legends.world.character import COMMAND_SLOT
from legends.world.force import Force, Slot, Soldiers

SHIP, WINGS = "galley", "wardrake"
SHIPLOAD = 20  # fewer soldiers than this are not worth another ship
REFIT = 1.0  # turns that a change to another way of travel must save


def raise_army(war: War, town: Force) -> None:
    plan = war.plan
    for army in sorted(_armies(plan, town), key=strength, reverse=True):
        if army.id not in plan.sent and strength(army):
            _send(war, town, army)
    _send(war, town, None)


def _armies(plan: Plan, town: Force) -> list[Force]:
    return [force for force in plan.at(town.place) if not is_outrider(plan, force)]


def _send(war: War, town: Force, army: Force | None) -> None:
    """Sends that army with the garrison; or with no army named, whoever is left."""
    plan = war.plan
    sources = [army, town] if army else [*_armies(plan, town), town]
    if army and war.at_peace:
        sources.remove(town)
    soldiers, habit = sum(map(strength, sources)), army and gait_of(plan, army)
    ways = [
        (quarry.toil + REFIT * (gait != (habit or WALK)), gait)
        for gait in dict.fromkeys([habit or WALK, *_gaits(plan, town, sources)])
        if (quarry := war.quarry(town.place, gait, soldiers))
    ]
    if not ways:
        if not army and soldiers >= FOR_A_RIVAL and war.targets:
            _send_to_port(plan, town, sources)
        return
    gait = min(ways)[1]
    host = army if army and gait == habit else _host(plan, town, gait)
    if host is None:
        return
    _embark(plan, town, host, gait, [source for source in sources if source is not host])
    if gait_of(plan, host) and (quarry := war.quarry(town.place, gait, strength(host))):
        _charm(plan, town, host)
        assail(war, host, gait, quarry)


def _gaits(plan: Plan, town: Force, sources: list[Force]) -> list[Gait]:
    """The ways of travel that the town can give these soldiers."""
    companies = [company for source in sources for company in source.companies]
    if any(company.mount for company in companies):
        return [WALK]
    gaits = [WALK, SAIL] if plan.is_port(town) and _has_a_ship(plan, town) else [WALK]
    load = sum(_weight(plan, company) * company.count for company in companies)
    wings = -(-load // max(1, plan.rules.items[WINGS].carry)) - town.items.get(WINGS, 0)
    if affordable(town, plan.rules.campaign.prices[WINGS], wings) >= wings:
        gaits.append(FLY)
    return gaits


def _has_a_ship(plan: Plan, town: Force) -> bool:
    afloat = any(force.kind == "fleet" for force in plan.at(town.place))
    return (
        afloat or SHIP in town.items or affordable(town, plan.rules.campaign.recipes[SHIP], 1) > 0
    )


def _send_to_port(plan: Plan, town: Force, sources: list[Force]) -> None:
    """For an inland town with no enemy left on its landmass."""
    ports = {each.place for each in plan.towns if plan.is_port(each)}
    if ports and town.place not in ports:
        port = next((p for p, _ in ranked(plan, town.place, WALK, ports)), None)
        if port and (host := _host(plan, town, WALK)):
            _embark(plan, town, host, WALK, [each for each in sources if each is not host])
            go(plan, host, WALK, port)


def _host(plan: Plan, town: Force, gait: Gait) -> Force | None:
    for force in _armies(plan, town):
        if force.kind == gait.kind and (gait == SAIL or gait_of(plan, force) == gait):
            return force
    if gait == SAIL:
        return new_force(plan, town, "fleet", "Fleet")
    return new_force(plan, town, "legion", "Host")


def _embark(plan: Plan, town: Force, host: Force, gait: Gait, sources: list[Force]) -> None:
    for source in sources:
        for number, slot in sorted(source.slots.items()):
            if (company := slot.soldiers) and (berth := slot_for(host, company)):
                count = company.count
                if gait != WALK and company.mount:
                    continue
                if gait == SAIL:
                    count = min(count, _find_berths(plan, town, host, berth, count))
                elif gait == FLY:
                    count = min(count, _find_lift(plan, town, host, company))
                if count > 0:
                    giver, taker = f"{plan.name(source)}/{number}", f"{plan.name(host)}/{berth}"
                    plan.order("ASSIGN", giver, taker, count)
        if source is not town and not strength(source) and not source.population and gait != FLY:
            _take_officers(plan, source, host)


def _take_officers(plan: Plan, source: Force, host: Force) -> None:
    if officers := plan.crew(source):
        plan.order("JOIN", plan.name(source), plan.name(host), *(each.id for each in officers))
        if all(each.slot != COMMAND_SLOT for each in host.characters.values()):
            plan.order("POST", max(officers, key=lambda each: each.level).id, COMMAND_SLOT)


def _find_berths(plan: Plan, town: Force, fleet: Force, number: int, wanted: int) -> int:
    """Puts ships into that slot: idle ones first, then new ones. Gives its free berths."""

    def free(slot: Slot) -> int:
        return berths(slot, plan.rules) - (slot.soldiers.count if slot.soldiers else 0)

    name, each = plan.name(fleet), max(1, plan.rules.items[SHIP].berths)

    def lacking() -> int:
        return max(0, (wanted - free(fleet.slot(number)) - SHIPLOAD) // each + 1)

    for other, slot in sorted(fleet.slots.items()):
        spare = min(lacking(), slot.ships.get(SHIP, 0), free(slot) // each)
        if other != number and spare > 0:
            plan.order("GIVE", f"{name}/{other}", number, SHIP, spare)
    if more := obtain(plan, town, SHIP, lacking() - fleet.items.get(SHIP, 0)):
        plan.order("GIVE", town.id, name, "food", 0, SHIP, more)
    if ships := min(lacking(), fleet.items.get(SHIP, 0)):
        plan.order("GIVE", name, number, SHIP, ships)
    return free(fleet.slot(number))


def _find_lift(plan: Plan, town: Force, legion: Force, company: Soldiers) -> int:
    """Buys wings for a company. Gives how many of it the legion can then lift."""
    burden, each = weigh(legion, plan.rules), max(1, _weight(plan, company))
    spare, lift = burden.lift - burden.air_load, max(1, plan.rules.items[WINGS].carry)
    if wings := obtain(plan, town, WINGS, -((spare - each * company.count) // lift)):
        plan.order("GIVE", town.id, plan.name(legion), WINGS, wings)
    return (spare + wings * lift) // each


def _weight(plan: Plan, company: Soldiers) -> int:
    items = plan.rules.items
    return plan.rules.races[company.race].weight + sum(items[kit].weight for kit in company.kit)


def _charm(plan: Plan, town: Force, host: Force) -> None:
    for caster in plan.crew(town) + plan.crew(host):
        for spell, memorised in caster.spells.items():
            wanted = memorised and plan.rules.spells[spell].effect == "charm" and not host.charmed
            if wanted and plan.order("CAST", caster.id, spell, plan.name(host)):
                return
