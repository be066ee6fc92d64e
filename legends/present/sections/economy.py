"""A player's food, pay and unrest, and the prices that they know."""

from collections import Counter
from collections.abc import Iterator

from legends.common.nouns import noun
from legends.common.prose import counted, several
from legends.engine.economy.best_prices import BestPrices, best_prices
from legends.engine.economy.camps import Camp, camps, eaters_in, pay_needed, soldiers_in
from legends.engine.economy.markets import KnownMarket, known_markets
from legends.engine.economy.unrest import garrison_needed, levy, levy_percent
from legends.engine.facts.economy import CampFed
from legends.present import crowds
from legends.present.blocks import (
    Band,
    Block,
    CardRow,
    Cell,
    Column,
    Paragraph,
    Row,
    Section,
    Table,
    alarm,
    quiet,
    strong,
)
from legends.present.briefing import Briefing
from legends.present.forces import ForceSummary
from legends.world.character import label
from legends.world.places import at
from legends.world.rules.campaign import LOT

CAMP_COLUMNS = [
    Column("At", 8),
    Column("Who eats", 46),
    *(Column(title, 10, "right") for title in ("Eaten", "– Forage", "– Yield", "= Need", "Food")),
    Column("Turns left", 12, "right"),
]
_WARES_A_TABLE = 6


def supply_section(briefing: Briefing) -> Iterator[Section]:
    rules = briefing.result.rules
    found = camps(briefing.world, rules, briefing.scene.survey)
    uncarded = briefing.uncarded
    rows = [
        camp_row(camp, uncarded)
        for camp in sorted(found, key=lambda camp: camp.place)
        if any(eats and force not in uncarded for force, eats in camp.eats.items())
    ]
    blocks: list[Block] = [Table(CAMP_COLUMNS, rows)] if rows else []
    pay = [pay_needed(summary.force, rules) for summary in briefing.carded]
    pay.append(sum(pay_needed(briefing.world.forces[force], rules) for force in uncarded))
    if pay := [crowns for crowns in pay if crowns]:
        terms = f"{' + '.join(f'{n:,}' for n in pay)} = " * (len(pay) > 1)
        blocks.append(
            Paragraph(f"Next turn's pay is {terms}{several(sum(pay), 'crown')}.", "minor")
        )
    passed = {briefing.world.forces[force].place for force in uncarded}
    passed -= {summary.force.place for summary in briefing.carded}
    notices = [
        notice
        for notice in briefing.result.notices
        if notice.kind == "supply" and getattr(notice.fact, "place", None) not in passed
    ]
    told = [notice.message for notice in notices]
    if (fed := [each.fact for each in notices if isinstance(each.fact, CampFed)])[1:]:
        told = [_meals(fed), *(n.message for n in notices if not isinstance(n.fact, CampFed))]
    if rules.campaign.supply and passed:
        told.append(f"Provinces with only summed forces are left out. {crowds.WHOLE}")
    if told:
        blocks.append(Paragraph(quiet(" ".join(told)), "minor"))
    if blocks:
        yield Section(
            "supply", "Supply", blocks, "food a turn if your forces stay put; need is never below 0"
        )


def _meals(fed: list[CampFed]) -> str:
    """One sum for all the camps, which still accounts for each store's food."""
    drawn: Counter[str] = Counter()
    for camp in fed:
        for store, food in camp.drawn:
            drawn[str(store)] += food
    parts = [f"{sum(camp.foraged for camp in fed):,} foraged"]
    parts += [f"{food:,} from {store}" for store, food in drawn.items()]
    needed = sum(camp.needed for camp in fed)
    return f"This turn your {len(fed):,} camps needed {needed:,} food, and ate {' + '.join(parts)}."


def camp_row(camp: Camp, uncarded: set[int]) -> Row:
    terms = {f.label: camp.eats[f.id] for f in camp.forces if f.id not in uncarded}
    terms["the summed forces"] = sum(camp.eats.values()) - sum(terms.values())
    eaters = " + ".join(f"{who} {eats:,}" for who, eats in terms.items() if eats)
    figures = (sum(camp.eats.values()), camp.forage, camp.grown, camp.need)
    stock = f"{camp.stock:,}" + (f" – {camp.owed:,} owed" if camp.owed else "")
    turns: Cell = quiet("no end")
    if camp.turns is not None:
        turns = (alarm if camp.turns <= 1 else strong)(f"{camp.turns:,}")
    return at(camp.place), eaters, *(f"{figure:,}" for figure in figures), stock, turns


def supply_rows(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    """For a force's card."""
    force, rules = summary.force, briefing.result.rules
    if rows := eaters_in(force, rules):
        eats = sum(count * each for _, count, each in rows)
        terms = " + ".join(
            f"{counted(count, 'person' if who == 'people' else who)} × {each:,}"
            for who, count, each in rows
        )
        yield "Eats", f"{eats:,}", quiet(f"= {terms}")
    if (pay := pay_needed(force, rules)) and (supply := rules.campaign.supply):
        terms = f"{several(soldiers_in(force), 'soldier')} ÷ {supply.soldiers_a_crown:,}"
        yield "Pay", f"{pay:,}", quiet(f"= {terms}, rounded up")
    if force.hunger:
        worse = "if it goes short again" if force.spared else "until then"
        yield alarm("Hungry"), f"{force.hunger:,}", f"food to make up; it fights worse {worse}"
    if force.arrears:
        yield alarm("Unpaid"), f"{force.arrears:,}", f"{noun(force.arrears, 'crowns')} to make up"
    if (most := levy(force, rules)) is not None:
        share = f"{levy_percent(force, rules)}% of {force.people:,}"
        yield "Levy", f"{most:,}", quiet(f"people may enlist or leave next turn: {share}")
    if force.restless and (towns := rules.campaign.towns):
        words = (
            f"soldiers ({towns.garrison}% of its people) must stay in its province for "
            f"{several(force.restless, 'more turn')}"
        )
        yield alarm("Restless"), f"{garrison_needed(force, rules):,}", words


def markets_section(briefing: Briefing) -> Iterator[Section]:
    rules = briefing.result.rules
    every = known_markets(briefing.world, rules)
    known = [market for market in every if market.town not in briefing.uncarded]
    if not (known and rules.campaign.markets):
        return
    wares = list(rules.campaign.markets.wares)
    best = best_prices(every) if rules.campaign.routes else {}
    blocks: list[Block] = []
    for first in range(0, len(wares), _WARES_A_TABLE):
        some = wares[first : first + _WARES_A_TABLE]
        columns = [Column("At", 7), Column("Town", 24), Column("Seen", 9)]
        columns += [Column(item.capitalize(), 12, "right") for item in some]
        rows: list[Row | Band] = [_market(market, some, best) for market in known if market.deals]
        if any(gains := [_gain(best.get(item)) for item in some]):
            rows.append(("", "Best gain", "", *gains))
        if closed := [_market(market, some, {}) for market in known if not market.deals]:
            rows += [Band("Closed to you"), *closed]
        blocks.append(Table(columns, rows))
    if len(known) < len(every):
        blocks.append(Paragraph(quiet(f"Your summed towns are left out. {crowds.WHOLE}"), "minor"))
    aside = f"crowns for {LOT}: you pay / you get (and the usual price, if trade has moved it)"
    aside += "; * the best known" * bool(best)
    yield Section("markets", "Markets", blocks, aside)


def _gain(best: BestPrices | None) -> Cell:
    if best is None or best.bid <= best.ask:
        return ""
    return f"{best.bid:,} – {best.ask:,} = {best.bid - best.ask:,}"


def _market(market: KnownMarket, wares: list[str], best: dict[str, BestPrices]) -> Row:
    def prices(item: str) -> Cell:
        if not (quote := market.quotes.get(item)):
            return ""
        buy = "*" * (item in best and quote.ask == best[item].ask)
        sale = "*" * (item in best and quote.bid == best[item].bid)
        words = f"{quote.ask:,}{buy} / {quote.bid:,}{sale}"
        words += f" ({quote.usual:,})" * (quote.ask != quote.usual)
        return strong(words) if buy or sale else words

    town = label(market.name, market.town)
    seen = "now" if market.seen is None else f"turn {market.seen}"
    return at(market.place), town, seen, *map(prices, wares)
