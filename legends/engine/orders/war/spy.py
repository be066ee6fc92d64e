"""SPY: sends a thief or ranger to look into a force. It is settled after the battles."""

from legends.common.prose import listing
from legends.engine.combat.spying import spying_skill
from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, Need
from legends.engine.orders.order import Order
from legends.engine.state import Mission
from legends.language.ids import CharacterId, FoeId
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal

_SKILL = Need(
    "the skill of a spotter", lambda it: it.character and spying_skill(it.character, it.rules)
)


class Spy(Order):
    word = "SPY"
    parameters = (CharacterId(), FoeId("target", "target-force", "the target"))
    example = "SPY 5 2002"
    summary = "Tries to learn what a force nearby holds, at a risk."
    rule = "spying"
    needs = (LIFE, _SKILL)

    character: int
    target: Ref

    def run(self, context: Context) -> None:
        rules, rule = context.rules, context.rules.spying
        assert rule is not None
        spy = context.actor(self.character, rules.magic.actions)
        if not (skill := spying_skill(spy, rules)):
            wanted = listing(rules.sight.spotters, "or")
            message = f"{spy.label} is no {wanted}. Name one who is, or TRAIN it first."
            raise Refusal(Reason.NOT_LEARNED, message, sure=True)
        if isinstance(self.target, str) or context.find_own(self.target):
            message = f"{self.target} is no force of a rival's. Name one that your report shows."
            raise Refusal(Reason.NO_TARGET, message, sure=True)
        context.spend(spy, rules.magic.actions)
        context.turn.missions.append(Mission(context.player, spy, self.target, context.outcome))
        context.outcome.uncertain = context.turn.is_forecast
        chance = rule.chance + skill
        risk = max(0, min(100, 101 - chance - rule.killed))
        context.done(
            f"{spy.label} will spy on force {self.target} after the battles. If that has no "
            f"spotter, the chance is {min(chance, 100 - rule.blunder)}% ({rule.chance} + skill "
            f"{skill}, at most {100 - rule.blunder}), and the risk of death {risk}%."
        )
