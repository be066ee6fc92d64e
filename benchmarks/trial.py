"""Tries a scenario through the engine alone, with no store and no reports."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from legends.autoplay.memory import Memory
from legends.autoplay.styles import Style, dealt
from legends.autoplay.writing import write_orders
from legends.battle.log.deeds import Casting, Harm, Roll, Step
from legends.battle.log.record import Battle
from legends.engine.economy.camps import food_needed, soldiers_in
from legends.engine.events import Ledger, March
from legends.engine.facts.economy import FoodPacked
from legends.engine.facts.plunder import Plundered, PlunderTaken
from legends.engine.movement.weight import weigh
from legends.engine.record import Result, TurnRecord
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.language.scanner import read_order_file
from legends.language.sections import Line
from legends.world.crews import ships_of
from legends.world.force import Force, Mode
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import NOBODY, World

Mind = Style | Callable[[Result], str]  # what writes a player's order file
ARMY = 40  # soldiers
TRAIN = 3  # wagons


def play(
    world: World, rules: Rules, turns: int, minds: Mapping[int, Mind] | None = None
) -> Iterator[TurnRecord]:
    """Plays everyone, for so many turns or until there is a winner. Styles are dealt by default."""
    world, events = opening(world, rules)
    memories: dict[int, Memory] = defaultdict(Memory)
    for _ in range(turns):
        if world.winners:
            return
        orders = orders_after(TurnRecord(world, rules, events), minds, memories)
        world, events = resolve(world, orders, rules)
        yield TurnRecord(world, rules, events)


def orders_after(
    record: TurnRecord, minds: Mapping[int, Mind] | None, memories: dict[int, Memory]
) -> dict[int, list[Line]]:
    views, orders = Views(record), {}
    for player in record.world.players:
        mind, result = (minds or {}).get(player) or dealt(player), views.result(player)
        text = (
            write_orders(result, mind, memories[player])
            if isinstance(mind, Style)
            else mind(result)
        )
        orders[player] = read_order_file(text, "autoplay").sections[0].lines
    return orders


@dataclass
class GameTally:
    """What an autoplayed game has come to so far."""

    turns: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    creatures: set[str] = field(default_factory=set)  # the races of no one's that have fought
    lines: list[int] = field(default_factory=list)  # of all players, in each turn
    unbalanced: list[int] = field(default_factory=list)  # turns whose ledger does not add up
    robbed: Counter[int] = field(default_factory=Counter)  # cargoes lost, by player
    storms: Counter[int] = field(default_factory=Counter)  # of walls, by player
    storms_won: Counter[int] = field(default_factory=Counter)
    _packed_full: set[int] = field(default_factory=set)

    def add(self, record: TurnRecord) -> None:
        events, survey = record.events, Survey(record.world, record.rules)
        self.turns += 1
        if not _balances(events.ledger):
            self.unbalanced.append(record.world.turn)
        for battle in events.battles:
            self._add_battle(battle)
        outcomes = [each for lines in events.outcomes.values() for each in lines]
        notices = [each for told in events.notices.values() for each in told]
        self.lines.append(len(outcomes))
        self.counts["lines"] += len(outcomes)
        self.counts["refused"] += sum(each.status == "refused" for each in outcomes)
        self.counts.update(type(each.fact).__name__ for each in notices)
        packed = {n.fact.force.id for n in notices if isinstance(n.fact, FoodPacked)}
        self._packed_full -= packed
        for march in [each.march for each in outcomes] + [each.march for each in notices]:
            if march and march.steps and (force := record.world.forces.get(march.force)):
                self.counts[_travel(march, survey)] += 1
                self._add_load(force, march, record.rules, force.id in packed)
        self._add_reach(record)
        self._add_plunder(record)

    def _add_plunder(self, record: TurnRecord) -> None:
        items, markets = record.rules.items, record.rules.campaign.markets
        wares = markets.wares.keys() - {FOOD} if markets else set()
        for player, notices in record.events.notices.items():
            for fact in (notice.fact for notice in notices):
                if isinstance(fact, Plundered):
                    self.robbed[player] += bool(wares & fact.lost.keys())
                elif isinstance(fact, PlunderTaken):
                    self.counts["prizes"] += any(items[h.item].kind == "ship" for h in fact.hauls)

    def _add_load(self, force: Force, march: March, rules: Rules, packed: bool) -> None:
        load, capacity = march.load or 0, march.capacity or 0
        if force.items.get("wagon", 0) >= TRAIN and force.kind == "legion":
            # Its wagons are at work only if it could not bear the load without them.
            spare = capacity - force.items["wagon"] * rules.items["wagon"].carry
            self.counts["wagon trains"] += load > spare
        if force.kind == "fleet" and "merchantman" in ships_of(force, rules):
            is_laden = 2 * weigh(force, rules).cargo_load >= capacity
            self.counts["laden merchantmen"] += is_laden
            self.counts["escorts"] += is_laden and bool(force.companies)
        if packed and soldiers_in(force) >= ARMY and capacity - load < rules.items[FOOD].weight:
            self._packed_full.add(force.id)

    def _add_reach(self, record: TurnRecord) -> None:
        """Armies that left with all the food that they could carry, and have under two turns."""
        forces = record.world.forces
        towns = {(each.owner, each.place) for each in forces.values() if each.is_town}
        for army in [forces[number] for number in self._packed_full & forces.keys()]:
            at_home = (army.owner, army.place) in towns
            spent = army.items.get(FOOD, 0) < 2 * food_needed(army, record.rules)
            self.counts["armies at their reach"] += spent and not at_home
            if spent or at_home:
                self._packed_full.remove(army.id)

    def _add_battle(self, battle: Battle) -> None:
        deeds = [deed for each in (battle.prelude, *battle.rounds) for deed in each]
        spirits = any(each.move_type == "spirit" for each in battle.fighters)
        self.creatures |= {each.race for each in battle.fighters if each.owner == NOBODY}
        self.counts["battles"] += 1
        within = {each.side for each in battle.fighters if "garrison" in each.defence}
        for side in battle.sides if battle.wall and within else ():
            if side.attacked and side.number not in within and NOBODY not in side.players:
                self.storms[side.players[0]] += 1
                self.storms_won[side.players[0]] += side.result == "won"
        self.counts["digging"] += any(isinstance(d, Roll) and d.kind == "dig" for d in deeds)
        self.counts["wards"] += any(isinstance(d, Step) and d.warded for d in deeds)
        self.counts["wards against spirits"] += bool(spirits and battle.wards)
        self.counts["resistances"] += any(
            isinstance(d, Casting | Harm) and d.resistance for d in deeds
        )


def _travel(march: March, survey: Survey) -> str:
    if march.mode is Mode.FLY:
        return "flights"
    return "voyages" if any(survey.is_sea(step.place) for step in march.steps) else "marches"


def _balances(ledger: Ledger) -> bool:
    gained = Counter(ledger.before) + Counter(ledger.made)
    return gained == Counter(ledger.used) + Counter(ledger.lost) + Counter(ledger.after)
