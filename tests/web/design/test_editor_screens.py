"""The editor in a real browser, judged by the files that it saves."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from legends.service.admin.new_world import scenario_world
from legends.service.design.editor import FolderEditor
from legends.web.app import design_app
from tests.web.browsers import PHONE, Visits, serious_faults, served
from tests.web.design.author import Author


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "story").mkdir()
    return tmp_path / "story"


@pytest.fixture
def page(browser, folder):
    app = design_app(FolderEditor(folder))
    with served(app) as address, Visits(browser, app, address) as visit:
        yield visit()


def begin(page, way="A blank map", **values):
    form = page.get_by_role("region", name=way)
    for label, value in values.items():
        form.get_by_label(label).fill(str(value))
    form.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Brush", exact=True)).to_be_visible()
    return Author(page)


@pytest.fixture
def author(page):
    return begin(page, across=8, down=6)


@pytest.fixture
def starter(page):
    return begin(page, "One that comes with Legends")


def rows(author, folder):
    author.save()
    return list(scenario_world(folder, None, None, 1)[0].map.rows)


def test_ground_is_drawn_mirrored_and_taken_back(author, folder):
    author.press("Rectangle")
    author.press("Plains")
    author.drag((1, 1), (8, 6))
    author.press("Brush")
    author.press("Forest")
    author.drag((1, 1), (3, 1), (3, 3))
    author.page.get_by_text("Mirror or turn a part").click()
    author.press("Choose the part")
    author.drag((1, 1), (4, 3))
    author.click((5, 1))
    author.press("Fill")
    author.press("Hills")
    author.click((4, 6))
    assert rows(author, folder)[:4] == ["fffhhfff", "hhfhhfhh", "hhfhhfhh", "hhhhhhhh"]
    author.page.keyboard.press("Control+z")
    expect(author.page.get_by_role("button", name="Redo")).to_be_enabled()
    assert rows(author, folder)[:2] == ["fff..fff", "..f..f.."]


def test_the_keyboard_alone_paints_and_places(author, folder):
    page = author.page
    page.get_by_role("button", name="Swamp").press("Enter")
    page.locator("#map").focus()
    for key in ["ArrowLeft"] * 8 + ["ArrowUp"] * 6 + ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_contain_text("2,1")
    page.get_by_role("link", name="People it").press("Enter")
    page.get_by_role("button", name="New town").press("Enter")
    page.keyboard.press("Enter")
    expect(author.field("Name")).to_be_focused()
    page.keyboard.type("Reedham")
    page.keyboard.press("Control+s")
    expect(page.locator("#form h2")).to_contain_text("Reedham")
    expect(page.locator("#kept")).to_have_text("Saved")
    world, _ = scenario_world(folder, None, None, 1)
    assert [f.place for f in world.forces.values() if f.name == "Reedham"] == [(2, 1)]
    assert world.map.rows[0][1] == "s"


def test_a_force_shows_its_figures_and_its_faults_on_their_fields(author, folder):
    author.screen("People it")
    author.new("legion", (4, 3))
    author.type(name="<b>Ours</b>")
    author.add("item", kind="iron", count=1000)
    expect(author.form).to_contain_text("It cannot move")
    count = author.field("count", author.group("Item"))
    author.type(author.group("Item"), count="many")
    expect(count).to_have_attribute("aria-invalid", "true")
    expect(author.page.locator("#map path.fault")).to_have_count(1)
    author.page.reload()
    author.screen("Check")
    author.page.locator("#side .fault button").click()
    expect(count).to_be_focused()
    author.type(author.group("Item"), count=10)
    expect(author.form.locator(".fault")).to_have_count(0)
    author.drag((4, 3), (5, 5))
    author.save()
    forces = scenario_world(folder, None, None, 1)[0].forces.values()
    assert [(f.place, f.items) for f in forces if f.name == "<b>Ours</b>"] == [
        ((5, 5), {"iron": 10})
    ]


def test_an_event_is_written_and_tried(starter):
    starter.screen("Write")
    starter.new("event")
    starter.type(name="Comet")
    starter.type(starter.group("When"), turn=1)
    starter.add("tell", to="everyone", text="A hairy star.")
    expect(starter.page.locator(".story")).to_contain_text("Comet")
    starter.screen("Try")
    starter.page.locator('[name="node"]').select_option(label="Comet")
    starter.press("Set it off")
    expect(starter.page.locator("#sheet")).to_contain_text("A hairy star.")
    starter.page.get_by_label("Most turns").fill("1")
    starter.press("Play it out")
    expect(starter.page.get_by_role("row", name="Comet 1")).to_be_visible()


def test_a_rule_is_changed_beside_its_default(author, folder):
    author.screen("Rules")
    author.page.get_by_label("Find a rule").fill("peace_turns")
    author.page.get_by_label("campaign.peace_turns").fill("7")
    author.press("Restore")
    expect(author.page.get_by_label("campaign.peace_turns")).to_have_value("3")
    author.page.get_by_label("campaign.peace_turns").fill("7")
    author.save()
    expect(author.page.locator(".rules .changed")).to_contain_text("3")
    assert scenario_world(folder, None, None, 1)[1].campaign.peace_turns == 7


def test_strokes_made_while_the_line_is_cut_arrive_later(author, folder):
    author.page.context.set_offline(True)
    for place in (1, 1), (3, 1):
        author.page.mouse.click(*author.pixel(place))
    expect(author.page.get_by_role("alert")).to_contain_text("cannot be reached")
    author.page.context.set_offline(False)
    expect(author.page.get_by_role("alert")).to_be_empty()
    assert rows(author, folder)[0][:3:2] == "ff"


def test_a_file_changed_on_disk_is_overwritten_only_if_asked(author, folder):
    author.save()
    author.click((1, 1))
    file = folder / "world.xml"
    theirs = file.read_text() + "<!-- typed -->\n"
    file.write_text(theirs)
    author.press("Save")
    author.press("Decide later")
    assert file.read_text() == theirs
    author.press("Choose which to keep")
    author.press("Save mine over it")
    expect(author.page.locator("#kept")).to_have_text("Saved")
    assert "typed" not in file.read_text()


def test_a_picture_becomes_a_map(page, folder):
    picture = Image.new("RGB", (600, 400), "#2050c0")
    picture.paste("#a0c060", (300, 0, 600, 400))
    picture.save(file := folder.parent / "coast.png")
    page.locator('[type="file"]').set_input_files(file)
    first = rows(begin(page, "A picture"), folder)[0]
    assert first[:8] == "~" * 8 and "~" not in first[-8:]


def test_every_screen_is_clean_under_axe_and_fits_a_phone(page):
    assert serious_faults(page) == []
    author = begin(page, "One that comes with Legends")
    for screen in "Draw", "People it", "Write", "Rules", "Check", "Try":
        author.screen(screen)
        if screen == "People it":
            page.locator("#side .entries button").last.click()
            expect(author.form).to_be_focused()
        if screen == "Write":
            author.press("Story")
            page.locator(".story button").first.click()
        if screen == "Rules":
            page.get_by_label("Find a rule").fill("victory")
        assert serious_faults(page) == [], screen
    page.set_viewport_size(PHONE)
    for screen in "Draw", "People it", "Write", "Rules", "Check", "Try":
        author.screen(screen)
        assert page.locator("main").evaluate("main => main.scrollWidth") <= PHONE["width"], screen


def test_a_fleet_moves_with_the_ground_when_the_map_is_resized(author, folder):
    author.press("Sea")
    author.click((1, 1))
    author.screen("People it")
    author.new("fleet", (1, 1))
    author.screen("Draw")
    author.page.get_by_text("Resize the map").click()
    author.page.get_by_role("spinbutton", name="West").fill("2")
    author.press("Resize")
    author.save()
    text = (folder / "world.xml").read_text("utf-8")
    assert "<row>~~~.......</row>" in text and 'x="3" y="1"' in text
