"""Events that can never happen, or never do what they say."""

from collections import Counter
from collections.abc import Iterator

from legends.formats.slips.of_rules import LAST_TURN
from legends.formats.slips.slip import Slip
from legends.world import story
from legends.world.force import Force
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def story_slips(world: World, rules: Rules) -> Iterator[Slip]:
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
            yield Slip(f"{head} {why} Make it earlier, or raise last_turn.", element, (LAST_TURN,))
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
    items.update(
        *(kind.hoard for kind in rules.adventure.lairs.values()) if rules.adventure else ()
    )
    items.update(
        *(_given(event) for event in world.events if event.repeat or event.when.has_finder)
    )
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
