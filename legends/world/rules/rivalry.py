"""The rule set's tables for how sides stand to each other: victory, diplomacy and secrecy."""

from typing import Literal

from legends.world.rules.values import Positive, RuleTable, Whole


class Victory(RuleTable, frozen=True):
    """Wealth and renown score beside conquest, whose figures are `campaign.score`."""

    first_turn: Whole  # no one wins before it ends
    goal: Whole  # the score that wins then, for each player of the largest side; 0 for none
    goal_falls: Whole  # by this much in each later turn
    least_goal: Positive
    ceded_turns: Whole  # before a force ceded by another side counts
    crowns_a_point: Positive
    most_for_crowns: Whole
    profit_a_point: Positive
    slain_a_point: Positive
    # Or a friend could hand over a win, by leaving towns open or sending people to be slain.
    taken_turns: Whole = 0  # before a town taken from another player counts
    most_for_slain: Whole = 0  # the renown that victories give a player in one turn; 0 for any

    def falls_after(self, turn: int) -> bool:
        """Whether the goal of the next turn is lower than that of this one."""
        fallen = self.goal_falls * (turn - self.first_turn)
        return bool(self.goal_falls) and self.goal - fallen > self.least_goal


class Diplomacy(RuleTable, frozen=True):
    treaties: bool = False
    allies_news: bool = False


class Secrecy(RuleTable, frozen=True):
    scattered_ids: bool = False


NewsKind = Literal["treaties", "towns", "battles", "lairs"]  # the weightiest first


class NewsRules(RuleTable, frozen=True):
    public: list[NewsKind]
