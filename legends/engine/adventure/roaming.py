"""Monsters that roam. They move as the turn ends, so whoever they will attack has seen them."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from legends.battle.dice import Dice
from legends.engine.adventure.lairs import is_wild
from legends.engine.adventure.rumours import lairs_in
from legends.engine.events import Outcome
from legends.engine.facts.adventure import MonstersNear
from legends.engine.facts.fact import Named
from legends.engine.sight import is_hidden
from legends.engine.state import DeclaredAttack, Turn
from legends.world.force import Force
from legends.world.places import Place, distance
from legends.world.world import NOBODY


def attack_by_monsters(turn: Turn) -> None:
    """Before the battles: monsters attack the legions that ended the march beside them."""
    if turn.world.turn > turn.rules.campaign.peace_turns:
        for monsters, prey in _meetings(turn, _roamers(turn)):
            turn.attacks.append(DeclaredAttack(NOBODY, monsters, prey.id, Outcome(0, "")))


def roam(turn: Turn) -> None:
    """A step each, towards a legion if one is near."""
    world, roamers = turn.world, _roamers(turn)
    if not roamers:
        return
    prey = _prey(turn)
    taken = {force.place for force in world.forces.values() if force.owner == NOBODY}
    for force in roamers:
        assert force.lair is not None
        home = force.lair.home or force.place
        force.lair = replace(force.lair, home=home)
        steps = [
            place
            for place in world.map.around(force.place)
            if (place == force.place or place not in taken)
            and distance(place, home) <= force.lair.roam
            and is_wild(place, turn.survey)
        ]
        dice = Dice(f"{world.seed} {world.turn} roaming {force.id}")
        force.place = max(dice.shuffled(steps), key=prey.__contains__, default=force.place)
        taken.add(force.place)
    if world.turn >= turn.rules.campaign.peace_turns:
        _warn(turn, roamers)


def foresee_monsters(turn: Turn) -> None:
    """For a forecast: warns of the monsters in sight that a legion would end its march with."""
    world = turn.world
    if world.turn > turn.rules.campaign.peace_turns:
        fresh = {
            rumour.id
            for player in world.players.values()
            for rumour in player.rumours
            if rumour.roams and rumour.turn == turn.start.turn
        }
        _warn(turn, [force for force in world.forces.values() if force.id in fresh])


def _warn(turn: Turn, roamers: list[Force]) -> None:
    for monsters, force in _meetings(turn, roamers):
        turn.tell(force.owner, MonstersNear(Named.of(force), Named.of(monsters), force.place))


def _roamers(turn: Turn) -> list[Force]:
    return [force for force in lairs_in(turn.world) if force.lair and force.lair.roam]


def _meetings(turn: Turn, roamers: list[Force]) -> Iterator[tuple[Force, Force]]:
    prey = _prey(turn) if roamers else {}
    for monsters in roamers:
        if is_wild(monsters.place, turn.survey):
            yield from ((monsters, force) for force in prey.get(monsters.place, ()))


def _prey(turn: Turn) -> dict[Place, list[Force]]:
    found = defaultdict(list)
    for force in turn.world.forces.values():
        played = force.kind == "legion" and force.owner != NOBODY
        if played and force.heads and not is_hidden(force, turn.rules):
            found[force.place].append(force)
    return found
