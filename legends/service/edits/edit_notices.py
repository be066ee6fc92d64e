"""Whom a GM's edit touches, and what each is to be told of it with the next turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from legends.common.prose import goods, shorten
from legends.engine.economy.ledger import census
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import Map
from legends.world.places import at
from legends.world.story import EditNotice
from legends.world.world import World

TELL_LENGTH = 2_000
_Holdings = dict[int, Force | Character]


def add_edit_notices(
    old: World, new: World, text: str | None, *, everyone: bool, is_revert: bool = False
) -> tuple[list[int], list[int]]:
    """Gives those who will hear, and all whom it touches. A loss is told even with no `text`."""
    before, after, told = _holdings(old), _holdings(new), []
    moves, hearers = _moves(old, new), []
    for id in sorted(new.players.keys() & old.players.keys()):
        was, player = old.players[id], new.players[id]
        losses = list(_losses(before[id], after[id]))
        losses += moves[id]
        for score, lost in (
            ("renown", was.renown - player.renown),
            ("profit", was.profit - player.profit),
        ):
            losses += [f"You lost {lost:,} {score}."] * (lost > 0)
        if is_revert:  # the player never saw what is taken back, so has lost nothing
            losses = []
        touched = everyone or before[id] != after[id] or was != player or _sees_change(old, new, id)
        hearers += [id] * bool(touched or losses)
        words = [f"The GM says: {text}"] if text and (touched or losses) else []
        if losses:
            words.append(f"The GM changed your position before this turn. {' '.join(losses)}")
        if words:
            notice = EditNotice(shorten(" ".join(words), 4000), bool(losses))
            new.players[id] = replace(player, edit_notices=(*player.edit_notices, notice))
            told.append(id)
    return told, hearers


def _holdings(world: World) -> dict[int, _Holdings]:
    """Each player's own. A force is taken without its characters, who may be another's."""
    owned: dict[int, _Holdings] = defaultdict(dict)
    for force in world.forces.values():
        owned[force.owner][force.id] = replace(force, characters={})
        for character in force.characters.values():
            owned[character.owner][character.id] = character
    return owned


def _moves(old: World, new: World) -> dict[int, list[str]]:
    """By owner, the characters put in another force. Which, their report will show."""
    homes = {(each.id, each.owner): force.id for each, force in old.characters()}
    moves = defaultdict(list)
    for each, force in new.characters():
        if homes.get((each.id, each.owner), force.id) != force.id:
            moves[each.owner].append(f"{each.label} was moved to another force.")
    return moves


def _sees_change(old: World, new: World, player: int) -> bool:
    """Whether the ground has changed under one of the player's forces."""

    def ground(world: World, x: int, y: int) -> tuple[object, ...]:
        size = world.map
        marks = ((x, y) in each for each in (size.roads, size.rivers, size.barriers))
        return (size.rows[y - 1][x - 1], *marks) if size.holds((x, y)) else ()

    places = {force.place for force in new.forces.values() if force.owner == player}
    return any(ground(old, *place) != ground(new, *place) for place in places)


def _losses(before: _Holdings, after: _Holdings) -> Iterator[str]:
    for id, was in before.items():
        now = after.get(id)
        if now is None or type(now) is not type(was):
            yield f"{was.label} is no longer yours."
        elif now != was:
            if lost := _contents(was) - _contents(now):
                yield f"{was.label} lost {goods(lost)}."
            if isinstance(was, Force) and isinstance(now, Force):
                yield from _setbacks(was, now)
            elif isinstance(was, Character) and isinstance(now, Character):
                yield from _harms(was, now)


def _contents(thing: Force | Character) -> Counter[str]:
    if isinstance(thing, Force):
        return Counter(census(World("", 0, Map(0, 0), forces={thing.id: thing})))
    return Counter(thing.items) + Counter(thing.kit)


def _setbacks(was: Force, now: Force) -> Iterator[str]:
    if was.place != now.place:
        yield f"{was.label} was moved from {at(was.place)} to {at(now.place)}."
    if was.journey and was.journey != now.journey:
        yield f"{was.label} was turned from its journey."
    if was.charmed and not now.charmed:
        yield f"{was.label} lost its charm."
    if now.walls < was.walls:
        yield f"The walls of {was.label} fell from {was.walls} to {now.walls}."


def _harms(was: Character, now: Character) -> Iterator[str]:
    if now.dead and not was.dead:
        yield f"{was.label} is dead."
    for injury in now.injuries:
        if injury not in was.injuries:
            yield f"{was.label} has a {injury.kind} {injury.part}."
    old, new = (
        {"level": c.level, "experience": c.experience} | c.skills | c.stats for c in (was, now)
    )
    for name, figure in old.items():
        if new.get(name, 0) < figure:
            yield f"The {name} of {was.label} fell from {figure:,}."
    had, has = ({*c.spells, *c.specials, c.augment or ""} for c in (was, now))
    for name in sorted(had - has - {""}):
        yield f"{was.label} lost {name}."
