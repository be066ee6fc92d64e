"""Digging, hiding and being spotted."""

from collections.abc import Collection

from legends.battle.deeds import Purpose, Roll
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray


def can_dig(fray: Fray, square: int) -> bool:
    sort = fray.field.sorts[square]
    if sort.solid or sort.hazard or sort.name == "water" or square in fray.caved:
        return False
    return sort.ground not in fray.rules.digging.firm


def can_hide(fray: Fray, fighter: Fighter, square: int) -> bool:
    """Under the ground for a digger; otherwise in rough or obstructed ground, or behind a thing."""
    if fighter.dig_speed and can_dig(fray, square):
        return True
    overgrown = fray.field.sorts[square].ground in ("rough", "obstructed")
    return overgrown or fray.field.object_near(square) is not None


def lie_in_wait(fray: Fray, fighter: Fighter) -> None:
    """Before the battle a digger digs in and on; anyone else hides where it stands, if it can."""
    if fighter.dig_speed and can_dig(fray, fighter.square):
        _dig_in(fray, fighter)
    else:
        fighter.hidden = can_hide(fray, fighter, fighter.square)
    if fighter.hidden:
        fighter.record.shown = False
        fray.note(fighter, "hides")


def tunnel(fray: Fray, fighter: Fighter, goals: Collection[int], towards: int) -> bool:
    """Digs on for a round. False if no digging would bring it any nearer."""
    way = _way(fray, fighter, goals, towards)
    if not way:
        return False
    roll = _roll(fray, fighter, "move", way[0])
    if roll.outcome != "critical-failure":
        way = way[: fighter.dig_speed if roll.succeeded else fighter.dig_speed // 2]
        _follow(fray, fighter, way, roll)
    return True


def claw_up_cover(fray: Fray, fighter: Fighter) -> None:
    if fighter.race.claws_cover and fighter.dig_speed and can_dig(fray, fighter.square):
        fighter.cover = _roll(fray, fighter, "cover", fighter.square).succeeded


def look_for(fray: Fray, hider: Fighter) -> None:
    """The nearest foe in the open, if near enough, tries to spot a hidden fighter."""
    digging = fray.rules.digging
    spotter = min(fray.foes(hider), key=lambda foe: fray.distance(hider, foe), default=None)
    if spotter and fray.distance(hider, spotter) <= digging.spot_range:
        roll = fray.roll(spotter, "spot", "spot", digging.concealment * hider.under_ground)
        roll.target = hider.id
        if roll.succeeded:
            fray.reveal(hider)


def _dig_in(fray: Fray, fighter: Fighter) -> None:
    """Out of battle it rolls once, and again only where the ground changes."""
    sorts = fray.field.sorts
    roll = _roll(fray, fighter, "ambush", fighter.square)
    if roll.outcome == "critical-failure":
        return
    fighter.hidden = fighter.under_ground = True
    time = fray.rules.digging.head_start * fighter.dig_speed  # in squares at full speed
    ground, dug = sorts[fighter.square].ground, []
    for square in _way(fray, fighter, (), fray.field.centre):
        if time > 0 and sorts[square].ground != ground:
            ground, roll = sorts[square].ground, _roll(fray, fighter, "ambush", square)
        time -= 1 if roll.succeeded else 2
        if time < 0 or roll.outcome == "critical-failure":
            break
        dug.append(square)
        if square not in fray.occupant:
            _follow(fray, fighter, dug, roll)
            dug = []


def _roll(fray: Fray, fighter: Fighter, purpose: Purpose, square: int) -> Roll:
    harder = fray.rules.digging.harder.get(fray.field.sorts[square].ground, 0)
    roll = fray.roll(fighter, "dig", purpose, harder)
    if roll.outcome == "critical-failure":
        fray.caved.add(square)
    return roll


def _follow(fray: Fray, fighter: Fighter, way: list[int], roll: Roll) -> None:
    """It digs beneath others, but stops only where it could come up."""
    while way and way[-1] in fray.occupant:
        way.pop()
    if way:
        roll.path += tuple(map(fray.field.place, way))
        fray.put(fighter, way[-1])


def _way(fray: Fray, fighter: Fighter, goals: Collection[int], towards: int) -> list[int]:
    before = {fighter.square: fighter.square}
    reached = [fighter.square]
    for square in reached:
        onward = [s for s in fray.field.neighbours[square] if s not in before and can_dig(fray, s)]
        before |= dict.fromkeys(onward, square)
        reached += onward
    free = [square for square in reached if fray.occupant.get(square, fighter) is fighter]
    nearest = min(free, key=fray.field.distances[towards].__getitem__)
    square, way = next((square for square in free if square in goals), nearest), []
    while square != fighter.square:
        way.append(square)
        square = before[square]
    return way[::-1]
