"""The `[battle.arms]` and `[battle.walls]` tables, which only a campaign has."""

from typing import Annotated

from msgspec import Meta

from legends.world.rules.campaign import Price
from legends.world.rules.values import Bonus, Edge, Percent, Positive, RuleTable, Whole

Few = Annotated[int, Meta(ge=1, le=20)]


class Arms(RuleTable, frozen=True):
    levels_a_blow: Positive  # a character strikes once for each so many levels
    castings: Positive  # the harmful spells that one caster has in it, in one battle
    mob_heads: Positive  # a company gains on a character for each so many heads
    mob_most: Whole
    scouting: Percent  # of its foes' heads: what a beaten attacker must lose to have seen them all
    hunger: Edge
    blows: dict[str, Few]  # by mount: what it and its rider strike in a round
    saddle: dict[str, str]  # by mount: the best armour that counts for a soldier who rides it
    counters: dict[str, dict[str, Bonus]]  # the striker's kit, the target's, and the modifier
    augments: dict[str, Price]


class Walls(RuleTable, frozen=True):
    most: Few  # courses
    cost: Price  # of one course
    edge: Edge  # for each course
    protection: Percent  # for each course, to a defender who stays within
    besiegers: Positive  # the fewest soldiers that can lay a siege
