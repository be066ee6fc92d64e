"""A faction of two and two lone players, under only the rules of rivalry."""

from lxml import etree

from legends.engine.view import Views
from legends.formats.result.reader import read_result
from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from tests.campaign.realm import force, town, troops
from tests.engine.play import play, result_xml, schema, start
from tests.reports.paper import papers, text

RULES_TEXT = """
diplomacy = { treaties = true, allies_news = true }
secrecy.scattered_ids = true
[victory]
first_turn = 3
goal = 100
goal_falls = 10
least_goal = 70
ceded_turns = 2
crowns_a_point = 100
most_for_crowns = 20
profit_a_point = 10
slain_a_point = 2
"""
RULES = read_rules(RULES_TEXT)
__all__ = ["RULES", "RULES_TEXT", "Rivals", "force", "hero", "town", "troops"]


def hero(number):
    return f'<character id="{number}" race="human"/>'


class Rivals:
    def __init__(self, *forces, rules=RULES, third="", seed=1):
        players = f"""<faction id="1" name="League"/><player id="1" name="Ash" faction="1"/>
            <player id="2" name="Birch" faction="1"/><player id="3" name="Cedar" {third}/>
            <player id="4" name="Damson"/>"""
        xml = f'<world seed="{seed}"><map><row>{"." * 20}</row></map>{players}{"".join(forces)}'
        self.rules, self.world = rules, start(xml + "</world>", rules)

    def turn(self, orders=None):
        """Each turn goes through an export, and each result must read back whole."""
        texts = [f"PLAYER {n}\n{(orders or {}).get(n, 'WAIT')}" for n in self.world.players]
        self.record = play(self.world, *texts, rules=self.rules)
        self.world = read_world(write_world(self.record.world, self.rules), "w.xml", self.rules)
        assert self.world == self.record.world
        for player in self.world.players:
            xml = result_xml(self.record, player)
            schema("result").assertValid(etree.fromstring(xml))
            read, whole = read_result(xml, "result.xml"), self.result(player)
            assert (read.world, read.standings) == (whole.world, whole.standings)
        return self.record.events

    def result(self, player):
        return Views(self.record).result(player)

    def facts(self, player, kind):
        return [n.fact for n in self.result(player).notices if isinstance(n.fact, kind)]

    def told(self, player, kind):
        return " ".join(n.message for n in self.result(player).notices if n.kind == kind)

    def paper(self, player):
        return text(papers(self.record, player).pdf)
