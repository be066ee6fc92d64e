"""Words agree with their numbers, and an order may use either form."""

import re

import pytest

from legends.common.nouns import forms
from legends.common.prose import counted
from legends.engine.forecast import forecast
from legends.engine.view import Views
from legends.formats.rules_file import read_rules, standard_rules
from legends.language.scanner import read_order_file
from legends.present.text.summary import summary_text
from tests.reports.paper import AVALON, papers, play, start, text

GMS = """
[items.cactus]
number = 90
kind = "goods"
weight = 2
plural = "cacti"
[items.stardust]
number = 91
kind = "goods"
weight = 1
plural = "stardust"
[items.ruby]
number = 92
kind = "goods"
weight = 1
"""
STOCK = "".join(f'<item kind="{kind}" count="9"/>' for kind in ("cactus", "stardust", "ruby"))
WORLD = AVALON.replace('<item kind="iron" count="77"/>', f'{STOCK}<item kind="crowns" count="5"/>')


@pytest.mark.parametrize(
    "pair",
    [
        "crown crowns", "food food", "mail mail", "pegasus pegasi", "elf elves", "dwarf dwarves",
        "human humans", "merchantman merchantmen", "galley galleys", "fairy fairies",
        "sand-dog sand-dogs", "torch torches", "axe axes", "ring-of-power rings-of-power",
        "chain-mail chain-mail", "compass compasses", "wolf wolves", "дракон дракон",
        "loaf loaves", "tea-leaf tea-leaves", "greave greaves", "potato potatoes", "halo halos",
        "chainmail chainmail", "starmail starmail", "swordfish swordfish", "gemstone gemstones",
        "german germans", "subhuman subhumans", "lizardman lizardmen", "omen omens",
        "cyclops cyclopes",
    ],
)  # fmt: skip
def test_a_name_given_in_either_form_has_both(pair):
    one, many = pair.split()
    for name in (one, many):
        assert (counted(1, name), counted(2000, name)) == (f"1 {one}", f"2,000 {many}")


def test_a_gms_own_items_agree_in_the_report_the_mail_and_the_forecast():
    opening = start(WORLD, GMS)
    orders = "PLAYER 2\nT6 2001 1001 cacti 3 stardust 2 rubies 8 crown 1"
    record = play(opening, orders)
    gift = "3 cacti, 2 stardust, 8 rubies and 1 crown"
    lines = read_order_file(orders, "orders.txt").sections[0].lines
    assert (
        gift in forecast(Views(opening).result(2).world, lines, opening.rules).outcomes[0].message
    )
    assert "Has 6 cacti, 4 crowns, 1 ruby, 7 stardust" in text(papers(record, 2).pdf)
    assert "3 cacti × 2" in text(papers(record, 1).pdf)
    assert gift in " ".join(summary_text(Views(record).result(1)).split())
    assert counted(2, "cactus") == "2 cactuses"  # one game's words are not another's


def test_no_figure_in_a_report_has_the_wrong_form():
    rules = standard_rules()
    record = play(start(AVALON.replace('x="16" y="4"', 'x="3" y="2"')), "PLAYER 3\nATTACK 3001")
    whole = " ".join(text(papers(record, player).pdf) for player in (1, 2, 3))
    assert "orcs ×" in whole
    for one, many in map(forms, [*rules.items, *rules.races, "soldier"]):
        if one != many:
            wrong = rf"(?<![\d,/.])(?:1 {many}\b|(?:[2-9]|\d\d+) {one}(?:[,.;] | ×))"
            assert re.findall(wrong, whole) == []


@pytest.mark.parametrize("plural", ["sword", "Big Cacti", "7"])
def test_a_plural_that_an_order_could_misread_is_refused(plural):
    with pytest.raises(Exception, match=r"line 6.*plural"):
        read_rules(GMS.replace('"cacti"', f'"{plural}"'))
