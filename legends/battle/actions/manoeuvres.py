"""How a fighter moves under each stance."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from legends.battle.actions.blows import can_hit
from legends.battle.actions.digging import claw_up_cover
from legends.battle.actions.dodging import perches
from legends.battle.actions.paths import Paths, affordable, walk
from legends.battle.actions.reach import stays_within
from legends.battle.actions.teleporting import dares_on_the_spot, landings, teleport
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.world.character import Stance


def charge(combat: Combat, fighter: Fighter) -> None:
    """Closes until a foe worth fighting is within reach."""
    goals, towards = striking_squares(combat, fighter)
    if stays_within(combat, fighter) and combat.armies[fighter.side].holds_town and not goals:
        return
    if fighter.square not in goals and _free_to_move(combat, fighter):
        _make_for(combat, fighter, goals, towards)


def hold(combat: Combat, fighter: Fighter) -> None:
    """Stands its ground, until a foe comes near or strikes at it."""
    if (
        fighter.provoked
        or combat.nearest(fighter.square, combat.foes(fighter)) <= combat.rules.guard
    ):
        charge(combat, fighter)
    _duck_behind_something(combat, fighter)


def keep_distance(combat: Combat, fighter: Fighter) -> None:
    """Stays as far from the foe as its reach allows."""
    foes = combat.foes(fighter)
    gap = fighter.reach if fighter.shoots else combat.rules.safe_distance
    nearest = combat.nearest(fighter.square, foes)
    penned = stays_within(combat, fighter)
    if nearest >= gap or (penned and fighter.square not in combat.within):
        if fighter.shoots:
            charge(combat, fighter)
        return
    if not _free_to_move(combat, fighter):
        return

    def merit(square: int) -> tuple[int, int]:
        astray = 1000 * (penned and square not in combat.within)
        return -abs(combat.nearest(square, foes) - gap) - astray, combat.field.protection(square)

    paths = Paths(combat, fighter)
    best = max(paths.this_round(), key=merit)
    leap = max(_landings(combat, fighter), key=merit, default=best)
    if merit(leap)[0] > merit(best)[0]:
        teleport(combat, fighter, leap, "move")
    else:
        walk(combat, fighter, paths.way(best))


def climb(combat: Combat, fighter: Fighter) -> None:
    """Waits up the handiest thing. Once the battle is joined it stays up only if it can strike."""
    field, foes = combat.field, combat.foes(fighter)
    joined = any(each.provoked for each in (*foes, *combat.friends(fighter)))
    joined |= combat.round > combat.rules.patience

    def will_do(square: int) -> bool:
        return not joined or combat.nearest(square, foes) <= fighter.reach

    if fighter.aloft and will_do(fighter.square):
        return
    here, centre = field.distances[fighter.square], field.distances[field.centre]
    handy = [square for square in perches(combat, fighter, field.squares) if will_do(square)]
    handy = [square for square in handy if not joined or here[square] <= fighter.record.mov]
    if not (handy and fighter.can_climb):
        (keep_distance if fighter.shoots else charge)(combat, fighter)
    elif _free_to_move(combat, fighter):
        perch = min(handy, key=lambda square: here[square] + centre[square])
        walk(combat, fighter, Paths(combat, fighter, climbing=True).to([perch], perch))


def take_cover(combat: Combat, fighter: Fighter) -> None:
    """Gets behind something, or claws something up, or else lies flat on the safest ground."""
    if fighter.outreached and combat.rules.arms and combat.rules.arms.leave_cover:
        hold(combat, fighter)
        return
    if fighter.cover or fighter.flat:
        return
    field = combat.field
    if not field.object_near(fighter.square):
        claw_up_cover(combat, fighter)
        if fighter.cover:
            return

        def shelter(square: int) -> int:
            behind = field.object_near(square) is not None
            return field.protection(square) + behind * combat.rules.protection["cover"]

        paths = Paths(combat, fighter)
        best = max(paths.this_round(), key=shelter)
        leap = max(_landings(combat, fighter), key=shelter, default=best)
        if shelter(leap) > shelter(best):
            teleport(combat, fighter, leap, "cover")
        elif not fighter.stuck:
            walk(combat, fighter, paths.way(best))
    _duck_behind_something(combat, fighter)
    if fighter.on_field and not fighter.cover:
        fighter.flat = True
        combat.note(fighter, "lies-flat")


def flee(combat: Combat, fighter: Fighter) -> None:
    """Makes for its own edge of the field, or failing that any edge, and leaves."""
    if not _free_to_move(combat, fighter):
        return
    field = combat.field
    home = combat.homes[fighter.side]
    exits = field.edges & field.around(home, min(field.width, field.height) // 2)
    if not any(field.costs(fighter.move)[square] for square in exits):
        exits = field.edges
    if fighter.square not in exits:
        _make_for(combat, fighter, exits, home)
    if fighter.square in exits and not fighter.stuck:
        combat.note(fighter, "leaves")
        combat.remove(fighter, "fled")


MANOEUVRES: dict[Stance, Callable[[Combat, Fighter], None]] = {
    "charge": charge,
    "hold": hold,
    "keep-distance": keep_distance,
    "ambush": charge,  # once it is in the open
    "climb": climb,
    "take-cover": take_cover,
    "flee": flee,
}


def striking_squares(combat: Combat, fighter: Fighter) -> tuple[set[int], int]:
    """Where it could strike its quarry from, and the square to head for if it can get to none."""
    foes = combat.foes(fighter)
    if not foes:  # they are hiding: search the middle, then their end
        end = combat.homes[min(combat.armies[fighter.side].foes)]
        return set(), end if combat.round > combat.rules.rounds // 4 else combat.field.centre
    if not fighter.spell_range:
        foes = [foe for foe in foes if can_hit(combat, fighter, foe)] or foes
    foes = [foe for foe in foes if not foe.fleeing] or foes
    # A company is not drawn off by a decoy too small to take its blows.
    least = min(fighter.heads, max(foe.heads for foe in foes))
    foes = [foe for foe in foes if foe.heads * combat.rules.press >= least]
    reach = fighter.reach
    squares = set[int]().union(*(combat.field.around(foe.square, reach) for foe in foes))
    if stays_within(combat, fighter):
        squares &= combat.within
    return squares, min(foes, key=lambda foe: combat.distance(fighter, foe)).square


def get_up(combat: Combat, fighter: Fighter) -> bool:
    """Whether it is up with its move still in hand: getting up takes it, unless by teleport."""
    if not fighter.flat:
        return True
    if dares_on_the_spot(combat, fighter) and teleport(combat, fighter, fighter.square, "get-up"):
        return True
    if fighter.on_field:
        fighter.flat = False
        combat.note(fighter, "gets-up")
    return False


def _free_to_move(combat: Combat, fighter: Fighter) -> bool:
    return not fighter.stuck and get_up(combat, fighter)


def _landings(combat: Combat, fighter: Fighter) -> list[int]:
    return landings(combat, fighter, combat.rules.teleporting.range)


def _make_for(combat: Combat, fighter: Fighter, goals: AbstractSet[int], towards: int) -> None:
    """On foot, unless only a teleport would get it there this round."""
    way = Paths(combat, fighter, climbing=True).to(goals, towards)
    if fighter.teleport and goals.isdisjoint(affordable(combat, fighter, way)):
        leaps = [square for square in _landings(combat, fighter) if square in goals]
        if leaps:
            teleport(combat, fighter, max(leaps, key=combat.field.protection), "move")
            return
    walk(combat, fighter, way)


def _duck_behind_something(combat: Combat, fighter: Fighter) -> None:
    if not fighter.on_field or fighter.cover or fighter.aloft:
        return
    if combat.field.object_near(fighter.square):
        fighter.cover = True
        combat.note(fighter, "takes-cover")
