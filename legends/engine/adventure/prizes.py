"""Items that the rules call prizes go to whoever beats the force that carries them."""

from collections import Counter
from collections.abc import Collection

from legends.battle.log.record import Battle
from legends.engine.facts.adventure import PrizeSeized
from legends.engine.facts.fact import Named
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.stacks import Stacks, add, add_all, take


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
            foes = [foe for foe in side.foes if battle.sides[foe - 1].result != "beaten"]
            if victor := strongest(turn, battle, foes):
                fell_back = {each.force for each in battle.sequels if each.side == side.number}
                for force in turn.world.forces.values():
                    was_there = force.place == battle.place or force.id in fell_back
                    if (
                        was_there
                        and force.owner in side.players
                        and _fought(force, battle, fell_back)
                    ):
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
