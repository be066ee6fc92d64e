"""The rulebook's chapter on towns, prices and victory."""

from legends.common.prose import goods, several
from legends.pdf.kit.sheet import Sheet
from legends.pdf.rulebook.writing import figures, prose
from legends.world.rules.campaign import CampaignRules
from legends.world.rules.rule_set import Rules


def towns(sheet: Sheet, rules: Rules) -> None:
    campaign = rules.campaign
    costs, training = campaign.costs, campaign.training
    sheet.heading("Towns and victory", "house")
    growth = (
        f"Each turn, each race in your towns grows by {campaign.growth}%, rounded down, until the "
        f"town holds {campaign.town_limit:,} people."
    )
    prose(sheet, _victory(campaign), growth if campaign.growth else "Towns do not grow.")
    if campaign.yields:
        people = several(campaign.yield_heads, "person", "people")
        prose(sheet, f"Each turn your towns yield this for every {people}, rounded down.")
        items = list(dict.fromkeys(item for each in campaign.yields.values() for item in each))
        rows = [(name, *(each.get(i, 0) for i in items)) for name, each in campaign.yields.items()]
        figures(sheet, ("Terrain", *(item.capitalize() for item in items)), rows)
    else:
        prose(sheet, "Towns yield nothing in this game.")
    prose(
        sheet,
        "A force pays for T1 from its own possessions. BUILD, BUY and HIRE are paid for by the "
        "town named, and TRAIN, LEARN and HEAL by a town of yours in the character's province. "
        "What the tables of items list under Cost is what BUILD uses or BUY pays; ships need a "
        "coast.",
    )
    lesson = (
        f"A skill rises by {training.step}, up to {training.most}. A character gains a level for "
        f"every {training.points_a_level} skill points. The skills: {', '.join(rules.skills)}."
    )
    prices = [
        ("T1", goods(costs.soldier), "For each soldier, beside one of the population and the kit."),
        ("HIRE", goods(costs.character), "One of the town's people becomes a character."),
        ("TRAIN", goods(costs.training), lesson),
        ("LEARN", goods(costs.spell), "A spell, for each level that it needs."),
        ("LEARN", goods(costs.special), "A special move."),
        ("HEAL", goods(costs.crippled), "For each crippled part."),
        ("HEAL", goods(costs.maimed), "For each maimed part."),
    ]
    figures(sheet, ("Order", "Price", "For"), prices)


def _victory(campaign: CampaignRules) -> str:
    words = []
    if campaign.peace_turns:
        words.append(f"There is peace up to and including turn {campaign.peace_turns}.")
    if campaign.victory_share:
        words.append(f"A side that holds {campaign.victory_share}% of all towns wins.")
    if campaign.last_turn:
        words.append(f"After turn {campaign.last_turn} the highest score wins.")
    if campaign.can_be_won:
        score = campaign.score
        words.append(
            f"A side scores {score.town:,} for each town and 1 for every "
            f"{several(score.heads_a_point, 'head')}; equal scores share a win."
        )
    else:
        words.append("This game has no set end: the GM says when it is over.")
    return " ".join(words)
