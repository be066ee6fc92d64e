"""The rule set's tables for plunder, spying and scouting."""

from legends.world.rules.values import Percent, Positive, RuleTable, Whole


class Plunder(RuleTable, frozen=True):
    share: Percent  # of its possessions, people and ships, that a beaten force loses
    few: Whole  # with no character and no more soldiers than this, it is captured
    odds: Positive  # if the victors have so many fighters for each of those


class Spying(RuleTable, frozen=True):
    range: Whole  # in provinces
    chance: Percent  # before the spy's skill is added, and that of the target's best spotter taken
    kit: Whole  # the margin of success that also tells arms and mounts
    cargo: Whole  # and possessions and tactics
    noticed: Positive  # the margin of failure at which the target is told
    killed: Positive  # and at which its fighters kill the spy
    blunder: Percent  # so many of the highest rolls are noticed, whatever the skill


class Scouting(RuleTable, frozen=True):
    heads: Whole  # with fewer and no character, a force maps only around where it stops
