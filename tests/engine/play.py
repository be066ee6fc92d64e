"""Plays turns from text, as the tests of the engine need to."""

from functools import cache

from lxml import etree

from legends.common.bundled import bundled
from legends.engine.events import Events
from legends.engine.record import TurnRecord
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.formats.result.writer import write_result
from legends.formats.rules_file import standard_rules
from legends.formats.world.reader import read_world
from legends.language.scanner import read_order_file

RULES = standard_rules()


@cache
def schema(name):
    return etree.XMLSchema(file=str(bundled(f"templates/{name}.xsd")))


def start(xml, rules=RULES):
    return opening(read_world(xml.encode(), "world.xml", rules), rules)[0]


def orders_in(*texts):
    files = [read_order_file(text, "orders.txt") for text in texts]
    return {section.player: section.lines for file in files for section in file.sections}


def play(world, *texts, rules=RULES):
    after, events = resolve(world, orders_in(*texts), rules)
    return TurnRecord(after, rules, events)


def result_xml(record, player):
    return write_result(Views(record).result(player))


def take_view(world, rules, player):
    return Views(TurnRecord(world, rules, Events())).view(player)
