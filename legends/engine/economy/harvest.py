"""What players' towns yield, and how they grow."""

from legends.common.prose import goods, listing
from legends.engine.events import Notice
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.places import at


def harvest(turn: Turn) -> None:
    campaign = turn.rules.campaign
    if not (campaign.yields or campaign.growth):
        return
    for town in turn.world.forces.values():
        if town.is_town and town.owner in turn.world.players and town.population:
            _harvest(turn, town)


def _harvest(turn: Turn, town: Force) -> None:
    campaign, people = turn.rules.campaign, sum(town.population.values())
    province = turn.survey.at(town.place)
    assert province is not None
    terrain = turn.rules.terrain_names[province.terrain]
    rates = dict(sorted(campaign.yields.get(terrain, {}).items()))
    crop = {item: n for item, rate in rates.items() if (n := rate * people // campaign.yield_heads)}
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
    deeds = []
    if crop:
        each = ", ".join(str(rates[item]) for item in crop)
        deeds.append(f"yields {goods(crop)} ({each} for each {campaign.yield_heads:,} people)")
    if born:
        limit = "" if room else f", up to the limit of {campaign.town_limit:,}"
        deeds.append(f"grows by {goods(born)} ({campaign.growth}%{limit})")
    message = f"{town.label} at {at(town.place)}, {people:,} people on {terrain}, {listing(deeds)}."
    turn.tell(town.owner, Notice("yield", message, force=town.id, items=crop, population=born))
