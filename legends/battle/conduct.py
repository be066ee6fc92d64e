"""One fighter's go: it moves as its stance says, then does the most useful thing in reach."""

from legends.battle.blows import aims, strike
from legends.battle.digging import tunnel
from legends.battle.fighter import Fighter
from legends.battle.fray import Fray
from legends.battle.manoeuvres import MANOEUVRES, charge, get_up, striking_squares
from legends.battle.paths import Paths
from legends.battle.spells import best_harm, best_healing, cast
from legends.world.character import COMMAND_SLOT
from legends.world.tactics import Stance


def take_go(fray: Fray, fighter: Fighter) -> None:
    fighter.exposed = False
    if fighter.hidden and fray.round > fray.rules.patience:
        fray.reveal(fighter)  # the hidden hold no ground, and would lose by waiting for nightfall
    if fighter.hidden:
        _stalk(fray, fighter)
        return
    start = fighter.square
    if not _lets_them_go(fray, fighter):
        MANOEUVRES[stance(fray, fighter)](fray, fighter)
    running = fighter.fleeing and fighter.square != start  # the cornered fight on
    if fighter.on_field and not running and not fray.decided:
        _act(fray, fighter)


def stance(fray: Fray, fighter: Fighter) -> Stance:
    """Its standing tactics, or else what suits its place and its weapon."""
    if fighter.fleeing:
        return "flee"
    if fighter.tactics:
        return fighter.tactics.stance
    if fighter.shoots:
        return "keep-distance"
    friends = fray.friends(fighter)
    if fray.armies[fighter.side].holds_town and not any(friend.provoked for friend in friends):
        return "hold"
    others_fight = any(f.post != COMMAND_SLOT and not f.fleeing for f in friends)
    return "hold" if fighter.post == COMMAND_SLOT and others_fight else "charge"


def _lets_them_go(fray: Fray, fighter: Fighter) -> bool:
    """Only a fighter that was told to charge gives chase. Otherwise retreat would save no one."""
    if fighter.fleeing or (fighter.tactics and fighter.tactics.stance == "charge"):
        return False
    foes = fray.foes(fighter)
    return bool(foes) and all(foe.fleeing for foe in foes)


def _stalk(fray: Fray, fighter: Fighter) -> None:
    """A digger sneaks up; anyone else waits until a foe is within one rush."""
    goals, towards = striking_squares(fray, fighter)
    if fighter.under_ground:
        hemmed_in = fighter.square not in goals and not tunnel(fray, fighter, goals, towards)
        if fighter.square not in goals and not (hemmed_in and goals):
            return
        fray.reveal(fighter)
        if hemmed_in:
            charge(fray, fighter)
    elif goals.isdisjoint(Paths(fray, fighter).this_round()):
        return
    else:
        fray.reveal(fighter)
        charge(fray, fighter)
    if fighter.on_field and not fray.decided:
        _act(fray, fighter, surprise=True)


def _act(fray: Fray, fighter: Fighter, *, surprise: bool = False) -> None:
    foes = fray.foes(fighter)
    choices = aims(fray, fighter, foes)
    worth = choices[0].worth if choices else 0
    harm, healing = best_harm(fray, fighter, foes), best_healing(fray, fighter)
    casting = max(filter(None, (harm, healing)), key=lambda each: each.worth, default=None)
    if healing and _is_in_danger(healing.target):
        cast(fray, fighter, healing)
    elif casting and casting.worth > worth:
        cast(fray, fighter, casting)
    elif choices:
        get_up(fray, fighter)
        if fighter.on_field:
            strike(fray, fighter, choices, surprise=surprise)


def _is_in_danger(friend: Fighter) -> bool:
    """A character that has lost a third of its hit points is healed before anything else."""
    return not friend.record.is_company and 3 * friend.record.left <= 2 * friend.full
