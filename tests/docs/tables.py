"""The rulebook's tables, as the code and the standard rule set give them."""

from legends.common.prose import goods, plain, tenths
from legends.engine.orders import ORDERS
from tests.engine.play import RULES


def table(header, rows):
    lines = [header.split("|"), ["---"] * (header.count("|") + 1), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def figure(value):
    return f"{value:,}" if value else ""


def tables():
    campaign = RULES.campaign
    prices = {item: f"build: {goods(price)}" for item, price in campaign.recipes.items()}
    prices |= {item: f"buy: {goods(price)}" for item, price in campaign.prices.items()}
    return {
        "orders": table(
            "Order|Form|Does",
            [
                [", ".join(o.spellings()), "`" + o.usage.replace("|", "\\|") + "`", o.summary]
                for o in ORDERS
            ],
        ),
        "terrain": table(
            "Terrain|Letter|Cost",
            [[name, f"`{each.letter}`", tenths(each.cost)] for name, each in RULES.terrain.items()],
        ),
        "races": table(
            "Race|Number|Weight|Carry|Speed",
            [
                [name + " (flies)" * r.flies, r.number, r.weight, r.carry, plain(r.speed)]
                for name, r in RULES.races.items()
            ],
        ),
        "items": table(
            "Item|Number|Kind|Weight|Carry or cargo|Berths|Speed|Price",
            [
                [
                    name,
                    i.number,
                    "flying " * i.flies + i.kind,
                    f"{i.weight:,}",
                    figure(i.carry or i.cargo),
                    figure(i.berths),
                    figure(i.speed),
                    prices.get(name, ""),
                ]
                for name, i in RULES.items.items()
            ],
        ),
        "spells": table(
            "Spell|Number|Effect|Memory slots|Level|Magic|Range",
            [
                [name, s.number, s.effect, s.slots, s.level, s.magic, figure(s.range)]
                for name, s in RULES.spells.items()
            ],
        ),
        "costs": table(
            "For|Cost",
            [
                [what, goods(getattr(campaign.costs, key))]
                for key, what in {
                    "soldier": "Training one soldier",
                    "character": "Hiring a character",
                    "training": "A turn's training",
                    "spell": "Learning a spell, for each level that it needs",
                    "special": "Learning a special move",
                    "crippled": "Healing a crippled part",
                    "maimed": "Healing a maimed part",
                }.items()
            ],
        ),
    }
