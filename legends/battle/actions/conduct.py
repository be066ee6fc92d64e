"""A fighter's round: it moves as its stance says, then does the most useful thing in reach."""

from legends.battle.actions.blows import aims, strike
from legends.battle.actions.digging import can_dig, go_under, tunnel
from legends.battle.actions.manoeuvres import MANOEUVRES, charge, get_up, striking_squares
from legends.battle.actions.paths import Paths
from legends.battle.actions.spells import best_harm, best_healing, cast
from legends.battle.combat import Combat
from legends.battle.fighter import Fighter
from legends.world.character import COMMAND_SLOT, Stance


def take_go(combat: Combat, fighter: Fighter) -> None:
    fighter.exposed = False
    if fighter.hidden and combat.round > combat.rules.patience:
        combat.reveal(fighter)  # the hidden hold no ground, and would lose by waiting for nightfall
    if fighter.hidden:
        _stalk(combat, fighter)
        return
    if _would_go_under(combat, fighter):
        go_under(combat, fighter)
        return
    start = fighter.square
    if not _lets_them_go(combat, fighter):
        MANOEUVRES[stance(combat, fighter)](combat, fighter)
    running = fighter.fleeing and fighter.square != start  # the cornered fight on
    if fighter.on_field and not running and not combat.decided:
        _act(combat, fighter)


def stance(combat: Combat, fighter: Fighter) -> Stance:
    """Its standing tactics, or else what suits its place and its weapon."""
    if fighter.fleeing:
        return "flee"
    if fighter.tactics:
        return fighter.tactics.stance
    if fighter.shoots:
        return "keep-distance"
    friends = combat.friends(fighter)
    if combat.armies[fighter.side].holds_town and not any(friend.provoked for friend in friends):
        return "hold"
    others_fight = any(f.post != COMMAND_SLOT and not f.fleeing for f in friends)
    return "hold" if fighter.post == COMMAND_SLOT and others_fight else "charge"


def _would_go_under(combat: Combat, fighter: Fighter) -> bool:
    """A digger that has been struck at, and can get at no one this round, takes to the earth."""
    if not (combat.rules.arms and fighter.dig_speed and fighter.provoked):
        return False
    if combat.round >= combat.rules.patience or fighter.fleeing or fighter.stuck:
        return False
    told = fighter.tactics.stance if fighter.tactics else "ambush"
    if told != "ambush" or not can_dig(combat, fighter.square) or _lets_them_go(combat, fighter):
        return False
    goals, _ = striking_squares(combat, fighter)
    return bool(goals) and goals.isdisjoint(Paths(combat, fighter).this_round())


def _lets_them_go(combat: Combat, fighter: Fighter) -> bool:
    """Only a fighter that was told to charge gives chase. Otherwise retreat would save no one."""
    if fighter.fleeing or (fighter.tactics and fighter.tactics.stance == "charge"):
        return False
    foes = combat.foes(fighter)
    return bool(foes) and all(foe.fleeing for foe in foes)


def _stalk(combat: Combat, fighter: Fighter) -> None:
    """A digger sneaks up; anyone else waits until a foe is within one rush."""
    goals, towards = striking_squares(combat, fighter)
    if fighter.under_ground:
        hemmed_in = fighter.square not in goals and not tunnel(combat, fighter, goals, towards)
        if fighter.square not in goals and not (hemmed_in and goals):
            return
        combat.reveal(fighter)
        if hemmed_in:
            charge(combat, fighter)
    elif goals.isdisjoint(Paths(combat, fighter).this_round()):
        return
    else:
        combat.reveal(fighter)
        charge(combat, fighter)
    if fighter.on_field and not combat.decided:
        _act(combat, fighter, surprise=True)


def _act(combat: Combat, fighter: Fighter, *, surprise: bool = False) -> None:
    foes = combat.foes(fighter)
    choices = aims(combat, fighter, foes)
    worth = choices[0].worth if choices else 0
    harm, healing = best_harm(combat, fighter, foes), best_healing(combat, fighter)
    casting = max(filter(None, (harm, healing)), key=lambda each: each.worth, default=None)
    if healing and _is_in_danger(healing.target):
        cast(combat, fighter, healing)
    elif casting and casting.worth > worth:
        cast(combat, fighter, casting)
    elif choices:
        get_up(combat, fighter)
        if fighter.on_field:
            strike(combat, fighter, choices, surprise=surprise)


def _is_in_danger(friend: Fighter) -> bool:
    """A character that has lost a third of its hit points is healed before anything else."""
    return not friend.record.is_company and 3 * friend.record.left <= 2 * friend.full
