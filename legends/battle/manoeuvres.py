"""How a fighter moves under each stance."""

from collections.abc import Callable

from legends.battle.blows import can_hit
from legends.battle.digging import claw_up_cover
from legends.battle.dodging import is_perch
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.battle.paths import Paths
from legends.battle.teleporting import dares_on_the_spot, landings, teleport
from legends.battle.walking import affordable, walk
from legends.world.tactics import Stance


def charge(fray: Fray, fighter: Fighter) -> None:
    """Closes until a foe worth fighting is within reach."""
    goals, towards = striking_squares(fray, fighter)
    if fighter.square not in goals and _free_to_move(fray, fighter):
        _make_for(fray, fighter, goals, towards)


def hold(fray: Fray, fighter: Fighter) -> None:
    """Stands its ground, until a foe comes near or strikes at it."""
    if fighter.provoked or fray.nearest(fighter.square, fray.foes(fighter)) <= fray.rules.guard:
        charge(fray, fighter)
    _duck_behind_something(fray, fighter)


def keep_distance(fray: Fray, fighter: Fighter) -> None:
    """Stays as far from the foe as its reach allows."""
    foes = fray.foes(fighter)
    gap = fighter.reach if fighter.shoots else fray.rules.safe_distance
    nearest = fray.nearest(fighter.square, foes)
    if nearest >= gap:
        if fighter.shoots:
            charge(fray, fighter)
        return
    if not _free_to_move(fray, fighter):
        return

    def merit(square: int) -> tuple[int, int]:
        return -abs(fray.nearest(square, foes) - gap), fray.field.protection(square)

    paths = Paths(fray, fighter)
    best = max(paths.this_round(), key=merit)
    leap = max(_landings(fray, fighter), key=merit, default=best)
    if merit(leap)[0] > merit(best)[0]:
        teleport(fray, fighter, leap, "move")
    else:
        walk(fray, fighter, paths.way(best))


def climb(fray: Fray, fighter: Fighter) -> None:
    """Waits up the handiest thing. Once the battle is joined it stays up only if it can strike."""
    field, foes = fray.field, fray.foes(fighter)
    joined = any(each.provoked for each in (*foes, *fray.friends(fighter)))
    joined |= fray.round > fray.rules.patience

    def will_do(square: int) -> bool:
        return not joined or fray.nearest(square, foes) <= fighter.reach

    if fighter.aloft and will_do(fighter.square):
        return
    here, centre = field.distances[fighter.square], field.distances[field.centre]
    perches = [square for square in field.squares if is_perch(fray, square) and will_do(square)]
    perches = [square for square in perches if not joined or here[square] <= fighter.record.mov]
    if not (perches and fighter.can_climb):
        (keep_distance if fighter.shoots else charge)(fray, fighter)
    elif _free_to_move(fray, fighter):
        perch = min(perches, key=lambda square: here[square] + centre[square])
        walk(fray, fighter, Paths(fray, fighter, climbing=True).to([perch], perch))


def take_cover(fray: Fray, fighter: Fighter) -> None:
    """Gets behind something, or claws something up, or else lies flat on the safest ground."""
    if fighter.cover or fighter.flat:
        return
    field = fray.field
    if not field.object_near(fighter.square):
        claw_up_cover(fray, fighter)
        if fighter.cover:
            return

        def shelter(square: int) -> int:
            behind = field.object_near(square) is not None
            return field.protection(square) + behind * fray.rules.protection["cover"]

        paths = Paths(fray, fighter)
        best = max(paths.this_round(), key=shelter)
        leap = max(_landings(fray, fighter), key=shelter, default=best)
        if shelter(leap) > shelter(best):
            teleport(fray, fighter, leap, "cover")
        elif not fighter.stuck:
            walk(fray, fighter, paths.way(best))
    _duck_behind_something(fray, fighter)
    if fighter.on_field and not fighter.cover:
        fighter.flat = True
        fray.note(fighter, "lies-flat")


def flee(fray: Fray, fighter: Fighter) -> None:
    """Makes for its own edge of the field, or failing that any edge, and leaves."""
    if not _free_to_move(fray, fighter):
        return
    field = fray.field
    home = fray.homes[fighter.side]
    edges = {square for square in field.squares if field.is_edge(square)}
    exits = edges & field.around(home, min(field.width, field.height) // 2)
    if not any(field.costs(fighter.move)[square] for square in exits):
        exits = edges
    if fighter.square not in exits:
        _make_for(fray, fighter, exits, home)
    if fighter.square in exits and not fighter.stuck:
        fray.note(fighter, "leaves")
        fray.remove(fighter, "fled")


MANOEUVRES: dict[Stance, Callable[[Fray, Fighter], None]] = {
    "charge": charge,
    "hold": hold,
    "keep-distance": keep_distance,
    "ambush": charge,  # once it is in the open
    "climb": climb,
    "take-cover": take_cover,
    "flee": flee,
}


def striking_squares(fray: Fray, fighter: Fighter) -> tuple[set[int], int]:
    """Where it could strike its quarry from, and the square to head for if it can get to none."""
    foes = fray.foes(fighter)
    if not foes:  # they are hiding: search the middle, then their end
        end = fray.homes[min(fray.armies[fighter.side].foes)]
        return set(), end if fray.round > fray.rules.rounds // 4 else fray.field.centre
    if not fighter.spell_range:
        foes = [foe for foe in foes if can_hit(fighter, foe)] or foes
    foes = [foe for foe in foes if not foe.fleeing] or foes
    # A company is not drawn off by a decoy too small to take its blows.
    least = min(fighter.heads, max(foe.heads for foe in foes))
    foes = [foe for foe in foes if foe.heads * fray.rules.press >= least]
    reach = fighter.reach
    squares = set[int]().union(*(fray.field.around(foe.square, reach) for foe in foes))
    return squares, min(foes, key=lambda foe: fray.distance(fighter, foe)).square


def get_up(fray: Fray, fighter: Fighter) -> bool:
    """Whether it is up with its move still in hand: getting up takes it, unless by teleport."""
    if not fighter.flat:
        return True
    if dares_on_the_spot(fray, fighter) and teleport(fray, fighter, fighter.square, "get-up"):
        return True
    if fighter.on_field:
        fighter.flat = False
        fray.note(fighter, "gets-up")
    return False


def _free_to_move(fray: Fray, fighter: Fighter) -> bool:
    return not fighter.stuck and get_up(fray, fighter)


def _landings(fray: Fray, fighter: Fighter) -> list[int]:
    return landings(fray, fighter, fray.rules.teleporting.range)


def _make_for(fray: Fray, fighter: Fighter, goals: set[int], towards: int) -> None:
    """On foot, unless only a teleport would get it there this round."""
    way = Paths(fray, fighter, climbing=True).to(goals, towards)
    if fighter.teleport and goals.isdisjoint(affordable(fray, fighter, way)):
        leaps = [square for square in _landings(fray, fighter) if square in goals]
        if leaps:
            teleport(fray, fighter, max(leaps, key=fray.field.protection), "move")
            return
    walk(fray, fighter, way)


def _duck_behind_something(fray: Fray, fighter: Fighter) -> None:
    if not fighter.on_field or fighter.cover or fighter.aloft:
        return
    if fray.field.object_near(fighter.square):
        fighter.cover = True
        fray.note(fighter, "takes-cover")
