"""TRAIN: a character spends the turn bettering a skill."""

from dataclasses import dataclass
from typing import Self

from legends.engine.desk import Desk
from legends.engine.orders.order import CharacterOrder
from legends.engine.orders.payment import pay, town_beside
from legends.language.words import Refusal, Words
from legends.world.rules import spelling


@dataclass(slots=True)
class Train(CharacterOrder):
    word = "TRAIN"
    usage = "TRAIN character skill"
    example = "TRAIN 5 magic"
    summary = "Raises a skill at one of your towns, for all of the character's actions."

    character: int
    skill: str

    @classmethod
    def read(cls, words: Words) -> Self:
        character, word, skills = words.character(), words.word("the skill"), words.rules.skills
        known = spelling(word) in skills
        return cls(character, spelling(word) if known else words.unknown(word, "skill", skills))

    def run(self, desk: Desk) -> None:
        training, actions = desk.rules.campaign.training, desk.rules.magic.actions
        character = desk.actor(self.character, actions)
        town, old = town_beside(desk, character), character.skills.get(self.skill, 0)
        if old >= training.most:
            message = (
                f"{character.label} has {self.skill} {old}, and training ends at {training.most}."
            )
            raise Refusal("mastered", f"{message} Train another skill.")
        paid = pay(desk, town, desk.rules.campaign.costs.training, "training")
        desk.spend(character, actions)
        before = sum(character.skills.values())
        new = character.skills[self.skill] = min(training.most, old + training.step)
        after, each = before + new - old, training.points_a_level
        gained = after // each - before // each
        character.level += gained
        level = f", and with {after} skill points rose to level {character.level}" if gained else ""
        desk.done(f"{character.label} trained {self.skill} from {old} to {new}{level}. {paid}")
