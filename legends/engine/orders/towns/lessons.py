"""Keeps a player from paying for a lesson that is of no use, in a game with the rule of arms."""

from legends.engine.orders.context import Context
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.character import Character


def check_special(context: Context, character: Character, name: str) -> None:
    """Refuses a move that the character could never make, and says what else one needs."""
    rules, battle = context.rules, context.rules.battle
    if battle.arms is None:
        return
    move, natural = battle.specials[name], battle.race(character.race).weapon
    if move.weapon not in rules.items and move.weapon != natural:
        message = f"{name} needs {move.weapon}, which no {character.race} has. Learn another move."
        raise Refusal(Reason.NOT_OFFERED, message)
    if move.weapon != (character.weapon or natural):
        cure = move.weapon if move.weapon in rules.items else "no weapon"
        context.warn(f"To use it: EQUIP {character.id} {cure}")
    if move.augment not in (None, character.augment):
        sold = move.augment in battle.arms.augments
        cure = f": AUGMENT {character.id} {move.augment}" if sold else ", which must be found."
        context.warn(f"It needs a {move.augment} weapon{cure}")


def check_skill(context: Context, character: Character, skill: str) -> None:
    rules, battle = context.rules, context.rules.battle
    if battle.arms is None or skill != "teleport" or battle.race(character.race).teleport:
        return
    if not any(rules.spells[name].effect == "teleport" for name in character.spells):
        context.warn(f"The skill is idle until {character.label} has learned a teleport spell.")
