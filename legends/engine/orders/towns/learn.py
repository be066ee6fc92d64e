"""LEARN: a character spends the turn learning a spell or a special move."""

from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, OWN_TOWN
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import afford, pay, times, town_beside
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.parameters import Parameter
from legends.language.reasons import Reason
from legends.language.words import Refusal, Words
from legends.world.character import Character
from legends.world.rules.rule_set import MAGIC, spelling


class _Lore(Parameter):
    kind = "lore"

    def take(self, words: Words) -> str:
        choices = self.choices(words.rules)
        word = words.phrase("the spell or move", choices)
        lore = spelling(word) if spelling(word) in choices else words.rules.find("spell", word)
        return lore or words.unknown(word, "spell or special move", choices)


class Learn(Order):
    word = "LEARN"
    parameters = (
        CharacterId(),
        _Lore(
            "lore",
            "spell-or-special-move",
            among=lambda rules: [*rules.spells, *rules.battle.specials],
        ),
    )
    example = "LEARN 5 teleport"
    summary = "Learns a spell or special move at one of your towns, for all of its actions."
    paid_by_town = True
    needs = (LIFE, OWN_TOWN)

    character: int
    lore: str

    def run(self, context: Context) -> None:
        costs, actions = context.rules.campaign.costs, context.rules.magic.actions
        character = context.actor(self.character, actions)
        town = town_beside(context, character)
        if self.lore in character.spells or self.lore in character.specials:
            raise Refusal(
                Reason.MASTERED, f"{character.label} knows {self.lore}. Learn something else."
            )
        learned = f"{character.label} {tense('learned', 'will learn')}"
        if spell := context.rules.spells.get(self.lore):
            paid = pay(context, town, times(costs.spell, max(1, spell.level)), "spell")
            character.spells[self.lore] = False
            context.done(f"{learned} {self.lore}; MEMORISE it to use it. {paid}")
            if character.level < spell.level or character.skills.get(MAGIC, 0) < spell.magic:
                context.warn(
                    f"To cast it, first TRAIN to level {spell.level} and magic {spell.magic}."
                )
        else:
            afford(town, town.items, costs.special, 1, "special move")  # no warning with a refusal
            _check_special(context, character, self.lore)
            paid = pay(context, town, costs.special, "special move")
            character.specials.append(self.lore)
            context.done(f"{learned} the special move {self.lore}. {paid}")
        context.spend(character, actions)


def _check_special(context: Context, character: Character, name: str) -> None:
    """With the rule of arms: refuses a move that can never be made, and says what one needs."""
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
