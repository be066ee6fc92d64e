"""Plays small games, and reads PDFs back as a person would."""

import re

import pypdfium2

from legends.engine.record import Header, TurnRecord
from legends.engine.turn import opening, resolve
from legends.engine.view import Views
from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.language.scanner import read_order_file
from legends.pdf.player_files import draw_papers

AVALON = """
<world format="1" name="Avalon" seed="7">
  <map>
    <row>~~..ff..........</row>
    <row>~...fh..........</row>
    <row>~~.ffm..........</row>
    <row>~~.sdt..........</row>
    <province x="3" y="2" road="true"/>
  </map>
  <faction id="1" name="The League"/>
  <player id="1" name="Saltmarch" faction="1"/>
  <player id="2" name="Fenwick" faction="1"/>
  <player id="3" name="Duskhold"/>
  <force id="1001" kind="legion" owner="1" name="Outriders" x="3" y="2">
    <character id="5" name="Isolde" race="human" weapon="sword" slot="9">
      <skill name="ranger" level="10"/>
    </character>
    <character id="6" name="Bran" race="human"/>
    <slot number="1"><soldiers race="human" count="40" weapon="spear"/></slot>
    <item kind="food" count="1200"/>
  </force>
  <force id="1002" kind="fleet" owner="1" name="Grey Gull" x="2" y="2">
    <slot number="2"><soldiers race="human" count="12"/><item kind="skiff" count="1"/></slot>
  </force>
  <force id="2001" kind="location" owner="2" name="Fenmouth" x="3" y="2">
    <population race="human" count="500"/>
    <item kind="iron" count="77"/>
  </force>
  <force id="3001" kind="legion" owner="3" name="Night Host" x="16" y="4">
    <slot number="1"><soldiers race="orc" count="987"/></slot>
  </force>
</world>
"""
ORDERS = """
PLAYER 1 hunter2secret
L1 6 legion "Rearguard"
MOVE 1001 normal SE E
MVOE 1002 1 W
T6 1001 2001 food 5
PLAYER 2
T6 2001 1001 iron 3
"""


def start(world=AVALON, rules="", **header):
    rules = read_rules(rules)
    world, events = opening(read_world(world.encode(), "world.xml", rules), rules)
    return TurnRecord(world, rules, events, Header(**header))


def play(record, orders=ORDERS):
    sections = read_order_file(orders, "orders.txt").sections
    world, events = resolve(record.world, {s.player: s.lines for s in sections}, record.rules)
    return TurnRecord(world, record.rules, events, record.header)


def papers(record, player=1):
    return draw_papers(Views(record).result(player))


def pages(pdf):
    """Each page's text, on one line."""
    document = pypdfium2.PdfDocument(pdf)
    texts = [page.get_textpage().get_text_range() for page in document]
    # PDFium marks a hyphen that ends a line.
    return [re.sub(r"\s+", " ", text).replace("\ufffe", "-") for text in texts]


def text(pdf):
    return " ".join(pages(pdf))


def bookmarks(pdf):
    document = pypdfium2.PdfDocument(pdf)
    return [(b.level, b.get_title(), b.get_dest().get_index()) for b in document.get_toc()]


def stray_letters(pdf):
    """Letters that stand off the printable part of their page."""
    strays = []
    for page in pypdfium2.PdfDocument(pdf):
        letters, (width, height) = page.get_textpage(), page.get_size()
        for index in range(letters.count_chars()):
            left, bottom, right, top = letters.get_charbox(index)
            if not (left > 30 and right < width - 30 and bottom > 14 and top < height - 30):
                strays.append(letters.get_text_range(index, 1))
    return "".join(strays).strip()


def plains(width, height, *things):
    rows = "".join(f"<row>{'.' * width}</row>" for _ in range(height))
    head = f'<world format="1" name="Steppe" seed="1"><map>{rows}</map><player id="1"/>'
    return f"{head}{''.join(things)}</world>"


def legion(number, x, y, owner=1):
    people = '<population race="human" count="5"/>'
    return f'<force id="{number}" kind="legion" owner="{owner}" x="{x}" y="{y}">{people}</force>'
