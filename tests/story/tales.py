"""Small worlds with lairs and events in them."""

from legends.engine.view import Views
from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.present.briefing import Briefing
from tests.engine.play import play, start

RULES = read_rules("""
[campaign]
peace_turns = 1
last_turn = 50

[adventure]
band = 4
band_factor = 3
rumour_turns = 0
rumour_range = 6
experience = { points_a_level = 20, most = 50, last_level = 10 }

[adventure.lairs.deep]
name = "The Deep"
race = "ghost"
count = 4
renown = 9
distance = 2
""")


def world_xml(more="", names=""):
    """Ann's hero (11) is at 2,2 and Bo's host (20) at 9,2. Bo's ally Cy has a town at 12,3."""
    return f"""<world name="Tale" seed="1">
<map>{"<row>............</row>" * 3}{names}</map>
<faction id="1"/><player id="1" name="Ann"/>
<player id="2" name="Bo" faction="1"/><player id="3" name="Cy" faction="1"/>
<force id="10" kind="legion" owner="1" name="Band" x="2" y="2"><item kind="crowns" count="30"/>
<character id="11" name="Hero" race="human" level="8" weapon="sword" armour="mail">
<skill name="sword" level="40"/></character></force>
<force id="20" kind="legion" owner="2" name="Host" x="9" y="2">
<slot number="1"><soldiers race="human" count="60" weapon="sword"/></slot></force>
<force id="30" kind="location" owner="3" x="12" y="3"><population race="elf" count="9"/></force>
{more}
</world>"""


def tale(more="", names="", rules=RULES):
    return start(world_xml(more, names), rules)


def lair(x, about="", count=2):
    return f"""<force id="90" kind="legion" name="Den" x="{x}" y="2"><lair {about}/>
<slot number="1"><soldiers race="sand-dog" count="{count}"/>
<tactics stance="charge" retreat="100"/></slot>
<item kind="iron" count="7"/></force>"""


def turn(world, rules=RULES, **orders):
    """`turn(world, p1="MOVE 10 1 E")`. Every turn must balance, and its export must read back."""
    texts = [f"PLAYER {who[1:]}\n{lines}" for who, lines in orders.items()]
    record = play(world, *texts, rules=rules)
    ledger = record.events.ledger
    for kind in {*ledger.before, *ledger.after}:
        before, made, used, lost, after = (
            part.get(kind, 0)
            for part in (ledger.before, ledger.made, ledger.used, ledger.lost, ledger.after)
        )
        assert before + made - used - lost == after, kind
    assert read_world(write_world(record.world, rules), "export.xml", rules) == record.world
    return record


def told(record, player, kind):
    return [n.message for n in record.events.notices.get(player, []) if n.kind == kind]


def facts(record, player, kind):
    return [n.fact for n in record.events.notices.get(player, []) if isinstance(n.fact, kind)]


def briefing(record, player):
    return Briefing(Views(record).result(player))
