"""Tries a scenario through the engine alone, with no store and no reports."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from legends.autoplay import write_orders
from legends.engine.economy.victory import standings
from legends.engine.events import Ledger, March
from legends.engine.record import TurnRecord
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.language.scanner import read_order_file
from legends.language.sections import Line
from legends.world.force import Mode
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import World

_TRANSFERS = ("GIVE", "JOIN", "ASSIGN", "MIGRATE")


def play(world: World, rules: Rules, turns: int) -> Iterator[TurnRecord]:
    """Autoplays everyone, for so many turns or until there is a winner."""
    world, events = opening(world, rules)
    for _ in range(turns):
        if world.winners:
            return
        views = Views(TurnRecord(world, rules, events))
        orders = {player: _lines(write_orders(views.result(player))) for player in world.players}
        world, events = resolve(world, orders, rules)
        yield TurnRecord(world, rules, events)


def _lines(text: str) -> list[Line]:
    (section,) = read_order_file(text, "autoplay").sections
    return section.lines


@dataclass
class GameTally:
    """What an autoplayed game has come to so far."""

    turns: int = 0
    won_by_share: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    unbalanced: list[int] = field(default_factory=list)  # turns whose ledger does not add up

    def add(self, record: TurnRecord) -> None:
        events, survey = record.events, Survey(record.world, record.rules)
        table = standings(record.world, record.rules)
        self.turns += 1
        self.won_by_share = any(s.winner and s.towns >= (table.needed or inf) for s in table.sides)
        if not _balances(events.ledger):
            self.unbalanced.append(record.world.turn)
        self.counts["battles"] += len(events.battles)
        for outcome in (each for outcomes in events.outcomes.values() for each in outcomes):
            self.counts["lines"] += 1
            if outcome.status == "refused":
                self.counts["refused"] += 1
            elif outcome.text.startswith(_TRANSFERS):
                self.counts["transfers"] += 1
            elif outcome.march and outcome.march.steps:
                self.counts[_travel(outcome.march, survey)] += 1


def _travel(march: March, survey: Survey) -> str:
    if march.mode is Mode.FLY:
        return "flights"
    return "voyages" if any(survey.is_sea(step.place) for step in march.steps) else "marches"


def _balances(ledger: Ledger) -> bool:
    gained = Counter(ledger.before) + Counter(ledger.made)
    return gained == Counter(ledger.used) + Counter(ledger.lost) + Counter(ledger.after)
