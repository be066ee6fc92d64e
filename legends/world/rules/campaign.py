"""The rule set's `[campaign]` table: yields, costs, supply, markets, towns and the game's end."""

from msgspec import field

from legends.world.rules.roads import ForcedMarch, Guards
from legends.world.rules.values import Edge, Percent, Positive, RuleTable, Whole

FOOD, CROWNS = "food", "crowns"
LOT = 100  # a market's prices are for so many


class Supply(RuleTable, frozen=True):
    ration: Whole  # a turn's food for a soldier, or for one of the population outside a town
    soldiers_a_crown: Whole  # so many draw one crown a turn; 0 for no pay
    desertion: Percent  # of those who go short for a second turn running
    pack_turns: Whole  # the most turns of food that a force takes by itself when it sets out
    fodder: dict[str, Whole] = field(default_factory=dict)  # a turn's food, by mount
    forage: dict[str, Whole] = field(default_factory=dict)  # by terrain, for each player in a turn


class Ware(RuleTable, frozen=True):
    price: Positive  # in the middle of the range
    depth: Positive  # the most that one player may buy, and may sell, at a town in a turn
    cheap: list[str] = field(default_factory=list)  # the terrains where it is at its cheapest


class Markets(RuleTable, frozen=True):
    people: Whole  # the fewest who hold a market
    spread: Percent  # how far a town's usual price may lie from the middle
    margin: Percent  # what a town keeps back when it buys
    move: Percent  # of the usual price, for each `depth` that is traded
    recovery: Percent  # of the usual price, in a turn
    wares: dict[str, Ware] = field(default_factory=dict)


class Towns(RuleTable, frozen=True):
    levy: Percent  # of its people, who may enlist or leave in a turn
    restless_levy: Percent
    restless_turns: Whole
    garrison: Percent  # of its people: the soldiers that a restless town needs
    founded_turns: Whole  # until a new town counts towards victory
    settlers: Positive
    refugees: Whole  # the people of a town that is founded by a player who has none
    founding: dict[str, Whole] = field(default_factory=dict)  # what else it costs


Price = dict[str, Whole]


class Costs(RuleTable, frozen=True):
    soldier: Price
    character: Price
    training: Price
    spell: Price  # for each level that the spell needs
    special: Price
    crippled: Price
    maimed: Price


class Training(RuleTable, frozen=True):
    step: Positive
    most: Positive
    points_a_level: Positive


class Score(RuleTable, frozen=True):
    town: Whole
    heads_a_point: Positive


class CampaignRules(RuleTable, frozen=True):
    peace_turns: Whole
    victory_share: Percent
    last_turn: Whole
    growth: Percent
    town_limit: Whole
    yield_heads: Positive
    score: Score
    training: Training
    costs: Costs
    yields: dict[str, Price]
    recipes: dict[str, Price]
    prices: dict[str, Price]
    shortcuts: bool = False  # RAISE, MERGE, T6 with `all`, and a NEW name for a Teleport
    split: bool = False  # SPLIT
    routes: bool = False  # ROUTE
    supply: Supply | None = None
    markets: Markets | None = None
    towns: Towns | None = None
    guards: Guards | None = None
    forced_march: ForcedMarch | None = None
    raw_recruits: Edge | None = None  # in the turn of their arming, away from their own towns

    @property
    def can_be_won(self) -> bool:
        return bool(self.victory_share or self.last_turn)
