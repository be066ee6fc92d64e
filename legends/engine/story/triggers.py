"""Whether an event's time has come, and whose forces set it off."""

from typing import NamedTuple

from legends.engine.adventure.spoils import strongest
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.map import places_called
from legends.world.places import Place
from legends.world.story import Event, When, holding
from legends.world.world import NOBODY, Side, World


class Finder(NamedTuple):
    """A player who set an event off, and with which force."""

    player: int
    force: Force


def area(world: World, where: str) -> set[Place]:
    called = places_called(where, [*world.map.places, *world.map.regions])
    return set(filter(world.map.holds, called))


def set_off(turn: Turn, event: Event) -> list[Finder] | None:
    """One finder for each side that set it off. None if it does not happen in this turn."""
    when, now = event.when, turn.world.turn
    happened = {each.name.casefold(): each.happened for each in turn.world.events}
    if now < when.turn or (when.unless and happened.get(when.unless.casefold())):
        return None
    if when.after and not 0 < happened.get(when.after.casefold(), 0) <= now - when.wait:
        return None
    resting = event.happened and not (event.repeat and now >= event.happened + event.repeat)
    if resting and not event.each_side:
        return None
    if when.falls is not None:
        victors = _victors(turn, when.falls)
        if victors is None or not (victors or when.player or when.force or event.each_side):
            return victors  # it did not fall, or fell to no player
        finders = _by_side(turn, when, victors)
    elif when.has_finder:
        finders = _by_side(turn, when, _present(turn, when))
    else:
        return []
    if when.turns > 1:
        event.held = {side: event.held.get(side, 0) + 1 for side in sorted(finders)}
        finders = {side: each for side, each in finders.items() if event.held[side] >= when.turns}
    finders = {side: each for side, each in finders.items() if side not in event.sides}
    if event.each_side:
        event.sides = sorted([*event.sides, *finders])
    return list(finders.values()) or None


def _by_side(turn: Turn, when: When, candidates: list[Finder]) -> dict[Side, Finder]:
    world = turn.world
    finders: dict[Side, Finder] = {}
    for each in sorted(candidates, key=lambda each: (-each.force.heads, each.force.id)):
        allowed = when.player in (None, each.player) and when.force in (None, each.force.id)
        if allowed and each.player in world.players:
            finders.setdefault(world.side(each.player), each)
    return finders


def _present(turn: Turn, when: When) -> list[Finder]:
    places = area(turn.world, when.where) if when.where else None
    return [
        Finder(force.owner, force)
        for force in turn.world.forces.values()
        if (places is None or force.place in places) and force.heads
        if not (when.enters and _was_within(turn, force, places or set()))
        if not when.holds or holding(force, when.holds) >= when.count
    ]


def _was_within(turn: Turn, force: Force, places: set[Place]) -> bool:
    if before := turn.start.forces.get(force.id):
        return before.place in places
    # A force that is formed on the spot has not come from anywhere.
    return any(f.owner == force.owner and f.place in places for f in turn.start.forces.values())


def _victors(turn: Turn, number: int) -> list[Finder] | None:
    """Who felled that force or character in this turn's battles. None if it did not fall."""
    before, after = turn.start.forces.get(number), turn.world.forces.get(number)
    for battle in turn.events.battles:
        # A champion who outlives the battle still goes with its lair.
        own = (fighter for fighter in battle.fighters if fighter.id == str(number))
        sides = {f.side for f in own if f.killed or number not in turn.homes}
        sides |= {s.side for s in battle.sequels if s.kind == "captured" and s.force == number}
        if before and not (after and (after.heads or after.is_town)):
            sides |= {f.side for f in battle.fighters if f.force == number}
            if before.lair and before.place == battle.place and not after:  # even with no guard
                sides |= {side.number for side in battle.sides if before.owner in side.players}
        if sides:
            foes = {foe for side in sides for foe in battle.sides[side - 1].foes}
            victor = strongest(turn, battle, foes)
            return [Finder(victor.owner, victor)] if victor and victor.owner != NOBODY else []
    return None
