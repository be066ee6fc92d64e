"""What a forced march costs, and which soldiers are raw. Both go with each creature."""

from collections import Counter

from msgspec.structs import replace

from legends.engine.economy.camps import food_needed
from legends.engine.facts.fact import Named
from legends.engine.facts.marches import MarchForced, RecruitsRaw
from legends.engine.hardships import LOOSE, Group, groups, holders_in
from legends.engine.state import Turn
from legends.world.character import Character, Injury
from legends.world.crews import crew_needed, hands
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.campaign import FOOD
from legends.world.rules.roads import ForcedMarch
from legends.world.stacks import Stacks, add, add_all, take

_LEG = "leg"


def note_the_footsore(turn: Turn) -> None:
    """Before any order: those who made a forced march last turn, spread over their force."""
    for force in turn.world.forces.values():
        if force.footsore:
            people = _people(turn, force)
            for group, count in people.items():
                share = -(-count * force.footsore // people.total())
                turn.hardships.mark(group, count, min(share, count), footsore=True)


def note_weariness(turn: Turn) -> None:
    """After the last order: keeps the count for the next turn, and tells of raw recruits."""
    raw, hardships = turn.rules.campaign.raw_recruits, turn.hardships
    if not (raw or turn.rules.campaign.forced_march):
        return
    for force in turn.world.forces.values():
        force.footsore = 0
        if not hardships.within(force.id):
            continue
        if turn.rules.campaign.forced_march:
            force.footsore = sum(hardships.count(group, "weary") for group in _people(turn, force))
        if raw and (count := sum(raw_in(turn, force, slot) for slot in force.slots)):
            turn.tell(force.owner, RecruitsRaw(Named.of(force), count, raw.attack, raw.defence))


def raw_in(turn: Turn, force: Force, slot: int) -> int:
    """The soldiers of a company who were armed this turn, unless they stand at their own town."""
    if not (company := force.slots[slot].soldiers):
        return 0
    count = turn.hardships.count(Group(force.id, slot, company.race), "raw")
    return 0 if not count or _town_at(turn, force.owner, force.place) else min(count, company.count)


def _town_at(turn: Turn, owner: int, place: Place) -> Force | None:
    """One that was the player's as the turn began, so that founding one is no way out."""
    province = turn.survey.at(place)
    for known in province.towns if province else ():
        was, now = turn.start.forces.get(known.id), turn.world.forces.get(known.id)
        if was and now and was.owner == now.owner == owner:
            return now
    return None


def force_the_march(turn: Turn, force: Force, start: Place) -> None:
    """For a force that has just made one."""
    if rule := turn.rules.campaign.forced_march:
        _pay(turn, force, start, rule)
    holders: list[Force | Character] = [force, *force.characters.values()]
    for group, count in (each for holder in holders for each in groups(holder)):
        if group.kind in turn.rules.races or turn.rules.items[group.kind].kind == "mount":
            turn.hardships.mark(group, count, count, weary=True)


def _pay(turn: Turn, force: Force, start: Place, rule: ForcedMarch) -> None:
    holders, supply = holders_in(force), turn.rules.campaign.supply
    crew = [each for each in holders if isinstance(each, Character) and not each.dead]
    usual, extra = food_needed(force, turn.rules), len(crew) * supply.ration if supply else 0
    needed = lack = rule.rations * (usual + extra)
    for store in filter(None, (_town_at(turn, force.owner, start), *holders)):
        if food := min(lack, store.items.get(FOOD, 0)):
            turn.use(store.items, {FOOD: food})
            lack -= food
    spoilt: Stacks = {}
    for holder in holders if rule.spoilage else ():
        for kind, count in list(holder.items.items()):
            item = turn.rules.items[kind]
            if item.kind == "goods" and item.weight and not item.prize and kind != FOOD:
                add(spoilt, kind, take(holder.items, kind, -(-count * rule.spoilage // 100)))
    gone = _straggle(turn, force, rule.stragglers, everyone=bool(lack))
    lamed = crew if lack and rule.lame_turns else []
    for character in lamed:
        _lame(character, rule.lame_turns)
    for lost in spoilt, gone:
        add_all(turn.events.ledger.lost, lost)
    if needed or spoilt or gone:
        fact = MarchForced(
            Named.of(force), needed, rule.rations, usual, extra, needed - lack,
            rule.spoilage, spoilt, rule.stragglers, gone, [*map(Named.of, lamed)],
            hands(force) == crew_needed(force, turn.rules) > 0,
        )  # fmt: skip
        turn.tell(force.owner, fact)


def _straggle(turn: Turn, force: Force, percent: int, *, everyone: bool) -> Stacks:
    gone: Stacks = {}
    for group, count in _people(turn, force).items():
        worn = count if everyone else min(count, turn.hardships.count(group, "footsore"))
        spare = hands(force) - crew_needed(force, turn.rules)  # or it would drift for ever
        if (lost := min(spare, -(-worn * percent // 100))) <= 0:
            continue
        if group.slot == LOOSE:
            add(gone, group.kind, take(force.population, group.kind, lost))
        elif company := force.slots[group.slot].soldiers:
            add_all(gone, dict.fromkeys([company.race, *company.kit], lost))
            left = replace(company, count=count - lost)
            force.slots[group.slot].soldiers = left if left.count else None
            if company.mount:
                turn.hardships.take(group._replace(kind=company.mount), lost)
        turn.hardships.take(group, lost)
    return gone


def _lame(character: Character, turns: int) -> None:
    """An injury that is already worse stays. Healing counts this turn too."""
    leg = [each for each in character.injuries if each.part == _LEG]
    if not any(each.kind == "maimed" or each.turns > turns for each in leg):
        others = [each for each in character.injuries if each.part != _LEG]
        character.injuries = [*others, Injury(_LEG, "crippled", turns + 1)]


def _people(turn: Turn, force: Force) -> Counter[Group]:
    """Its soldiers and population."""
    races = turn.rules.races
    return Counter({g: n for g, n in groups(force) if g.kind in races})
