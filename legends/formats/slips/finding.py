"""Finds the slips in a rule set, in a world's players and forces, and in its events."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from legends.common.prose import nearest, shorten, suggest
from legends.engine.movement.pace import pace
from legends.formats.rules_file import standard_rules
from legends.world import story
from legends.world.force import Force, Mode
from legends.world.map import Landmark, Region, places_called
from legends.world.places import Place, at
from legends.world.rules.rule_set import Rules
from legends.world.world import TERMS, Player, World

_LAST_TURN = "campaign.last_turn"


class Slip(NamedTuple):
    message: str  # the cause and the cure
    element: str = ""  # its XPath below <world>, if it is the world's
    keys: tuple[str, ...] = ()  # the rules that may be to blame, the likeliest first


def slips_in(world: World, rules: Rules) -> Iterator[Slip]:
    yield from _turns(world, rules)
    yield from _skills(world, rules)
    yield from _new_names(rules)
    yield from _players(world, rules)
    yield from _treaties(world)
    yield from _forces(world, rules)
    yield from _events(world, rules)


def _all_forces(world: World) -> list[Force]:
    return [*world.forces.values(), *(force for event in world.events for force in event.brought)]


def _turns(world: World, rules: Rules) -> Iterator[Slip]:
    last, peace = rules.campaign.last_turn, rules.campaign.peace_turns
    if not last:
        return
    ends = f"the game ends with turn {last}"
    if peace >= last:
        why = f"the peace lasts to turn {peace} and {ends}, so no one can ever attack."
        yield Slip(
            f"{why} Lower peace_turns, or raise last_turn.",
            keys=("campaign.peace_turns", _LAST_TURN),
        )
    if rules.victory and (first := rules.victory.first_turn) > last:
        why = f"no one wins before turn {first} and {ends}, so only the last score counts."
        yield Slip(f"{why} Lower first_turn, or raise last_turn.", keys=("victory.first_turn",))
    if world.turn >= last and not world.winners:
        why = f"turn {last} has been run, so the next turn will end the game."
        yield Slip(f"{why} Raise last_turn, or give 0 for no end.", keys=(_LAST_TURN,))


def _skills(world: World, rules: Rules) -> Iterator[Slip]:
    """Any word in these tables makes a skill, so a misspelt one would do nothing for anyone."""
    held = {s for force in _all_forces(world) for c in force.characters.values() for s in c.skills}
    weapons = [name for name, item in rules.items.items() if item.kind == "weapon"]
    known = list(dict.fromkeys([*standard_rules().skills, *weapons, *sorted(held)]))
    for table, names in (
        ("movement.skill_bonus", rules.movement.skill_bonus),
        ("sight.spotters", rules.sight.spotters),
        ("battle.training", rules.battle.training),
    ):
        for name in (name for name in names if name not in known):
            why = f"{shorten(name)} in [{table}] makes a new skill, which no character has."
            cure = f"{suggest(name, known)} If it is meant, give it to a character."
            yield Slip(f"{why} {cure}", keys=(f"{table}.{name}", table))


def _new_names(rules: Rules) -> Iterator[Slip]:
    """A misspelt name adds an entry, and leaves the one that was meant as it was."""
    standard = standard_rules()
    for table, names, usual in (
        ("sight.sizes", rules.sight.sizes, standard.sight.sizes),
        ("battle.augments", rules.battle.augments, standard.battle.augments),
        ("battle.weather", rules.battle.weather, standard.battle.weather),
        ("battle.parts", rules.battle.parts, standard.battle.parts),
    ):
        for name in names:
            if name not in usual and (near := nearest(name, usual)):
                why = f"{shorten(name)} is added beside {near}, which stays as it was."
                yield Slip(f"{why} Did you mean {near}?", keys=(f"{table}.{name}",))


def _forces(world: World, rules: Rules) -> Iterator[Slip]:
    changing = _changing_ground(world)
    towns: dict[Place, Force] = {}
    brought = [
        step.force
        for event in world.events
        for step in event.steps
        if isinstance(step, story.Bring) and not (step.joins or event.happened)
    ]
    for force in (*world.forces.values(), *brought):
        whys = list(force_slips(force, rules))
        if force.place not in changing:
            whys += _ground(force, world, rules)
        if force.is_town and (other := towns.setdefault(force.place, force)) is not force:
            whys.append(f"is a second town at {at(force.place)}, beside {other.label}. Move one.")
        yield from (Slip(f"{force.label} {why}", f".//force[@id={force.id}]") for why in whys)


def _players(world: World, rules: Rules) -> Iterator[Slip]:
    owners = {force.owner for force in _all_forces(world)}
    owners |= {character.owner for character, _ in world.characters()}
    addresses: dict[str, Player] = {}
    for player in world.players.values():
        element, who = f"player[@id={player.id}]", f"player {player.id}"
        if player.email and (other := addresses.setdefault(player.email.lower(), player)) != player:
            why = f"{who} has player {other.id}'s address, {player.email}, which will get both"
            yield Slip(f"{why} reports and both passwords. Give each their own.", element)
        if player.id not in owners and not world.turn:
            why = f"{who} owns nothing, and so cannot play."
            yield Slip(f'{why} Give a force owner="{player.id}".', element)
        if 0 < rules.campaign.last_turn <= player.peace_until and not world.turn:
            why = f"{who} is at peace until the game ends. Lower peace-until, or raise last_turn."
            yield Slip(why, element, (_LAST_TURN,))


def _treaties(world: World) -> Iterator[Slip]:
    out = world.players_out()
    for player in world.players.values():
        for other in sorted(player.treaties.keys() & world.players.keys()):
            terms = player.treaties[other]
            for one, to in (player.id, other), (other, player.id):
                offers = {world.side(each.player): each.terms for each in world.players[one].offers}
                offer = offers.get(world.side(to), "none")
                if TERMS.index(offer) < TERMS.index(terms) and one not in out:
                    why = (
                        f"player {one} does not offer player {to} their {terms}, so it will lapse."
                    )
                    cure = f'Add <offer player="{to}" terms="{terms}"/>.'
                    yield Slip(f"{why} {cure}", f"player[@id={one}]")


def force_slips(force: Force, rules: Rules) -> Iterator[str]:
    if force.lair and not force.heads:
        yield "is a lair with no creatures in it. Add <soldiers> in a <slot>, or a <character>."
    walls = rules.battle.walls
    if force.walls and not force.is_town:
        yield 'has walls, which only a town can use. Remove them, or write kind="location".'
    elif walls and force.walls > walls.most:
        yield f"has {force.walls} courses of walls, and the rules allow {walls.most}. Give fewer."


def _ground(force: Force, world: World, rules: Rules) -> Iterator[str]:
    x, y = force.place
    rows, cure = world.map.rows, "Check x and y, which count from 1, or change the map."
    afloat = force.kind in ("location", "legion") and rows[y - 1][x - 1] in rules.water
    if afloat and (force.is_town or pace(force, Mode.FLY, rules).points is None):
        yield f"stands on the sea at {at(force.place)}. {cure}"
    around = "".join(row[max(x - 2, 0) : x + 1] for row in rows[max(y - 2, 0) : y + 1])
    if force.kind == "fleet" and rules.water.isdisjoint(around):
        yield f"is a fleet with no sea at or beside {at(force.place)}. {cure}"


def _changing_ground(world: World) -> set[Place]:
    """Where the story floods or drains, anything may stand."""
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    steps = (step for event in world.events for step in event.steps)
    wheres = {step.at for step in steps if isinstance(step, story.Terrain)}
    return {place for where in wheres for place in places_called(where, named)}


def _events(world: World, rules: Rules) -> Iterator[Slip]:
    """Those that can never happen, or never do what they say."""
    if not world.events:
        return
    last, earliest = rules.campaign.last_turn, _earliest_turns(world)
    stock, endless = _stock(world), _endless(world, rules)
    for number, event in enumerate(world.events, 1):
        if event.happened:
            continue
        when, element = event.when, f"event[{number}]/when"
        head = f'the event "{event.name}"'
        if 0 < last < (first := earliest[event.name.casefold()]):
            why = f"cannot happen before turn {first}, and the game ends with turn {last}."
            yield Slip(f"{head} {why} Make it earlier, or raise last_turn.", element, (_LAST_TURN,))
        if when.after and when.after.casefold() == (when.unless or "").casefold():
            why = f'can never happen, since it has "{when.after}" as both after and unless.'
            yield Slip(f"{head} {why} Change one.", element)
        if (item := when.holds) and item not in endless and stock[item] < when.count:
            there = f"only {stock[item]:,}" if stock[item] else "none"
            why = f"waits for {when.count:,} {item}, but the world holds {there} and makes none."
            yield Slip(f"{head} {why} Put it in a force as an <item>, or <give> it.", element)


def _earliest_turns(world: World) -> dict[str, int]:
    """By each event's name. The reader has refused any that waits for itself."""
    events = {event.name.casefold(): event for event in world.events}
    earliest = {name: event.happened for name, event in events.items() if event.happened}
    for name in events:
        chain, link = [], name
        while link in events and link not in earliest:
            chain.append(link)
            link = (events[link].when.after or "").casefold()
        for each in reversed(chain):
            when = events[each].when
            held = 0 if events[each].held else world.turn + when.turns
            earliest[each] = max(when.turn, held, earliest.get(link, 0) + when.wait)
            link = each
    return earliest


def _stock(world: World) -> Counter[str]:
    """All the items that there are, or that the story will bring."""
    stock = Counter[str]()
    for force in world.forces.values():
        stock += _items(force)
    for event in world.events:
        stock += _given(event)
    return stock


def _endless(world: World, rules: Rules) -> set[str]:
    """The items of which more can always come."""
    campaign = rules.campaign
    items = {*campaign.recipes, *campaign.prices}
    items.update(*campaign.yields.values())
    items.update(campaign.markets.wares if campaign.markets else ())
    for kind in rules.adventure.lairs.values() if rules.adventure else ():
        items.update(kind.hoard)
    for event in world.events:
        if event.repeat or event.when.has_finder:
            items.update(_given(event))
    return items


def _given(event: story.Event) -> Counter[str]:
    given = sum(map(_items, event.brought), Counter[str]())
    for step in event.steps:
        if isinstance(step, story.Give) and not isinstance(step, story.Take) and step.item:
            given[step.item] += step.count
    return given


def _items(force: Force) -> Counter[str]:
    items = Counter(force.items)
    for character in force.characters.values():
        items += Counter(character.items) + Counter(character.kit)
    for slot in force.slots.values():
        items.update(slot.ships)
    for soldiers in force.companies:
        items.update(dict.fromkeys(soldiers.kit, soldiers.count))
    return items
