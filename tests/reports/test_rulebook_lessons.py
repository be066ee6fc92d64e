"""The lessons at the front of the rulebook do what they say, under the rules that print them."""

import re

import pytest

from legends.common.bundled import bundled
from legends.engine.record import Header
from legends.engine.turn import opening, resolve
from legends.formats.rules_file import load_rules, read_rules, standard_rules
from legends.formats.world.reader import read_world
from legends.language.scanner import read_order_file
from legends.pdf.handouts import rulebook_pdf
from legends.present.rulebook import rulebook
from tests.reports.paper import bookmarks

CAMPAIGN = load_rules(bundled("templates/campaign.toml"))
ALTERED = read_rules(
    '[leave_out]\nitems = ["galley", "wine"]\n[items.food]\nweight = 7\n', "rules.toml", CAMPAIGN
)
EVERYWHERE = ["March", "Load a fleet", "Fly", "Win a battle", "Read the report"]
SOLDIERS = '<slot number="1"><soldiers race="human" count="{}" weapon="sword" {}/></slot>'
WORLD = """<world name="Lessons" turn="5" seed="1">
<map><row>~~~~~</row><row>.~...</row><row>.....</row><row>.....</row><row>.....</row></map>
<player id="1"/><player id="2"/>
<force id="2001" kind="location" owner="1" x="2" y="3"><population race="human" count="500"/>
  <item kind="food" count="100000"/><item kind="crowns" count="500"/></force>
<force id="1001" kind="legion" owner="1" x="2" y="3">{legion}</force>{more}</world>"""
WAGONS = SOLDIERS.format(10, "") + '<item kind="wagon" count="3"/>'


def lessons(rules):
    chapter = rulebook(rules).partition("\n## ")[0]
    found = re.findall(r"^### (.*)\n\n(.*)\n(?:\n```\n((?s:.*?))```)?", chapter, re.MULTILINE)
    return {title: (words, orders) for title, words, orders in found[1:-1]}


def play(rules, text, legion=WAGONS, more=""):
    xml = WORLD.format(legion=legion, more=more).encode()
    world, _ = opening(read_world(xml, "world.xml", rules), rules)
    (section,) = read_order_file(text if "PLAYER" in text else f"PLAYER 1\n{text}", "").sections
    world, events = resolve(world, {1: section.lines}, rules)
    return world, events, [each.reason for each in events.outcomes[1] if each.is_fault]


def foe(x, y, more=""):
    head = f'<force id="3001" kind="legion" owner="2" x="{x}" y="{y}" {more}>'
    return f"{head}{SOLDIERS.format(10, '')}</force>"


def test_a_game_is_taught_only_the_rules_that_it_has():
    assert list(lessons(standard_rules())) == EVERYWHERE
    assert list(lessons(CAMPAIGN)) == [
        *EVERYWHERE[:3], "Feed an army", "Trade", "Slip past a guard", *EVERYWHERE[3:]
    ]  # fmt: skip
    names = [name for name, item in CAMPAIGN.items.items() if item.kind == "ship" or item.flies]
    grounded = read_rules(f"[leave_out]\nitems = {names}", "rules.toml", CAMPAIGN)
    assert lessons(CAMPAIGN).keys() - lessons(grounded).keys() == {"Load a fleet", "Fly"}
    assert "until turn 4" in lessons(CAMPAIGN)["Win a battle"][0]
    assert "until turn" not in lessons(standard_rules())["Win a battle"][0]


def test_they_are_the_first_two_pages():
    chapters = [
        (t, p) for level, t, p in bookmarks(rulebook_pdf("A", CAMPAIGN, Header())) if not level
    ]
    assert chapters[0] == ("First lessons", 0)
    assert chapters[1][1] == 2


@pytest.mark.parametrize("rules", [standard_rules(), CAMPAIGN, ALTERED])
def test_marching_loading_flying_and_fighting(rules):
    taught = lessons(rules)
    world, _, faults = play(rules, taught["March"][1])
    assert (world.forces[1001].place, faults) == ((4, 3), [])

    words, orders = taught["Load a fleet"]
    fleet = f"""<force id="1002" kind="fleet" owner="1" x="2" y="3"><slot number="1">
    <soldiers race="human" count="5"/>
    <item kind="{re.search(r"One (.*?) holds", words)[1]}" count="1"/>
    </slot></force>"""
    load, _, sail = orders.splitlines()
    assert play(rules, f"{load}\n{sail}", more=fleet)[2] == ["overloaded"]
    world, _, faults = play(rules, orders, more=fleet)
    assert (world.forces[1002].place, faults) == ((2, 2), [])

    world, _, faults = play(rules, taught["Fly"][1], SOLDIERS.format(3, 'mount="pegasus"'))
    assert (world.forces[1001].place, faults) == ((2, 1), [])

    _, events, faults = play(rules, taught["Win a battle"][1], SOLDIERS.format(40, ""), foe(1, 3))
    assert faults == []
    assert any(notice.message.startswith("Victory") for notice in events.notices[1])


@pytest.mark.parametrize("rules", [CAMPAIGN, ALTERED])
def test_feeding_trading_and_slipping_past(rules):
    taught = lessons(rules)
    army = f'<force id="1003" kind="legion" owner="1" x="4" y="2">{SOLDIERS.format(40, "")}</force>'
    assert play(rules, "WAIT", more=army)[0].forces[1003].hunger
    world, _, faults = play(rules, taught["Feed an army"][1], more=army)
    assert (bool(world.forces[1003].hunger), faults) == (False, [])

    orders = taught["Trade"][1]
    market = f"""<force id="2002" kind="location" x="3" y="3"><population race="human" count="500"/>
    <quote item="{orders.split()[2]}" usual="900" ask="900" bid="800"/></force>"""
    world, _, faults = play(rules, orders, more=market)
    assert (world.players[1].profit > 0, faults) == (True, [])

    orders, guard = taught["Slip past a guard"][1], foe(2, 4, 'guarding="true"')
    assert play(rules, orders.replace("stealth", "normal"), more=guard)[2] == ["held"]
    world, events, faults = play(rules, orders, more=guard)
    assert (world.forces[1001].place, events.battles, faults) == ((2, 5), [], [])
