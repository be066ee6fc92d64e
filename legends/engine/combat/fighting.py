"""The battle step of the turn: one battle in each province where an ATTACK found a foe."""

from functools import partial

from msgspec.structs import replace

from legends.battle.fight import fight
from legends.battle.fighter import Army
from legends.battle.landscape import Setting
from legends.battle.lineup import Lineup, State
from legends.battle.log.record import Battle, BattleResult
from legends.battle.log.story import Outline, soldier_losses
from legends.engine.combat.aftermath import Aftermath
from legends.engine.combat.conflicts import Conflict, conflicts
from legends.engine.combat.sieges import settle_sieges
from legends.engine.events import March, Outcome
from legends.engine.facts.battles import RESULTS, BattleFought, BattleReported, InjuryHealed
from legends.engine.facts.fact import Named
from legends.engine.hardships import IN_PERSON
from legends.engine.sight import chart
from legends.engine.state import DeclaredAttack, Turn
from legends.engine.weariness import raw_in
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import Place, at
from legends.world.world import NOBODY, Side


def fight_battles(turn: Turn) -> None:
    _heal_with_time(turn)
    _stand_to(turn)
    _fight(turn)
    if turn.rules.battle.walls:
        settle_sieges(turn, turn.rules.battle.walls)


def _stand_to(turn: Turn) -> None:
    """A holder that met a foe attacks, though later lines took it off guard or split it up."""
    for force in turn.world.forces.values():
        if (force.owner, force.place) in turn.holds.engaged:
            turn.attacks.append(DeclaredAttack(force.owner, force, None, Outcome(0, "")))


def _fight(turn: Turn) -> None:
    # Every conflict is found first, so that no force falls back into a second battle.
    found = conflicts(turn)
    if not found:
        return
    marches = _marches(turn)
    fought: dict[Side, list[Place]] = {}
    for place, conflict in found.items():
        conflict.forces.sort(key=lambda force: _force_order(turn, force))
        sides = _armies(turn, place, conflict)
        seed = f"{turn.world.seed} {turn.world.turn} {at(place)}"
        setting = _setting(turn, place, town=any(army.holds_town for army in sides.values()))
        setting = replace(setting, walls=max(conflict.walls.values(), default=0))
        battle = fight(setting, list(sides.values()), turn.rules, seed)
        _name_sides(turn, battle, conflict)
        Aftermath(turn, battle, conflict, list(sides), marches, seed).settle()
        turn.events.battles.append(battle)
        _announce(turn, battle, conflict)
        for side in sides.keys() & turn.world.atlases.keys():
            fought.setdefault(side, []).append(place)
    turn.resurvey()
    chart(turn.world, turn.survey, fought)  # even a side with no one left learns who has its town


def _heal_with_time(turn: Turn) -> None:
    for character, force in turn.world.characters():
        if not character.injuries or character.dead:
            continue
        injuries, character.injuries = character.injuries, []
        for injury in injuries:
            if injury.kind == "maimed":
                character.injuries.append(injury)
            elif injury.turns > 1:
                character.injuries.append(replace(injury, turns=injury.turns - 1))
            else:
                turn.tell(character.owner, InjuryHealed(injury.part, Named.of(character), force.id))


def _marches(turn: Turn) -> dict[int, March]:
    """This turn's marches by force, whether ordered or part of a journey."""
    ordered = (order.outcome.march for order in turn.marches.values())
    carried_on = (notice.march for notices in turn.events.notices.values() for notice in notices)
    return {march.force: march for march in (*ordered, *carried_on) if march and march.steps}


def _force_order(turn: Turn, force: Force) -> tuple[bool, int]:
    """An order of forces that owes nothing to player numbers: a new force goes by its founder."""
    is_new = force.id in turn.new_ids
    return is_new, min(force.characters, default=force.id) if is_new else force.id


def _armies(turn: Turn, place: Place, conflict: Conflict) -> dict[Side, Army]:
    world, armies = turn.world, {}
    players: dict[Side, set[int]] = {}
    for force in conflict.forces:
        if (side := world.side(force.owner)) in conflict.foes:
            players.setdefault(side, set()).add(force.owner)
            if side not in armies:
                armies[side] = Army("", [], set(), attacks=side in conflict.attackers)
            armies[side].holds_town |= force.is_town and force.id not in conflict.sallies
    lineup = Lineup(turn.rules, at_sea=turn.survey.is_sea(place))
    for force in conflict.forces:
        if world.side(force.owner) not in armies:
            continue  # a bystander's guests stay out too, or they would give their host away
        force.characters = dict(sorted(force.characters.items()))
        # A guest fights for its owner's side, or not at all.
        for fighter in lineup.fighters(force, partial(_state, turn, conflict, armies, force)):
            if (side := world.side(fighter.record.owner)) in armies:
                armies[side].fighters.append(fighter)
                players[side].add(fighter.record.owner)
    numbers = {side: number for number, side in enumerate(armies, 1)}
    for side, army in armies.items():
        army.foes = {numbers[foe] for foe in conflict.foes[side]}
        army.players = sorted(players[side])
    return armies


def _state(
    turn: Turn, conflict: Conflict, armies: dict[Side, Army], force: Force, who: int | Character
) -> State:
    """A company is as weary and hungry as the worst off in it. A town shelters its whole side."""
    if isinstance(who, Character):
        side, borne = turn.world.side(who.owner), turn.hardships.within(who.id, IN_PERSON)
    else:
        side, borne = turn.world.side(force.owner), turn.hardships.within(force.id, who)
    return State(
        weary=any(each.weary for each in borne),
        hungry=any(each.weak for each in borne),
        in_town=side in armies and armies[side].holds_town,
        walls=conflict.walls.get(side, 0),
        raw=0 if isinstance(who, Character) else raw_in(turn, force, who),
    )


def _setting(turn: Turn, place: Place, *, town: bool) -> Setting:
    province = turn.survey.at(place)
    assert province is not None
    terrain = turn.rules.terrain_names[province.terrain]
    return Setting(terrain, province.road, province.river, province.coast, town, place=place)


def _name_sides(turn: Turn, battle: Battle, conflict: Conflict) -> None:
    """After those of its players whom the others saw: a faction's name would tell more."""
    seen = conflict.known | {fighter.owner for fighter in battle.fighters if fighter.shown}
    players = turn.world.players
    for side in battle.sides:
        names = sorted(players[p].name for p in side.players if p in seen and p in players)
        names = names if len(names) <= 3 else [names[0], "allies"]
        side.name = _neutrals(conflict) if NOBODY in side.players else " & ".join(names)


def _neutrals(conflict: Conflict) -> str:
    """A lair that fights alone goes by its own name."""
    first, *others = (force for force in conflict.forces if force.owner == NOBODY)
    if not all(force.lair for force in (first, *others)):
        return "the neutrals"
    return "the monsters" if others else first.name


def _announce(turn: Turn, battle: Battle, conflict: Conflict) -> None:
    # Whoever went unseen also went unhurt, so the outline is the same for every reader.
    province = turn.survey.at(battle.place)
    outline, results = Outline.of(battle, province.towns if province else ()), {}
    turn.record(BattleFought(outline))
    for side in battle.sides:
        for player in side.players:
            results[player] = RESULTS[side.result].lower()
            turn.tell(player, _report(battle, outline, side.result, player))
    for attack in conflict.attacks:
        message = f"{attack.force.label} attacked at {at(battle.place)}: {results[attack.player]}."
        attack.outcome.end("done", None, message)


def _report(battle: Battle, outline: Outline, result: BattleResult, player: int) -> BattleReported:
    own = [fighter for fighter in battle.fighters if fighter.owner == player]
    characters = [(Named(int(each.id), each.name), each) for each in own if not each.is_company]
    return BattleReported(
        outline,
        result,
        *soldier_losses(own),
        [who for who, each in characters if each.killed],
        [(who, hurt) for who, each in characters if not each.killed for hurt in each.injuries],
        [each for each in battle.sequels if each.kind != "captured" and each.owner == player],
    )
