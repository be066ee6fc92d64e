"""Page one puts first what can cost most, and routine is told briefly."""

from legends.engine.events import Notice, Outcome
from legends.engine.view import Views
from legends.present.briefing import Briefing
from legends.present.sections.economy import supply_section
from legends.present.sections.orders import orders_table
from tests.campaign.realm import Realm, force, town, troops
from tests.reports.paper import pages, papers, play, start


def briefing(realm):
    return Briefing(Views(realm.record).result(1))


def test_an_army_beside_a_town_comes_before_refusals_and_rivals_beside_scouts():
    scouts = [force(10 + x, "legion", x, troops(1), food=50) for x in (7, 8, 9, 10)]
    rivals = [force(30 + x, "legion", x, troops(300), owner=2, food=900) for x in (2, 7, 8, 9, 10)]
    realm = Realm(town(1, 1, food=9000), *scouts, *rivals)
    realm.turn("FROB 1")
    first, *rest = briefing(realm).attention
    assert first.label == "Threat"
    assert "Legion 32," in first.words
    assert "Refused" in [each.label for each in rest]
    assert "Threat" not in [each.label for each in rest]


def test_the_meals_of_many_camps_are_one_sum():
    realm = Realm(*(force(x, "legion", x, troops(100), food=900) for x in (1, 3, 5)))
    realm.turn()
    (section,) = supply_section(briefing(realm))
    words = section.blocks[-1].text.words
    assert "your 3 camps needed 300 food" in words
    assert words.count(" from ") >= 3


def test_page_one_quotes_a_few_refusals_and_names_the_lines_of_the_rest():
    first = pages(papers(play(start(), "PLAYER 1\n" + "FLY AWAY\n" * 7)).pdf)[0]
    assert first.count(": FLY AWAY") == 4
    assert "And 3 more, under Your orders: lines 6, 7 and 8." in first


def test_a_town_comes_before_an_army_and_an_army_before_a_gift():
    result = Views(start()).result(1)
    kinds = ["revolt", "siege", "battle", "desertion", "ceded"]
    result.notices = [Notice(kind, kind, urgent=True) for kind in reversed(kinds)]
    assert [each.words for each in Briefing(result).attention][:5] == kinds


def test_only_a_warning_that_still_stands_is_in_bold():
    outcome = Outcome(1, "T6 1 2 iron 9", warnings=["Too heavy.", "No berths."])
    outcome.mend(0, 2)
    [(*_, (*_, mended, standing))] = orders_table("Order", [outcome], []).rows
    assert (mended.emphasis, standing.emphasis) == ("quiet", "strong")


def test_the_costliest_defeat_comes_first():
    mine = [force(10 + x, "legion", x, troops(n), food=99) for x, n in ((1, 2), (4, 3), (7, 40))]
    foes = [force(30 + x, "legion", x, troops(400), owner=2, food=900) for x in (1, 4, 7)]
    realm = Realm(*mine, *foes)
    realm.turn(*(f"TACTICS {10 + x}/1 charge RETREAT 100" for x in (1, 4, 7)),
               rival=[f"ATTACK {30 + x} {10 + x}" for x in (1, 4, 7)])  # fmt: skip
    defeats = [each.words[:14] for each in briefing(realm).attention if each.label == "Battle"]
    assert defeats == ["Defeat. At 7,1", "Defeat. At 4,1", "Defeat. At 1,1"]


def test_the_disbanded_share_one_line():
    realm = Realm(town(1, 1, food=900), *(force(n, "legion", 1, troops(1)) for n in (11, 12, 13)))
    realm.turn(*(f"MERGE {n} 1" for n in (11, 12, 13)))
    assert [each.words for each in briefing(realm).news if each.label == "Disbanded"] == [
        "Legion 11 at 1,1, Legion 12 at 1,1 and Legion 13 at 1,1 held nothing, and were disbanded."
    ]


def test_a_force_of_only_the_dead_asks_for_attention_only_if_it_holds_something():
    dead = '<character id="{}" race="human" dead="true"/>'.format
    realm = Realm(force(1, "legion", 2, dead(5)), force(2, "legion", 4, dead(6), iron=3))
    realm.turn()
    stuck = [each.words for each in briefing(realm).attention if each.label == "Cannot move"]
    assert [words.partition(" at ")[0] for words in stuck] == ["Legion 2"]
