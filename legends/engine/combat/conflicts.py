"""Settles each ATTACK once everyone has marched, and so who fights whom in each province."""

from collections import defaultdict

from legends.engine.events import Outcome
from legends.engine.sight import Lookout
from legends.engine.state import DeclaredAttack, Turn
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.world.force import Force
from legends.world.places import Place, at
from legends.world.world import NOBODY, Side, World


class Conflict:
    """The forces in one province, and all the attacks there, merged."""

    def __init__(self, lookout: Lookout) -> None:
        self.lookout = lookout
        self.forces: list[Force] = []
        self.foes: dict[Side, set[Side]] = defaultdict(set)
        self.attacks: list[DeclaredAttack] = []
        self.attackers: set[Side] = set()
        self.attacked: set[Side] = set()
        self.prey: dict[Side, set[Side]] = {}  # whom a side would attack, given no target
        self.known: set[int] = set()  # owners whom every side knows to be here
        self.walls: dict[Side, int] = {}  # the courses behind which each side is stormed
        self.sallies: set[int] = set()  # walled towns that fight, though no one attacked them

    def declare(self, attacker: Side, targets: set[Side]) -> None:
        self.attackers.add(attacker)
        self.attacked |= targets
        for target in targets - self.foes[attacker]:
            self.foes[attacker].add(target)
            self.foes[target].add(attacker)


def conflicts(turn: Turn) -> dict[Place, Conflict]:
    """Ends the ATTACK lines that come to nothing. The rest are in the provinces' conflicts."""
    attacks = [*turn.attacks, *_guards(turn)]
    if not attacks:
        return {}
    lookout = Lookout(turn.world, turn.rules)
    found = {place: Conflict(lookout) for place in sorted({each.force.place for each in attacks})}
    for force in turn.world.forces.values():
        if force.place in found:
            found[force.place].forces.append(force)
    for attack in attacks:
        conflict = found[attack.force.place]
        if not unfit(attack) and (targets := _targets(turn, lookout, conflict, attack)):
            conflict.declare(turn.world.side(attack.player), targets)
            conflict.attacks.append(attack)
            conflict.known.add(attack.player)
    if turn.rules.battle.walls:
        for conflict in found.values():
            _man_the_walls(turn, conflict)
    return {place: conflict for place, conflict in found.items() if conflict.attacks}


def _man_the_walls(turn: Turn, conflict: Conflict) -> None:
    for town in (force for force in conflict.forces if force.is_town and force.walls):
        if (side := turn.world.side(town.owner)) in conflict.attacked:
            conflict.walls[side] = max(town.walls, conflict.walls.get(side, 0))
        else:
            conflict.sallies.add(town.id)


def _guards(turn: Turn) -> list[DeclaredAttack]:
    """A guard attacks as ATTACK with no target would. No line of this turn hears how it ends."""
    if turn.rules.battle.arms is None or turn.world.turn <= turn.rules.campaign.peace_turns:
        return []
    return [
        DeclaredAttack(force.owner, force, None, Outcome(0, ""))
        for force in turn.world.forces.values()
        if force.guarding
    ]


def foresee_attacks(turn: Turn) -> None:
    """For a forecast: ends the ATTACK lines that the player can know will come to nothing."""
    for attack in turn.attacks:
        force, outcome = attack.force, attack.outcome
        target = turn.world.forces.get(attack.target or 0)
        sure = force.id not in turn.uncertain
        if unfit(attack):
            outcome.uncertain = not sure
        elif target is None:
            if attack.target is not None:
                outcome.warnings.append(
                    f"Your report shows no force {attack.target}. Check the id."
                )
        elif turn.world.at_peace(target.owner, attack.player):
            _no_target(attack, _sheltered(turn.world, attack, target))
            outcome.uncertain = False
        elif target.place != force.place and sure:
            if target.is_town:
                _no_target(attack)
                outcome.uncertain = False
            where = f"{target.label} was last seen at {at(target.place)}"
            outcome.warnings.append(f"{where}, and {force.label} ends at {at(force.place)}.")


def unfit(attack: DeclaredAttack) -> bool:
    """Refuses an attack by a force that later lines gave away, or left without fighters."""
    force = attack.force
    own = (c for c in force.characters.values() if c.owner == attack.player and not c.dead)
    if force.owner != attack.player:
        message = f"Force {force.id} {tense('was', 'will be')} ceded before any battle."
        attack.outcome.end("refused", Reason.NOT_YOURS, message)
    elif not (force.companies or any(own)):
        message = f"{force.label} has no fighters. Give it soldiers or a living character."
        attack.outcome.end("refused", Reason.NO_FIGHTERS, message)
    return attack.outcome.status == "refused"


def _targets(turn: Turn, lookout: Lookout, conflict: Conflict, attack: DeclaredAttack) -> set[Side]:
    world, force = turn.world, attack.force
    side = world.side(attack.player)

    def is_foe(other: Force) -> bool:
        return not world.at_peace(other.owner, attack.player) and lookout.sees(side, other)

    if attack.target is not None:
        target = None if attack.target in turn.new_ids else world.forces.get(attack.target)
        if target and target.place == force.place and is_foe(target):
            conflict.known.add(target.owner)
            return {world.side(target.owner)}
        is_seen = target and target.place == force.place and lookout.sees(side, target)
        _no_target(attack, _sheltered(world, attack, target) if target and is_seen else "")
        return set()
    if side not in conflict.prey:
        owners: set[int] = set()
        for other in conflict.forces:
            played = other.owner != NOBODY and other.owner not in owners
            if played and _is_prey(turn, other) and is_foe(other):
                owners.add(other.owner)
        conflict.known |= owners
        conflict.prey[side] = set(map(world.side, owners))
    if not conflict.prey[side]:
        message = f"{force.label} kept watch at {at(force.place)}, and saw no other player's force."
        attack.outcome.end("done", None, message)
        if any(other.owner == NOBODY and is_foe(other) for other in conflict.forces):
            attack.outcome.warnings.append("To attack a force that no one plays, name it.")
    return conflict.prey[side]


def _is_prey(turn: Turn, force: Force) -> bool:
    """Where there is plunder, even goods and ships that no one tends."""
    has_goods = force.items or any(slot.ships for slot in force.slots.values())
    return bool(force.heads or force.is_town or (turn.rules.plunder and has_goods))


def _sheltered(world: World, attack: DeclaredAttack, target: Force) -> str:
    """The cause and cure, if a newcomer's peace forbids the attack. Such peace is public."""
    if not world.shelters(attack.player, target.owner) or world.allied(attack.player, target.owner):
        return ""
    pair = world.players[attack.player], world.players[target.owner]
    newcomer = max(pair, key=lambda player: player.peace_until)
    return (
        f"{newcomer.label} is a newcomer, and can neither attack nor be attacked until turn "
        f"{newcomer.peace_until} ends. Attack after that."
    )


def _no_target(attack: DeclaredAttack, why: str = "") -> None:
    """In the same words whether that id is hidden, far away, an ally's or unused."""
    force = attack.force
    message = (
        f"{force.label} {tense('saw', 'will see')} no foe numbered {attack.target} at "
        f"{at(force.place)}. The target must end the turn in the same province, be seen, and be "
        "no ally, nor at peace with you."
    )
    attack.outcome.end("refused", Reason.NO_TARGET, why or message)
