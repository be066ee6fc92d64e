import re

from legends.pdf.write import gm_pdf
from tests.reports.paper import bookmarks, pages, papers, play, start, text


def test_the_gm_sees_who_sent_orders_and_what_came_of_each():
    pdf = gm_pdf(play(start()))
    first, whole = pages(pdf)[0], text(pdf)
    assert "2 of 3 players" in first
    assert "1 Saltmarch The League sent 2 0 2 3 0 54" in first
    assert "No orders came from Duskhold (player 3)." in first
    assert "3 Duskhold missed 1 turn" in first
    assert "before MVOE 1002 1 W REFUSED" in whole
    assert "before T6 2001 1001 iron 3 Fenmouth (2001) gave 3 iron" in whole
    assert "hunter2secret" not in whole
    assert "Duskhold (player 3): sent nothing" in [title for _, title, _ in bookmarks(pdf)]


def test_the_totals_balance_and_would_show_it_if_they_did_not():
    record = play(start(rules="[campaign.yields]\nplains = { iron = 2 }"))
    assert "iron 77 10 0 0 87 balances" in text(gm_pdf(record))
    record.events.ledger.after["iron"] -= 4
    assert "iron 77 10 0 0 83 OFF BY -4" in text(gm_pdf(record))
    assert re.search(r"attention Totals [^.]+ iron do not balance", pages(gm_pdf(record))[0])


def test_it_opens_with_what_the_gm_must_act_on():
    record = play(play(start()), "PLAYER 1\n" + "OOPS\n" * 3)
    del record.world.forces[2001]
    top = pages(gm_pdf(record))[0].partition("players sent orders")[0]
    assert "Duskhold (player 3) for 2 turns." in top
    assert "No orders came from Fenwick (player 2)." in top
    assert "refused for Saltmarch (player 1), 3 of 3." in top
    assert "No force or town is left to Fenwick (player 2)." in top
    assert "Needs your attention Nothing." in pages(gm_pdf(start()))[0]


def test_edits_are_shown_to_the_gm_alone():
    record = play(start())
    record.edits = ["Fenmouth (2001): iron 70 became 77."]
    assert record.edits[0] in text(gm_pdf(record))
    assert "became 77" not in text(papers(record, 2).pdf)


def test_turn_0_measures_how_fair_the_starts_are():
    whole = text(gm_pdf(start()))
    assert "5% of the richest." in whole  # 54 heads against 987
    assert re.search(r"Duskhold \(player 3\) 16,4 13 away 987 none 987", whole)


def test_a_battle_is_told_to_the_gm_and_those_who_fought():
    record = start()
    record.world.forces[3001].place = (3, 2)
    record = play(record, "PLAYER 3\nATTACK 3001 1001\n")
    for pdf in (gm_pdf(record), papers(record, 1).pdf, papers(record, 3).pdf):
        assert any(title.startswith("Battle") for _, title, _ in bookmarks(pdf))


def test_a_huge_turn_prints_only_the_lines_that_fell_short_and_counts_the_rest():
    def report(posts):
        lines = ["PLAYER 1", "T6 1001 2001 food 5000", "MVOE 1002 1 W", *["POST 5 9"] * posts]
        return text(gm_pdf(play(start(), "\n".join(lines))))

    assert report(1_998).count("is posted to slot 9") == 1_998
    brief = report(1_999)
    assert "is posted" not in brief
    assert "POST 5 9" not in brief and "only counted here" in brief
    assert "before MVOE 1002 1 W REFUSED" in brief
    assert "food 5000 CUT SHORT" in brief
    assert "1,999 done, 1 cut short, 1 refused" in brief
