"""AUGMENT: a town's smiths work on a character's weapon."""

from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, OWN_TOWN
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import pay, town_beside
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.parameters import Parameter
from legends.language.reasons import Reason
from legends.language.words import Refusal, Words
from legends.world.rules.rule_set import Rules, spelling


class _Augment(Parameter):
    kind = "choice"

    def take(self, words: Words) -> str:
        word, made = words.word("the augment"), self.choices(words.rules)
        return spelling(word) if spelling(word) in made else words.unknown(word, "augment", made)


def _made(rules: Rules) -> list[str]:
    return list(rules.battle.arms.augments if rules.battle.arms else ())


class Augment(Order):
    word = "AUGMENT"
    parameters = (CharacterId(), _Augment("augment", "augment", among=_made))
    example = "AUGMENT 5 blessed"
    summary = "Puts an augment on whatever a character wields, at one of your towns."
    rule = "battle.arms.augments"
    paid_by_town = True
    needs = (LIFE, OWN_TOWN)

    character: int
    augment: str

    def run(self, context: Context) -> None:
        character, arms = context.actor(self.character, 0), context.rules.battle.arms
        assert arms
        town, old = town_beside(context, character), character.augment
        if old == self.augment:
            message = f"The weapon of {character.label} is {old} already. Drop this line."
            raise Refusal(Reason.MASTERED, message)
        paid = pay(context, town, arms.augments[self.augment], "augment")
        character.augment = self.augment
        wields = tense("wields is", "wields will be")
        context.done(f"Whatever {character.label} {wields} {self.augment}. {paid}")
        if old:
            ceased = tense("has ceased", "will cease")
            context.warn(f"A weapon bears one augment, so it {ceased} to be {old}.")
