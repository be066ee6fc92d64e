"""Whole games through the engine alone, with no store and no reports."""

from legends.campaign.autoplay import write_orders
from legends.common.bundled import bundled
from legends.engine.reading import read_order_file
from legends.engine.record import TurnRecord
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.formats.rules_file import load_rules

RULES = load_rules(bundled("templates/campaign.toml"))


def lines_of(text):
    (section,) = read_order_file(text, "orders.txt").sections
    return section.lines


def play(world, turns, rules=RULES):
    """The record of each turn, until there is a winner."""
    world, events = opening(world, rules)
    while world.turn < turns and not world.winners:
        views = Views(TurnRecord(world, rules, events))
        orders = {player: lines_of(write_orders(views.result(player))) for player in world.players}
        world, events = resolve(world, orders, rules)
        yield TurnRecord(world, rules, events)
