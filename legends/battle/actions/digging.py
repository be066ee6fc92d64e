"""Digging, hiding and being spotted."""

from collections.abc import Collection

from legends.battle.actions.reach import out_of_bounds
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.battle.log.deeds import Purpose, Roll


def can_dig(combat: Combat, square: int) -> bool:
    kind = combat.field.kinds[square]
    if kind.solid or kind.hazard or kind.name == "water" or square in combat.caved:
        return False
    return kind.ground not in combat.rules.digging.firm


def can_hide(combat: Combat, fighter: Fighter, square: int) -> bool:
    """Under the ground for a digger; otherwise in rough or obstructed ground, or behind a thing."""
    if fighter.dig_speed and can_dig(combat, square):
        return True
    overgrown = combat.field.kinds[square].ground in ("rough", "obstructed")
    return overgrown or combat.field.object_near(square) is not None


def lie_in_wait(combat: Combat, fighter: Fighter) -> None:
    """Before the battle a digger digs in and on; anyone else hides where it stands, if it can."""
    if fighter.dig_speed and can_dig(combat, fighter.square):
        _dig_in(combat, fighter)
    else:
        fighter.hidden = can_hide(combat, fighter, fighter.square)
    if fighter.hidden:
        fighter.record.shown = False
        combat.note(fighter, "hides")


def tunnel(combat: Combat, fighter: Fighter, goals: Collection[int], towards: int) -> bool:
    """Digs on for a round. False if no digging would bring it any nearer."""
    way = _way(combat, fighter, goals, towards)
    if not way:
        return False
    roll = _roll(combat, fighter, "move", way[0])
    if roll.outcome != "critical-failure":
        way = way[: fighter.dig_speed if roll.succeeded else fighter.dig_speed // 2]
        _follow(combat, fighter, way, roll)
    return True


def go_under(combat: Combat, fighter: Fighter) -> None:
    """In mid-battle, for its whole go. Anything short of success leaves it in the open."""
    if _roll(combat, fighter, "ambush", fighter.square).succeeded:
        fighter.hidden = fighter.under_ground = True
        fighter.cover = fighter.flat = False
        combat.note(fighter, "hides")


def claw_up_cover(combat: Combat, fighter: Fighter) -> None:
    if fighter.race.claws_cover and fighter.dig_speed and can_dig(combat, fighter.square):
        fighter.cover = _roll(combat, fighter, "cover", fighter.square).succeeded


def look_for(combat: Combat, hider: Fighter) -> None:
    """The nearest foe in the open, if near enough, tries to spot a hidden fighter."""
    digging = combat.rules.digging
    spotter = min(combat.foes(hider), key=lambda foe: combat.distance(hider, foe), default=None)
    if spotter and combat.distance(hider, spotter) <= digging.spot_range:
        roll = combat.roll(spotter, "spot", "spot", digging.concealment * hider.under_ground)
        roll.target = hider.id
        if roll.succeeded:
            combat.reveal(hider)


def _dig_in(combat: Combat, fighter: Fighter) -> None:
    """Out of battle it rolls once, and again only where the ground changes."""
    kinds = combat.field.kinds
    roll = _roll(combat, fighter, "ambush", fighter.square)
    if roll.outcome == "critical-failure":
        return
    fighter.hidden = fighter.under_ground = True
    time = combat.rules.digging.head_start * fighter.dig_speed  # in squares at full speed
    ground, dug = kinds[fighter.square].ground, []
    for square in _way(combat, fighter, (), combat.field.centre):
        if time > 0 and kinds[square].ground != ground:
            ground, roll = kinds[square].ground, _roll(combat, fighter, "ambush", square)
        time -= 1 if roll.succeeded else 2
        if time < 0 or roll.outcome == "critical-failure":
            break
        dug.append(square)
        if square not in combat.occupant:
            _follow(combat, fighter, dug, roll)
            dug = []


def _roll(combat: Combat, fighter: Fighter, purpose: Purpose, square: int) -> Roll:
    harder = combat.rules.digging.harder.get(combat.field.kinds[square].ground, 0)
    roll = combat.roll(fighter, "dig", purpose, harder)
    if roll.outcome == "critical-failure":
        combat.caved.add(square)
    return roll


def _follow(combat: Combat, fighter: Fighter, way: list[int], roll: Roll) -> None:
    """It digs beneath others, but stops only where it could come up."""
    while way and way[-1] in combat.occupant:
        way.pop()
    if way:
        roll.path += tuple(map(combat.field.place, way))
        combat.put(fighter, way[-1])


def _way(combat: Combat, fighter: Fighter, goals: Collection[int], towards: int) -> list[int]:
    before = dict.fromkeys([fighter.square, *out_of_bounds(combat, fighter)], fighter.square)
    reached = [fighter.square]
    for square in reached:
        onward = [
            s for s in combat.field.neighbours[square] if s not in before and can_dig(combat, s)
        ]
        before |= dict.fromkeys(onward, square)
        reached += onward
    free = [square for square in reached if combat.occupant.get(square, fighter) is fighter]
    nearest = min(free, key=combat.field.distances[towards].__getitem__)
    square, way = next((square for square in free if square in goals), nearest), []
    while square != fighter.square:
        way.append(square)
        square = before[square]
    return way[::-1]
