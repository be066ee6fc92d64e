"""Settles each SPY, once the battles are over."""

from msgspec.structs import replace

from legends.battle.dice import Dice
from legends.common.prose import several, shorten
from legends.engine.facts.fact import Named
from legends.engine.facts.spying import Spied, SpiedCompany, SpyKilled, SpyNoticed
from legends.engine.sight import Lookout
from legends.engine.state import Mission, Turn
from legends.language.reasons import Reason
from legends.world.character import Character
from legends.world.crews import ships_of
from legends.world.force import FINDING_LENGTH, Finding, Force
from legends.world.places import Place, at
from legends.world.rules.plunder import Spying
from legends.world.rules.rule_set import Rules
from legends.world.stacks import add, total_of

FINDINGS_KEPT = 12


def spying_skill(character: Character, rules: Rules) -> int:
    return max((character.skills.get(skill, 0) for skill in rules.sight.spotters), default=0)


def settle_spying(turn: Turn) -> None:
    rule = turn.rules.spying
    if not (rule and turn.missions):
        return
    lookout = Lookout(turn.world, turn.rules)
    # No one dies until all have rolled, so that no spy goes first.
    killed = [
        mission.spy
        for mission in turn.missions
        if (target := _target(turn, rule, lookout, mission))
        if _is_killed_trying(turn, rule, mission, target)
    ]
    for spy in killed:
        spy.dead = True
        add(turn.events.ledger.lost, spy.race, 1)


def foresee_spying(turn: Turn) -> None:
    """For a forecast: warns of a target that was last seen out of reach."""
    for mission in turn.missions if turn.rules.spying else ():
        home, target = turn.homes[mission.spy.id], turn.world.forces.get(mission.target)
        if target is None:
            warning = f"Your report shows no force {mission.target}. Check the id."
        elif home.id not in turn.uncertain and not _in_reach(turn, home.place, target.place):
            warning = (
                f"{target.label} was last seen at {at(target.place)}, out of reach of "
                f"{at(home.place)}, where {mission.spy.label} ends."
            )
        else:
            continue
        mission.outcome.warnings.append(warning)


def _in_reach(turn: Turn, here: Place, there: Place) -> bool:
    assert turn.rules.spying
    return there in turn.world.map.around(here, turn.rules.spying.range)


def _target(turn: Turn, rule: Spying, lookout: Lookout, mission: Mission) -> Force | None:
    """Or else ends the line, in the same words whether the id is hidden, far away or unused."""
    player, spy, number, outcome = mission
    world = turn.world
    target = None if number in turn.new_ids else world.forces.get(number)
    if spy.owner != player:
        outcome.end("refused", Reason.NOT_YOURS, f"Character {spy.id} was ceded before it spied.")
    elif spy.dead:
        outcome.end("refused", Reason.DEAD, f"{spy.label} fell in battle before it could spy.")
    elif (
        target
        and not world.allied(player, target.owner)
        and _in_reach(turn, turn.homes[spy.id].place, target.place)
        and lookout.sees(world.side(player), target)
    ):
        return target
    else:
        message = (
            f"{spy.label} saw no force numbered {number} to spy on. The target must end the turn "
            f"within {several(rule.range, 'province')} of the spy, be seen, and be no ally."
        )
        outcome.end("refused", Reason.NO_TARGET, message)
    return None


def _is_killed_trying(turn: Turn, rule: Spying, mission: Mission, target: Force) -> bool:
    world, spy = turn.world, mission.spy
    own = [each for each in target.characters.values() if each.owner == target.owner]
    living = [each for each in own if not each.dead]
    skill = spying_skill(spy, turn.rules)
    watch = max((spying_skill(each, turn.rules) for each in living), default=0)
    roll = Dice(f"{world.seed} {world.turn} spy {spy.id}").roll(1, 100)
    margin = rule.chance + skill - watch - roll
    if roll > 100 - rule.blunder:
        margin = min(margin, -rule.noticed)
    if margin >= 0:
        words = f"{rule.chance} + skill {skill} - spotter {watch} - roll {roll} = {margin}"
        mission.outcome.end("done", None, f"{spy.label} spied on {target.label}: {words}.")
        _report(turn, mission.player, _findings(turn, rule, spy, target, own, margin))
        return False
    noticed = -margin >= rule.noticed and bool(target.heads)
    killed = noticed and -margin >= rule.killed and bool(living or target.companies)
    fate = "was killed" if killed else "was noticed" if noticed else "got away unnoticed"
    message = (
        f"{spy.label} learned nothing of {target.label}, and {fate}: it rolled {roll}, against "
        f"{rule.chance} + skill {skill}, less the skill of any spotter there."
    )
    mission.outcome.end("done", None, message)
    if noticed:
        turn.tell(target.owner, SpyNoticed(Named.of(target), turn.who(mission.player), killed))
    if killed:
        turn.tell(mission.player, SpyKilled(Named.of(spy), Named.of(target)))
    return killed


def _report(turn: Turn, number: int, fact: Spied) -> None:
    """The player keeps the latest word of each force, and of two in a turn the fuller."""
    turn.tell(number, fact)
    player, target = turn.world.players[number], fact.target
    told = (each.fact for each in turn.events.notices[number])
    best = max(
        (each for each in told if isinstance(each, Spied) and each.target == target),
        key=lambda each: (each.cargo is not None, each.knows_kit),
    )
    learned = shorten(best.learned(), FINDING_LENGTH)
    others = (each for each in player.findings if each.id != target.id)
    findings = (*others, Finding(target.id, target.name, fact.place, turn.world.turn, learned))
    turn.world.players[number] = replace(player, findings=findings[-FINDINGS_KEPT:])


def _findings(
    turn: Turn, rule: Spying, spy: Character, target: Force, own: list[Character], margin: int
) -> Spied:
    """Nothing of guests, who are another player's secret."""
    knows_kit, knows_all = margin >= rule.kit, margin >= rule.cargo
    companies = [
        SpiedCompany(
            soldiers if knows_kit else replace(soldiers, weapon=None, armour=None, mount=None),
            slot.tactics if knows_all else None,
        )
        for _, slot in sorted(target.slots.items())
        if (soldiers := slot.soldiers)
    ]
    ships = ships_of(target, turn.rules) if target.kind == "fleet" else {}
    held = total_of([target.items, *(each.items for each in own)])
    cargo = {kind: count for kind, count in sorted(held.items()) if kind not in ships}
    return Spied(
        Named.of(spy),
        Named.of(target),
        turn.who(target.owner),
        target.place,
        target.guarding,
        companies,
        sum(not each.dead for each in own),
        dict(sorted(target.population.items())),
        dict(sorted(ships.items())),
        knows_kit,
        cargo if knows_all else None,
    )
