"""TRAIN: a character spends the turn bettering a skill."""

from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, OWN_TOWN
from legends.engine.orders.order import Order
from legends.engine.orders.towns.payment import pay, town_beside
from legends.engine.wording import tense
from legends.language.ids import CharacterId
from legends.language.parameters import Parameter
from legends.language.reasons import Reason
from legends.language.words import Refusal, Words
from legends.world.character import Character
from legends.world.rules.rule_set import spelling


class _Skill(Parameter):
    kind = "skill"

    def take(self, words: Words) -> str:
        word, skills = words.word("the skill"), self.choices(words.rules)
        return spelling(word) if spelling(word) in skills else words.unknown(word, "skill", skills)


class Train(Order):
    word = "TRAIN"
    parameters = (CharacterId(), _Skill("skill", "skill", among=lambda rules: rules.skills))
    example = "TRAIN 5 magic"
    summary = "Raises a skill at one of your towns, for all of the character's actions."
    paid_by_town = True
    needs = (LIFE, OWN_TOWN)

    character: int
    skill: str

    def run(self, context: Context) -> None:
        training, actions = context.rules.campaign.training, context.rules.magic.actions
        character = context.actor(self.character, actions)
        town, old = town_beside(context, character), character.skills.get(self.skill, 0)
        if old >= training.most:
            message = (
                f"{character.label} has {self.skill} {old}, and training ends at {training.most}."
            )
            raise Refusal(Reason.MASTERED, f"{message} Train another skill.")
        paid = pay(context, town, context.rules.campaign.costs.training, "training")
        _check_skill(context, character, self.skill)
        context.spend(character, actions)
        before = sum(character.skills.values())
        new = character.skills[self.skill] = min(training.most, old + training.step)
        after, each = before + new - old, training.points_a_level
        gained = after // each - before // each
        character.level += gained
        trained, rose = tense("trained", "will train"), tense("rose", "will rise")
        level = f", and with {after} skill points {rose} to level {character.level}" * bool(gained)
        context.done(f"{character.label} {trained} {self.skill} from {old} to {new}{level}. {paid}")


def _check_skill(context: Context, character: Character, skill: str) -> None:
    rules, battle = context.rules, context.rules.battle
    if battle.arms is None or skill != "teleport" or battle.race(character.race).teleport:
        return
    if not any(rules.spells[name].effect == "teleport" for name in character.spells):
        context.warn(f"The skill is idle until {character.label} has learned a teleport spell.")
