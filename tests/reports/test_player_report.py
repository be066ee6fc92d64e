import re
from math import prod
from xml.sax.saxutils import quoteattr

import pytest

from legends.engine.view import Views
from legends.language.scanner import read_order_file
from legends.pdf.write import gm_pdf
from legends.present.text.summary import summary_text
from tests.reports.paper import (
    AVALON,
    bookmarks,
    legion,
    pages,
    papers,
    plains,
    play,
    start,
    stray_letters,
    text,
)


@pytest.fixture(scope="module")
def record():
    return play(start(deadline="Friday 18:00", orders_to="gm@example.org"))


@pytest.fixture(scope="module")
def pdf(record):
    return papers(record).pdf


def test_page_one_and_the_summary_tell_what_needs_attention(record, pdf):
    summary = re.sub(r"\s+", " ", summary_text(Views(record).result(1)))
    for told in (pages(pdf)[0], summary):
        assert "Orders for turn 2 are due by Friday 18:00 and go to gm@example.org" in told
        assert "line 5: MVOE 1002 1 W" in told
        assert "Did you mean MOVE?" in told
        assert re.search(r"Cannot move:? Grey Gull \(1002\) at 2,2: slot 2 has 12 soldiers", told)
        assert re.search(r"Received.*3 iron", told)


def test_each_order_is_shown_as_written_with_when_it_ran(pdf):
    whole = text(pdf)
    assert '3 before L1 6 legion "Rearguard" Bran (6)' in whole
    assert "4 march MOVE 1001 normal SE E Outriders (1001) marched" in whole
    assert "5 before MVOE 1002 1 W REFUSED" in whole
    assert "6 after T6 1001 2001 food 5 REFUSED" in whole


def test_a_march_shows_its_sum(pdf):
    assert (
        "Points: human 20 + ranger 8 = 28.0; load 1,460, capacity 4,100 "
        "SE to 4,3: forest 1.3 × 7 = 9.1, 18.9 left E to 5,3: forest 1.3 × 5 = 6.5, 12.4 left"
    ) in text(pdf)


def test_a_march_does_not_repeat_a_sum():
    whole = text(papers(play(start(plains(5, 1, legion(1, 1, 1))), "PLAYER 1\nMOVE 1 1 E E")).pdf)
    assert "E to 2,1: plains 1.0 × 5 = 5.0, 15.0 left E to 3,1: 5.0, 10.0 left" in whole


def test_a_new_force_is_given_its_real_id(record, pdf):
    [made] = [force for force in record.world.forces.values() if force.name == "Rearguard"]
    assert re.search(rf"NEW1.{{0,80}}{made.id}|{made.id}.{{0,80}}NEW1", pages(pdf)[0])


def test_every_weight_printed_is_the_sum_of_its_printed_terms(pdf):
    term = r"(?:\d+ [a-z -]+ × \d+|\d+ [a-z]+|[a-z]+ \d+)"
    whole = text(pdf).replace(",", "")
    sums = re.findall(rf"(?:Load|Capacity|To lift) (\d+) = ({term}(?: \+ {term})*)", whole)
    assert len(sums) >= 4
    assert ("1460", "sword 5 + 40 spears × 6 + 1200 food + 3 iron × 5") in sums
    for total, terms in sums:
        figures = (map(int, re.findall(r"\d+", each)) for each in terms.split("+"))
        assert sum(map(prod, figures)) == int(total)


def test_a_force_shows_its_berths_and_its_points_in_each_mode_or_why_not(pdf):
    whole = text(pdf)
    assert "Slot 2: 12 human soldiers; 1 skiff × 10 = 10 berths, 2 SHORT" in whole
    assert "Normal 28.0 = human 20 + ranger 8 Stealth 14.0 (× 0.5) Forced 36.4 (× 1.3)" in whole
    assert "Ground modes CANNOT slot 2 has 12 soldiers and 10 berths" in whole
    assert "Isolde (5) commands. Human, level 1, ranger 10. Wields sword." in whole


def test_nothing_sent_holds_a_password_or_what_the_player_cannot_see(record, pdf):
    sent = papers(record)
    for words in (text(pdf), sent.form.decode(), summary_text(Views(record).result(1))):
        for secret in ("hunter2secret", "Night Host", "3001", "987", "74 iron"):
            assert secret not in words


def test_every_page_is_signed_and_the_contents_agree_with_the_bookmarks(pdf):
    found = pages(pdf)
    for number, page in enumerate(found, 1):
        assert "Avalon · Saltmarch (player 1) · Turn 1" in page
        assert f"page {number} of {len(found)}" in page
    marks = {title: page for _, title, page in bookmarks(pdf)}
    assert "Outriders (1001)" in found[marks["Outriders (1001)"]]
    assert f"Map p. {marks['Map'] + 1}" in found[0]


def test_a_revision_is_marked_on_every_page_and_carries_the_note():
    record = play(start(revision=2, note="Sorry: <b>my</b> mistake."))
    found = pages(papers(record).pdf)
    assert all("revision 2" in page for page in found)
    for told in (found[0], summary_text(Views(record).result(1))):
        assert "Sorry: <b>my</b> mistake." in told
        assert "This is revision 2" in told


def test_page_one_names_the_greatest_threats_first():
    small = [legion(number, 4, 1, owner=3) for number in range(7001, 7010)]
    world = AVALON.replace('x="16" y="4"', 'x="4" y="3"')
    world = world.replace("</world>", "".join(small) + legion(7010, 3, 2, owner=3) + "</world>")
    sighted = re.findall(r"Sighted (.*?\.)", pages(papers(start(world)).pdf)[0])
    assert sighted[1].endswith("at 3,2, in the same province as Outriders (1001).")
    assert sighted[0].startswith("Night Host (3001), a large legion of Duskhold")
    assert sighted[-1].startswith("7 more forces")


def test_missed_turns_are_shown_to_allies_and_to_no_one_else():
    record = play(play(start(), "PLAYER 1\n"), "PLAYER 1\n")
    assert "Fenwick (player 2) has missed 2 turns" in pages(papers(record, 1).pdf)[0]
    assert "missed 2 turns" in pages(papers(record, 2).pdf)[0]
    assert "Duskhold (player 3) has missed" not in text(papers(record, 1).pdf)


def test_page_one_stays_one_page_however_much_went_wrong():
    pdf = papers(play(start(), "PLAYER 1\n" + "FLY AWAY\n" * 300)).pdf
    first = pages(pdf)[0]
    assert "What happened" in first
    assert re.search(r"And 2\d\d more", first)
    assert text(pdf).count("before FLY AWAY REFUSED") == 300


def test_news_that_page_one_has_no_room_for_is_told_later():
    world = AVALON.replace(
        "</world>", "".join(legion(n + 100, 3, 2) for n in range(60)) + "</world>"
    )
    gifts = [f"T6 2001 {number + 100} iron 1\n" for number in range(60)]
    whole = text(papers(play(start(world), "PLAYER 2\n" + "".join(gifts))).pdf)
    assert "More news" in whole
    assert whole.count("Received") == 60


def test_a_journey_shows_its_route_and_turn_of_arrival():
    record = play(start(), "PLAYER 1\nMOVE 1001 normal TO 15 1\n")
    arrival = record.events.outcomes[1][0].march.arrival
    ahead = rf"Still ahead: [NESW ]+\(\d+ steps to 15,1, arriving in turn {arrival}\)"
    assert re.search(ahead, text(papers(record).pdf))
    later = text(papers(play(record, "PLAYER 1\n")).pdf)
    assert "Journeys that went on" in later


def test_page_one_says_which_towns_were_taken_and_lost():
    record = play(
        start(AVALON.replace('x="16" y="4"', 'x="3" y="2"')), "PLAYER 3\nATTACK 3001 2001"
    )
    assert re.search(r"Taken \D+ took Fenmouth \(2001\) at 3,2", pages(papers(record, 3).pdf)[0])
    assert re.search(r"Lost \D+ lost Fenmouth \(2001\) at 3,2", pages(papers(record, 2).pdf)[0])
    assert "Your side took" not in pages(papers(record, 2).pdf)[0]


@pytest.mark.parametrize("mistakes", range(0, 14, 2))
def test_the_key_stands_on_the_page_of_its_map(mistakes):
    found = pages(papers(play(start(), "PLAYER 1\n" + "OOPS\n" * mistakes)).pdf)
    [page] = [page for page in found if "the world is 16 × 4" in page]
    assert "several forces" in page
    assert "edge of the world" in page


def test_page_one_says_when_the_peace_ends():
    opening = start(rules="[campaign]\npeace_turns = 1")
    assert "attack until turn 2." in pages(papers(opening).pdf)[0]
    assert "over: in turn 2" in pages(papers(play(opening)).pdf)[0]
    assert "Peace" not in pages(papers(play(play(opening))).pdf)[0]


def test_a_campaign_shows_yields_and_standings_and_its_end_opens_the_map():
    rules = "[campaign]\nlast_turn = 2\n[campaign.yields]\nplains = { crowns = 12 }"
    first = play(start(rules=rules))
    whole = text(papers(first, 2).pdf)
    assert "yields 60 crowns" in whole
    assert "1st The League (you) 1 100% 500 15" in whole
    assert "Night Host" not in whole
    last = papers(play(first, "PLAYER 2\n"), 2).pdf
    assert "Final report" in pages(last)[0]
    assert "The victory is yours!" in pages(last)[0]
    assert "64 provinces known" in pages(last)[0]
    assert "Night Host" in text(last)


@pytest.mark.parametrize("name", ["W", "龍", "<&>"])
def test_the_longest_names_stay_on_the_page(name):
    name = (name * 60)[:60]
    world = re.sub(r'name="(?!ranger)[^"]*"', f"name={quoteattr(name)}", AVALON)
    assert stray_letters(papers(play(start(world, paper="Letter"))).pdf) == ""


def test_a_player_with_nothing_still_gets_a_report():
    whole = text(papers(start(plains(3, 3))).pdf)
    assert "You have no forces." in whole
    assert "know no province" in whole


@pytest.mark.parametrize("name", ["Avalon", "Game #2", "War, and; peace", "7", 'The "Big" #1'])
def test_the_order_form_can_be_filled_in_and_sent_back(name):
    record = play(start(AVALON.replace('"Avalon"', quoteattr(name))))
    form = papers(record).form.decode()
    assert "# Outriders (1001), legion at 5,3" in form
    assert max(map(len, form.splitlines())) <= 72
    filled = form.replace("\n\n# Grey Gull", "\nMOVE 1001 1 W\n# Grey Gull")
    for sent, orders in ((form, []), (filled, ["MOVE 1001 1 W"])):
        file = read_order_file(sent, "form.txt")
        assert [[line.text for line in section.lines] for section in file.sections] == [orders]
        assert file.mismatches(name, 2, [1]) == file.warnings == []


@pytest.mark.parametrize(("most", "words"), [(999, "Hidden it moved"), (1, "Not hidden it moved")])
def test_a_force_too_big_for_stealth_is_not_told_that_it_is_hidden(most, words):
    record = play(start(rules=f"movement.stealth_heads = {most}"), "PLAYER 1\nMOVE 1001 stealth E")
    assert words in text(papers(record).pdf)


def test_a_hidden_force_is_told_all_who_see_it():
    record = play(start(), "PLAYER 1\nMOVE 1001 stealth E")
    seers = "except by its allies, its guests and a ranger or thief in its province"
    assert seers in text(papers(record).pdf)


def town(number, x, owner, more=""):
    head = f'<force id="{number}" kind="location" owner="{owner}" x="{x}" y="1"'
    return f'{head} name="Town{number}"><population race="human" count="100"/>{more}</force>'


def soldiers(count):
    return f'<slot number="1"><soldiers race="human" count="{count}" weapon="sword"/></slot>'


def test_a_town_that_was_only_passed_on_the_march_is_not_seen_now():
    world = plains(8, 1, legion(1001, 1, 1), town(2001, 2, 0), town(2002, 6, 0))
    whole = text(papers(play(start(world), "PLAYER 1\nMOVE 1001 1 E E E E")).pdf)
    assert "No one's 2,1 Town2001 (2001) plains turn 1" in whole
    assert "Town2002 (2002) plains now medium" in whole


def test_towns_that_only_grow_are_not_said_to_yield():
    world = plains(3, 1, town(2001, 1, 1), town(2002, 3, 1))
    record = play(start(world, "campaign.growth = 3"), "PLAYER 1\nWAIT")
    assert "grew by 6 people." in summary_text(Views(record).result(1))


def test_the_summary_gives_the_readers_standing_however_low():
    rivals = (f'<player id="{n}"/>{town(2000 + n, n, n)}' for n in range(2, 8))
    record = start(plains(8, 1, *rivals), "campaign.last_turn = 9")
    summary = summary_text(Views(record).result(1))
    assert summary.count("- 1st, ") == 5
    assert "- 7th, Player 1: towns 0, score 0" in summary


def test_the_order_form_does_not_promise_that_a_memorised_spell_can_be_cast():
    too_weak = '<spell number="26" memorised="true"/><skill name="ranger"'
    form = papers(start(AVALON.replace('<skill name="ranger"', too_weak))).form.decode()
    assert "Isolde (5), commands, memorised teleport" in form


@pytest.mark.parametrize(("garrison", "winner"), [(0, 1), (5, 1), (900, 2)])
def test_a_battle_names_the_town_fought_over_and_no_bystander(garrison, winner):
    host = f'<force id="1001" kind="legion" owner="1" x="1" y="1">{soldiers(90)}</force>'
    towns = town(2001, 1, 2, soldiers(garrison) if garrison else ""), town(2002, 1, 0)
    record = play(start(plains(3, 1, '<player id="2"/>', host, *towns)), "PLAYER 1\nATTACK 1001")
    assert record.world.forces[2001].owner == winner
    for pdf in (papers(record, 1).pdf, papers(record, 2).pdf, gm_pdf(record)):
        assert "Battle at 1,1 for Town2001" in [title for _, title, _ in bookmarks(pdf)]
        assert "At Town2001 (1,1), Player " in text(pdf)


@pytest.mark.parametrize("last_turn", [1, 2])
def test_the_last_report_promises_no_journey_hiding_place_or_town_to_win(last_turn):
    towns = [town(2000 + x, x, int(x < 5)) for x in range(1, 6)]
    rules = f"campaign.last_turn = {last_turn}\ncampaign.victory_share = 100"
    record = start(plains(30, 1, legion(1001, 1, 1), *towns), rules)
    whole = text(papers(play(record, "PLAYER 1\nMOVE 1001 stealth TO 30 1")).pdf)
    for words in ("needs only 1 more", "Hidden it moved", "unless given another MOVE"):
        assert (words in whole) == (last_turn == 2)
