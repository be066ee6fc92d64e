"""The rule set's tables for guards and for forced marches."""

from legends.world.rules.values import Percent, Positive, RuleTable, Whole


class Guards(RuleTable, frozen=True):
    soldiers: Positive  # the fewest who hold a province
    odds: Positive  # so many soldiers for each of the holders' go past
    smuggled: Whole = 0  # the most weight of goods, but for food, that stealth hides; 0 for any


class ForcedMarch(RuleTable, frozen=True):
    rations: Whole  # the turns of food that it costs, beside the usual one
    spoilage: Percent  # of each kind of goods
    stragglers: Percent  # of those who marched so last turn too, or of all if food is short
    lame_turns: Whole  # for a character, if food is short
