"""A report is plain data, and the PDF draws whatever it holds."""

import re

import msgspec
import pytest

from legends.engine.events import Notice
from legends.engine.view import Views
from legends.formats.result.reader import read_result
from legends.pdf.report import report_pdf
from legends.pdf.write import gm_pdf
from legends.present import player_report as reports
from legends.present.blocks import Column, Paragraph, Report, Section, Table, alarm
from legends.present.briefing import Briefing
from legends.present.gm_report import gm_report, gm_scene
from legends.present.map.overview import overview
from legends.present.map.panel import panel
from legends.present.sections import forces
from legends.present.text.summary import summary_text
from tests.reports.paper import AVALON, bookmarks, pages, papers, play, start, text


@pytest.fixture(scope="module")
def record():
    world = AVALON.replace('x="16" y="4"', 'x="4" y="3"').replace('road="true"', 'river="true"')
    opening = start(world, "campaign.last_turn = 9", deadline="Friday", note="Hello.", revision=1)
    return play(opening, "PLAYER 1\nMOVE 1001 1 SE\nOOPS\nPLAYER 3\nATTACK 3001\n")


def through_json(report):
    return msgspec.json.decode(msgspec.json.encode(report), type=Report)


def report_of(result):
    return reports.player_report(Briefing(result))


def test_a_report_sent_as_json_still_holds_all_that_the_paper_says(record):
    briefing, scene = Briefing(Views(record).result(1)), gm_scene(record)
    report = through_json(reports.player_report(briefing))
    kinds = {section.kind for section in report.sections}
    assert kinds >= {"attention", "standings", "map", "orders", "forces", "battle"}
    assert pages(report_pdf(report, briefing.scene)) == pages(papers(record).pdf)
    assert pages(report_pdf(through_json(gm_report(record, scene)), scene)) == pages(gm_pdf(record))


@pytest.mark.parametrize("player", [1, 2, 3])
def test_a_result_read_from_its_xml_is_told_as_one_from_the_store(record, player):
    sent = papers(record, player)
    result = read_result(sent.xml, "result.xml")
    assert report_of(result) == report_of(Views(record).result(player))
    assert pages(report_pdf(report_of(result), Briefing(result).scene)) == pages(sent.pdf)


def test_every_trace_is_svg_path_data(record):
    scene = gm_scene(record)
    pictures = [panel(scene, scene.whole, 30), *overview(scene, scene.whole, 5)]
    data = msgspec.json.encode([gm_report(record, scene), pictures]).decode()
    paths = set(re.findall(r'"path":"(.*?)"', data))
    point = r"-?[\d.]+ -?[\d.]+"
    grammar = re.compile(rf"(M{point}(L{point}|C{point} {point} {point})+Z?)*")
    assert len(paths) > 20
    assert [path for path in paths if not grammar.fullmatch(path)] == []


def test_a_new_section_and_a_new_line_of_a_force_need_no_drawing(record, monkeypatch):
    def market(briefing):
        prices = Table([Column("Ware", 1), Column("Price", 1)], [("salt", alarm("17 crowns"))])
        yield Section("market", "The market", [Paragraph("Salt is dear."), prices])

    def supply(summary, briefing):
        yield "Supply", str(summary.force.id), "days of bread"

    monkeypatch.setattr(reports, "SECTIONS", [*reports.SECTIONS, market])
    monkeypatch.setattr(forces, "CARD", [*forces.CARD, [supply]])
    pdf = papers(record).pdf
    assert "The market Salt is dear. Ware Price salt 17 crowns" in text(pdf)
    assert "Supply 1002 days of bread" in text(pdf)
    assert "The market" in [title for _, title, _ in bookmarks(pdf)]
    assert re.search(r"Battles p\. \d+ (· )?The market p\. \d", pages(pdf)[0])


@pytest.mark.parametrize("urgent", [False, True])
def test_a_new_kind_of_notice_is_told_under_its_own_name(record, urgent):
    notices = [Notice("broken-treaty", "The truce is off.", urgent)]
    result = msgspec.structs.replace(Views(record).result(1), notices=notices)
    attention, news = summary_text(result).split("WHAT HAPPENED")
    assert "- Broken treaty: The truce is off." in (attention if urgent else news)
