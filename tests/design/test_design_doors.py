"""The ways into the editor: the command, and a club's server."""

import shutil
from datetime import UTC, datetime
from zipfile import ZipFile

from pypdfium2 import PdfDocument

from legends.common.bundled import bundled
from legends.service.design.editor import FolderEditor
from legends.service.folder.copy_sources import Source
from legends.web.app import design_app
from tests.cli.table import legends
from tests.web.club import Club


def change(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_check_names_every_fault_with_its_line_and_makes_nothing(starter):
    assert "has no fault." in legends("design", starter, "--check")
    change(starter / "world.xml", 'y="9">', 'y="10">')
    assert "Warning: " in legends("design", starter, "--check")
    change(starter / "world.xml", 'race="troll"', 'race="trol"')
    change(starter / "world.xml", 'at="The Ford"', 'at="The Frod"')
    change(starter / "rules.toml", "last_turn", "last_trun")
    said = legends("design", starter, "--check", status=1)
    for words in "rules.toml, line 4", "world.xml, line 60", "Did you mean The Ford", "3 faults":
        assert words in said
    change(starter / "world.xml", "</map>", "")
    assert "this is not XML" in legends("design", starter, "--check", status=1)
    assert len(list(starter.iterdir())) == 2


def test_a_faulty_rule_does_not_make_its_items_unknown(tmp_path):
    folder = shutil.copytree(bundled("templates/scenarios/drowned-bell"), tmp_path / "bell")
    change(folder / "rules.toml", "last_turn", "last_trun")
    assert "has 1 fault." in legends("design", folder, "--check", status=1)


def test_the_map_is_printed_and_the_folder_makes_a_game(starter, tmp_path):
    legends("design", starter, "--map", tmp_path / "map.pdf")
    assert "Westhold" in PdfDocument(tmp_path / "map.pdf")[0].get_textpage().get_text_range()
    assert ".pdf" in legends("design", starter, "--map", starter / "world.xml", status=2)
    legends("new", tmp_path / "game", "--scenario", starter)
    assert "is a game" in legends("design", tmp_path / "game", status=2)
    assert "holds no world.xml" in legends("design", tmp_path / "none", "--check", status=2)


def test_only_the_whole_address_opens_it(starter):
    client = design_app(FolderEditor(starter), "secret").test_client()
    assert [client.get(each).status_code for each in ("/", "/status", "/secret/")] == [
        403,
        404,
        200,
    ]
    assert (
        client.post("/secret/save", headers={"Origin": "https://else.example"}).status_code == 403
    )


def test_a_clubs_gm_draws_a_scenario_which_is_backed_up(tmp_path):
    club, base = Club(tmp_path), "/club/gm/scenarios/"
    assert "the-vale/" in club.gm.post(base, data={"title": "The Vale"}).text
    assert club.gm.post(base, data={"title": "Drowned Bell"}).status_code == 400
    assert club.gm.post(f"{base}the-vale/start", json={"from": "starter"}).json["started"]
    assert club.gm.get(f"{base}the-vale/").status_code == 200
    assert "the-vale" in club.gm.get(base).text
    assert "<option>the-vale" in club.gm.get("/club/gm/new").text
    assert club.gm.get(f"{base}other/status").status_code == 404
    assert club.newcomer("Ann").get(f"{base}the-vale/map").status_code == 403
    Source(tmp_path, is_game=False).pack(tmp_path / "copy.zip", datetime.now(UTC))
    assert "club/scenarios/the-vale/world.xml" in ZipFile(tmp_path / "copy.zip").namelist()
