"""A GM's edit, in sentences.

Each change that has a sentence is made in a copy of the old world. Whatever then still differs is
named by `world_differences`, so nothing goes unsaid.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from legends.common.prose import counted, goods, listing, one_line, several, shorten
from legends.service.edits.differences import provinces, world_differences
from legends.world.character import KIT, Character
from legends.world.force import Force, Slot
from legends.world.map import Landmark, Map, Region
from legends.world.places import at
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.story import Event
from legends.world.world import World


@in_own_words
def plain_changes(old: World, new: World, rules: Rules) -> list[str]:
    rest = old.copy()
    lines = [*_ground(rest.map, new.map, rules), *_story(rest, new), *_forces(rest, new)]
    if lines:
        rest.next_id = new.next_id
    return [*lines, *world_differences(rest, new)]


def _ground(old: Map, new: Map, rules: Rules) -> Iterator[str]:
    if (old.width, old.height) == (new.width, new.height):
        changed = defaultdict(list)
        for y, (before, after) in enumerate(zip(old.rows, new.rows, strict=True), 1):
            for x, pair in enumerate(zip(before, after, strict=True) if before != after else (), 1):
                if pair[0] != pair[1]:
                    changed[pair].append(at((x, y)))
        for pair, places in changed.items():
            was, now = (rules.terrain_names.get(letter, letter) for letter in pair)
            yield f"The ground turns from {was} to {now} in {provinces(places)}."
        old.rows = new.rows
    for noun, was_named, named in (
        ("place", old.places, new.places),
        ("region", old.regions, new.regions),
    ):
        yield from _names(noun, was_named, named)
    if Counter((*old.places, *old.regions)) != Counter((*new.places, *new.regions)):
        old.places, old.regions = new.places, new.regions


def _names(
    noun: str, old: Sequence[Landmark | Region], new: Sequence[Landmark | Region]
) -> Iterator[str]:
    before, after = ({(each.name, each.place) for each in named} for named in (old, new))
    for each in Counter(old) - Counter(new):
        if each in new or (each.name, each.place) not in after:
            yield f"The {noun} {each.name}, at {at(each.place)}, is removed."
    for each in Counter(new) - Counter(old):
        how = "changed" if (each.name, each.place) in before else "added"
        reach = f" It reaches to {at(each.to)}." if isinstance(each, Region) else ""
        told = " Every side knows it." * each.known + f" {_quoted(each.description)}"
        yield f"The {noun} {each.name}, at {at(each.place)}, is {how}.{reach}{told}".rstrip()


def _story(old: World, new: World) -> Iterator[str]:
    yield from _description("The world's description", old.description, new.description)
    old.description = new.description
    for id in sorted(old.players.keys() & new.players.keys()):
        was, now = old.players[id], new.players[id]
        yield from _description(f"The briefing of {now.label}", was.description, now.description)
        for notice in Counter(was.edit_notices) - Counter(now.edit_notices):
            yield f"{now.label} will not be told {_quoted(notice.text)}"
        for notice in Counter(now.edit_notices) - Counter(was.edit_notices):
            yield f"{now.label} will be told {_quoted(notice.text)}"
        heard = {each.id: each for each in now.rumours}
        for each in was.rumours:
            if each.id not in heard:
                yield f"{now.label} forgets {each.name}, at {at(each.place)}."
        old.players[id] = replace(
            was,
            description=now.description,
            edit_notices=now.edit_notices,
            rumours=tuple(each for each in was.rumours if each.id in heard),
        )
    before, after = ({each.name: each for each in world.events} for world in (old, new))
    for name in before | after:
        if name not in after or name not in before:
            yield f'The event "{name}" is {"added" if name in after else "removed"}.'
        elif before[name] != after[name]:
            yield f'The event "{name}" changes in {listing(_parts(before[name], after[name]))}.'
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield "The events are judged in a new order."
    old.events = new.events


def _parts(old: Event, new: Event) -> list[str]:
    parts = {
        "when it happens": old.when != new.when,
        "what it does": old.steps != new.steps,
        "how often it happens": (old.repeat, old.each_side) != (new.repeat, new.each_side),
        "its goal": old.goal != new.goal,
    }
    return [words for words, differs in parts.items() if differs] or ["what has come of it so far"]


def _forces(old: World, new: World) -> Iterator[str]:
    homes = {each.id: (each, force) for each, force in old.characters()}
    kept = {}
    for each, force in new.characters():
        if each.id in homes:
            was, home = homes.pop(each.id)
            yield from _character(was, each, new)
            if home.id != force.id:
                yield f"{each.label} leaves {home.label} for {force.label}."
        else:
            was = each
            who = f"{each.race}, level {each.level}, of {new.owner_label(each.owner)}"
            has = _goods(Counter(each.items) + Counter(each.kit))
            yield f"{each.label} ({who}) joins {force.label}{has and ', with '}{has}."
        kept[each.id] = was
    yield from (f"{was.label} is removed." for was, _ in homes.values())
    for id in sorted(old.forces.keys() | new.forces.keys()):
        before, after = old.forces.get(id), new.forces.get(id)
        if before and after:
            yield from _force(before, after, new)
        elif before:
            yield f"{_title(before, old)} is removed from {at(before.place)}{_with(before)}."
            del old.forces[id]
        elif after:
            yield f"{_title(after, new)} is added at {at(after.place)}{_with(after)}."
            old.forces[id] = replace(after)
        if after:
            old.forces[id].characters = {n: kept[each.id] for n, each in after.characters.items()}


def _title(force: Force, world: World) -> str:
    kind = "town" if force.is_town else "lair" if force.lair else force.kind.replace("-", " ")
    return f"{force.label}, a {kind} of {world.owner_label(force.owner)},"


def _with(force: Force) -> str:
    parts = [*map(_manning, force.slots.values()), _goods(force.population), _goods(force.items)]
    parts += [several(force.walls, "course") + " of walls"] * bool(force.walls)
    return f", with {'; '.join(filter(None, parts))}" if any(parts) else ""


def _manning(slot: Slot) -> str:
    company = slot.soldiers
    soldiers = f"{company.count:,} {company.sort_of(company.count)}" if company else ""
    return " and ".join(filter(None, (soldiers, _goods(slot.ships))))


def _force(old: Force, new: Force, world: World) -> Iterator[str]:
    yield from _holder(old, new, world)
    yield from _stacks(new.label, old.population, new.population)
    yield from _description(f"The description of {new.label}", old.description, new.description)
    if old.place != new.place:
        yield f"{new.label} moves from {at(old.place)} to {at(new.place)}."
    if old.walls != new.walls:
        how = "rise" if new.walls > old.walls else "fall"
        yield f"The walls of {new.label} {how} from {old.walls} to {several(new.walls, 'course')}."
    if old.besieging and not new.besieging:
        yield f"{new.label} gives up its siege."
        old.besieging = None
    for number in sorted(old.slots.keys() | new.slots.keys()):
        was, now = old.slot(number), new.slots.get(number, Slot())
        if _manning(was) != _manning(now):
            had, has = _manning(was) or "nothing", _manning(now) or "nothing"
            yield f"Slot {number} of {new.label} holds {has}, in place of {had}."
            was.soldiers, was.ships = now.soldiers, dict(now.ships)
    old.slots = {n: slot for n, slot in old.slots.items() if n in new.slots}
    old.population, old.description = new.population, new.description
    old.place, old.walls = new.place, new.walls


def _character(old: Character, new: Character, world: World) -> Iterator[str]:
    yield from _holder(old, new, world)
    if old.dead != new.dead:
        yield f"{new.label} {'dies' if new.dead else 'lives again'}."
    if old.level != new.level:
        yield f"{new.label} goes from level {old.level} to level {new.level}."
    for skill in old.skills | new.skills:
        if (was := old.skills.get(skill, 0)) != (now := new.skills.get(skill, 0)):
            yield f"The {skill} skill of {new.label} goes from {was} to {now}."
    for use in KIT:
        if (had := getattr(old, use)) != (has := getattr(new, use)):
            yield f"The {use} of {new.label} is {has or 'none'}, in place of {had or 'none'}."
            setattr(old, use, has)
    old.dead, old.level, old.skills = new.dead, new.level, new.skills


def _holder(old: Force | Character, new: Force | Character, world: World) -> Iterator[str]:
    if old.name != new.name:
        yield f"{old.label} is renamed {new.name}."
    if old.owner != new.owner:
        was, now = map(world.owner_label, (old.owner, new.owner))
        yield f"{new.label} passes from {was} to {now}."
    yield from _stacks(new.label, old.items, new.items)
    old.name, old.owner, old.items = new.name, new.owner, new.items


def _stacks(who: str, old: Mapping[str, int], new: Mapping[str, int]) -> Iterator[str]:
    for kind in sorted({*old, *new}):
        if more := new.get(kind, 0) - old.get(kind, 0):
            change = f"{'gains' if more > 0 else 'loses'} {counted(abs(more), kind)}"
            yield f"{who} {change}, and has {new.get(kind, 0):,}."


def _description(title: str, old: str, new: str) -> Iterator[str]:
    if old != new:
        yield f"{title} now reads {_quoted(new)}" if new else f"{title} is removed."


def _goods(stacks: Mapping[str, int]) -> str:
    return goods(stacks) if stacks else ""


def _quoted(text: str) -> str:
    return text and f'"{shorten(one_line(text), 400)}"'
