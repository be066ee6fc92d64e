"""What a battle wins: experience, prizes, and a lair's hoard, renown and word of the next."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from legends.battle.dice import Dice
from legends.battle.log.record import Battle, BattleSide
from legends.common.prose import several
from legends.engine.adventure.lairs import find_site, make_lair
from legends.engine.adventure.rumours import hear, lairs_in
from legends.engine.economy.ledger import census
from legends.engine.economy.scoring import award
from legends.engine.economy.unearned import pass_on
from legends.engine.facts.adventure import (
    AugmentFound,
    ExperienceGained,
    HoardWon,
    LairCleared,
    PrizeSeized,
)
from legends.engine.facts.fact import Named
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.places import Place
from legends.world.rules.adventure import Experience
from legends.world.stacks import Stacks, add, add_all, take
from legends.world.world import NOBODY, World


def clear_lairs(turn: Turn) -> None:
    battles = {battle.place: battle for battle in turn.events.battles}
    for before in lairs_in(turn.start) if battles else ():
        battle, lair = battles.get(before.place), turn.world.forces.get(before.id)
        monsters = battle.side_of(NOBODY) if battle else None
        if not (battle and lair and monsters):
            continue
        _note_thinning(turn, lair, battle, monsters)
        if monsters.result != "beaten":
            continue
        # Monsters do not fall back: they are destroyed, or hold their ground.
        lair.place = before.place
        battle.sequels = [each for each in battle.sequels if each.force != lair.id]
        if victors := battle.victors_over(monsters):
            side = max(victors, key=lambda side: side.held).number
            _clear(turn, lair, battle, side, _heads_against(battle, monsters))


def _heads_against(battle: Battle, monsters: BattleSide) -> int:
    return sum(each.heads for each in battle.fighters if each.side in monsters.foes)


def _note_thinning(turn: Turn, lair: Force, battle: Battle, monsters: BattleSide) -> None:
    heads = _heads_against(battle, monsters)
    slain = any(each.killed for each in battle.fighters if each.force == lair.id)
    if lair.lair and slain and turn.rules.adventure and heads > turn.rules.adventure.band:
        lair.lair = replace(lair.lair, thinned=True)


def remove(turn: Turn, force: Force) -> None:
    """Takes a force out of the world, and counts all that it held as lost."""
    alone = World("", 0, turn.world.map, forces={force.id: force})
    add_all(turn.events.ledger.lost, census(alone))
    del turn.world.forces[force.id]
    for number in force.characters:
        turn.homes.pop(number, None)


def _clear(turn: Turn, lair: Force, battle: Battle, side: int, in_all: int) -> None:
    assert lair.lair is not None
    adventure = turn.rules.adventure
    fighters = [each for each in battle.fighters if each.side == side]
    if (victor := strongest(turn, battle, [side])) is None:
        return
    hoard, lair.items = lair.items, {}
    add_all(victor.items, hoard)
    pass_on(turn, lair, victor, hoard)
    remove(turn, lair)
    turn.record(LairCleared(Named.of(lair), turn.who(victor.owner)))
    turn.tell(victor.owner, HoardWon(Named.of(victor), Named.of(lair), battle.place, hoard))
    if lair.lair.augment:
        _augment(turn, victor, lair, lair.lair.augment)
    renown, why = lair.lair.renown, f"clearing {lair.name}"
    heads = sum(fighter.heads for fighter in fighters)
    if adventure and heads <= adventure.band < in_all:
        why += f" with {in_all:,} heads of all sides, too many for a band"
    elif adventure and heads <= adventure.band and lair.lair.thinned:
        why += ", which more than a band had thinned"
    elif adventure and heads <= adventure.band:
        why += f" with {several(heads, 'head')} ({renown:,} × {adventure.band_factor:,})"
        renown *= adventure.band_factor
    if renown:
        award(turn, victor.owner, renown, why)
    _reveal_next_lair(turn, lair.lair.leads_to, battle.place, victor.owner)


def _augment(turn: Turn, victor: Force, lair: Force, augment: str) -> None:
    """It goes to the armed character of highest level who has none."""
    own = [c for c in victor.characters.values() if c.owner == victor.owner]
    able = [character for character in own if not (character.dead or character.augment)]
    bearer = max(able, key=lambda c: (bool(c.weapon), c.level, -c.id), default=None)
    if bearer:
        bearer.augment = augment
    named = Named.of(bearer) if bearer else None
    turn.tell(victor.owner, AugmentFound(augment, Named.of(lair), named))


def _reveal_next_lair(turn: Turn, name: str | None, near: Place, finder: int) -> None:
    world, adventure = turn.world, turn.rules.adventure
    kind = adventure.lairs.get(name or "") if adventure else None
    if kind is None:
        return
    # Only what no one plays bars a site: or where a lair did not appear would betray a force.
    taken = {near, *(force.place for force in world.forces.values() if force.owner == NOBODY)}
    dice = Dice(f"{world.seed} {world.turn} lair {near}")
    if place := find_site(kind, near, turn.survey, taken, dice):
        lair = make_lair(kind, place, turn.rules, turn.new_id)
        arrive(turn, lair)
        hear(turn, world.members()[world.side(finder)], lair)


def arrive(turn: Turn, force: Force) -> None:
    """Puts a force into the world, and counts all that it holds as made."""
    alone = World("", 0, turn.world.map, forces={force.id: force})
    add_all(turn.events.ledger.made, census(alone))
    turn.world.forces[force.id] = force
    turn.homes.update(dict.fromkeys(force.characters, force))


def strongest(turn: Turn, battle: Battle, sides: Collection[int]) -> Force | None:
    """Of those sides' forces, the one with most hit points left."""
    strengths: Counter[int] = Counter()
    for fighter in battle.fighters:
        if fighter.side in sides and fighter.force in turn.world.forces:
            strengths[fighter.force] += fighter.left
    return turn.world.forces[strengths.most_common(1)[0][0]] if strengths else None


def seize_prizes(turn: Turn) -> None:
    prizes = [name for name, item in turn.rules.items.items() if item.prize]
    for battle in turn.events.battles if prizes else ():
        for side in (each for each in battle.sides if each.result == "beaten"):
            foes = [foe.number for foe in battle.victors_over(side)]
            if victor := strongest(turn, battle, foes):
                fell_back = {each.force for each in battle.sequels if each.side == side.number}
                for force in turn.world.forces.values():
                    was_there = force.place == battle.place or force.id in fell_back
                    was_beaten = was_there and force.owner in side.players
                    if was_beaten and _fought(force, battle, fell_back):
                        _seize(turn, victor, force, prizes)


def _fought(force: Force, battle: Battle, fell_back: set[int]) -> bool:
    """Not a force that has since fallen back into the province from another battle."""
    return (
        force.id in fell_back
        or not force.heads
        or any(fighter.force == force.id for fighter in battle.fighters)
    )


def _seize(turn: Turn, victor: Force, loser: Force, prizes: list[str]) -> None:
    seized: Stacks = {}
    for holding in (loser.items, *(each.items for each in loser.characters.values())):
        for prize in prizes:
            add(seized, prize, take(holding, prize, None))
    if seized:
        add_all(victor.items, seized)
        turn.tell(victor.owner, PrizeSeized(Named.of(victor), seized, False))
        turn.tell(loser.owner, PrizeSeized(Named.of(loser), seized, True))


def gain_experience(turn: Turn) -> None:
    """Characters learn from battle, and the fewer who share a fight, the more each learns."""
    if adventure := turn.rules.adventure:
        for battle in turn.events.battles:
            for side in battle.sides:
                _learn(turn, battle, side, adventure.experience)


def _learn(turn: Turn, battle: Battle, side: BattleSide, rules: Experience) -> None:
    own = [each for each in battle.fighters if each.side == side.number and each.fate != "waited"]
    slain = sum(each.killed * each.hit_points for each in battle.fighters if each.side in side.foes)
    heads = sum(each.heads for each in own)
    gained = min(rules.most, slain // max(1, heads))
    for fighter in own if gained else ():
        if fighter.is_company or fighter.killed or fighter.owner == NOBODY:
            continue
        character = turn.homes[int(fighter.id)].characters[int(fighter.id)]
        if character.dead:  # caught as it fled
            continue
        before, step = character.experience, rules.points_a_level
        total = character.experience = before + gained
        rise = max(0, min(total // step - before // step, rules.last_level - character.level))
        character.level += rise
        level = character.level if rise else None
        fact = ExperienceGained(Named.of(character), slain, heads, gained, total, level)
        turn.tell(character.owner, fact)
