"""What must hold of every turn, tried on seeded random games with the campaign's systems on."""

import re
from collections import Counter

import pytest
from lxml import etree

from legends.engine.forecast import forecast
from legends.engine.record import TurnRecord
from legends.engine.turn import resolve
from legends.engine.view import Views
from legends.engine.wording import forecasting
from legends.formats.result.reader import load_view
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.store.packing import pack, unpack
from tests.campaign.realm import STILL
from tests.engine.chance import some_campaign, some_orders
from tests.engine.play import result_xml, schema, take_view

SEEDS = range(25)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_balances_and_everything_reads_back(seed, tmp_path):
    _, world, orders = some_campaign(seed, STILL)
    after, events = resolve(world, orders, STILL)
    books = events.ledger
    gone = Counter(books.used) + Counter(books.lost) + Counter(books.after)
    assert Counter(books.before) + Counter(books.made) == gone
    assert all(n > 0 for f in after.forces.values() for n in (f.items | f.population).values())
    assert unpack(pack(events), type(events)) == events
    assert read_world(write_world(after, STILL), "w.xml", STILL) == after
    record = TurnRecord(after, STILL, events)
    xml = result_xml(record, 1)
    schema("result").assertValid(etree.fromstring(xml))
    (tmp_path / "result.xml").write_bytes(xml)
    assert load_view(tmp_path / "result.xml") == (Views(record).view(1), STILL)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_one_goes_first(seed, monkeypatch):
    dice, world, _ = some_campaign(seed, STILL)
    making = ["SPLIT", "FORM", "CAST", "HIRE", "FOUND"]  # new ids follow the seating
    orders = {p: some_orders(dice, world, p, 40, making, STILL) for p in world.players}
    told = []
    for seating in [1, 2, 3, 4], [4, 3, 2, 1]:
        monkeypatch.setattr("legends.engine.turn._player_order", lambda *_, order=seating: order)
        after, events = resolve(world, orders, STILL)
        told.append((after.forces, after.players, events.outcomes))
    assert told[0] == told[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_forecast_tells_food_pay_and_unrest_as_the_turn_does(seed):
    dice, world, _ = some_campaign(seed, STILL)
    unsure = ["MOVE", "CAST", "CEDE", "ATTACK", "GUARD", "BESIEGE", "TREATY", "FORM", "FOUND"]
    lines = some_orders(dice, world, 1, 30, [*unsure, "SPLIT", "ROUTE"], STILL)
    kinds = ("supply", "food", "shortage", "desertion", "unrest", "revolt")

    def told(notices):
        words = (each.message for each in notices if each.kind in kinds)
        return sorted(re.sub(r"\((new|\d{4,})\)", "", each) for each in words)

    expected = forecast(take_view(world, STILL, 1), lines, STILL)
    with forecasting():  # so that the words can be compared
        events = resolve(world, {1: lines}, STILL)[1]
    assert told(expected.notices) == told(events.notices.get(1, []))
