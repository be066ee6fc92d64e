"""What players' towns yield, and how they grow."""

from legends.engine.facts.fact import Named
from legends.engine.facts.forces import TownYielded
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks


def crop_of(town: Force, terrain: str, rules: Rules) -> Stacks:
    """What a player's town yields in a turn."""
    campaign, people = rules.campaign, 0 if town.besieged else town.people
    rates = sorted(campaign.yields.get(terrain, {}).items())
    return {item: n for item, rate in rates if (n := rate * people // campaign.yield_heads)}


def harvest(turn: Turn) -> None:
    campaign = turn.rules.campaign
    if not (campaign.yields or campaign.growth):
        return
    for town in turn.world.forces.values():
        is_played = town.is_town and town.owner in turn.world.players
        if is_played and town.population and not town.besieged:
            _harvest(turn, town)


def _harvest(turn: Turn, town: Force) -> None:
    campaign, people = turn.rules.campaign, town.people
    province = turn.survey.at(town.place)
    assert province is not None
    terrain = turn.rules.terrain_names[province.terrain]
    rates, crop = campaign.yields.get(terrain, {}), crop_of(town, terrain, turn.rules)
    room = max(0, campaign.town_limit - people)
    born = {}
    for race, count in sorted(town.population.items()):
        if more := min(room, count * campaign.growth // 100):
            born[race] = more
            room -= more
    if not (crop or born):
        return
    turn.make(town.items, crop)
    turn.make(town.population, born)
    fact = TownYielded(
        Named.of(town), town.place, people, terrain,
        items=crop, rates=[rates[item] for item in crop], heads=campaign.yield_heads,
        population=born, growth=campaign.growth, limit=None if room else campaign.town_limit,
    )  # fmt: skip
    turn.tell(town.owner, fact)
