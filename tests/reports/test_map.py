from itertools import combinations

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageColor, ImageStat

from legends.engine.view import Views
from legends.formats.rules_file import standard_rules
from legends.pdf.kit.shapes import draw_shapes
from legends.pdf.kit.sheet import Sheet
from legends.pdf.map.pages import GM_PAGES, PLAYER_PAGES
from legends.pdf.write import gm_pdf
from legends.present.briefing import Briefing
from legends.present.map import signs
from legends.present.map.panel import panel
from legends.present.map.signs import look
from legends.present.map.windows import Window, bounds, clusters, shrunk, tiles
from legends.present.shapes import RED, RULE, Boxes, Group, Label, Spread
from tests.reports.paper import (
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


def panels(pdf, name="Panel"):
    return [title for _, title, _ in bookmarks(pdf) if title.startswith(name)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(1, 70), st.integers(1, 70)), max_size=300))
def test_each_known_province_is_in_exactly_one_panel_that_fits_the_page(places):
    windows = clusters(places, 16, 22)
    assert all(window.width <= 16 and window.height <= 22 for window in windows)
    assert all(sum(window.holds(place) for window in windows) == 1 for place in places)


def test_tiles_cover_the_map_once():
    whole = Window(1, 1, 37, 50)
    covered = [place for tile in tiles(whole, 16, 22) for place in tile.places()]
    assert sorted(covered) == sorted(whole.places())


def test_the_map_gives_each_known_province_its_move_cost():
    world = plains(5, 5, legion(1, 3, 3)).replace(
        "</map>", '<province x="2" y="2" road="true"/></map>'
    )
    first = pages(papers(start(world)).pdf)[0]
    drawn = first[first.index("provinces 2 3 4") : first.index("sea 1.0")].split()
    assert (drawn.count("1.0"), drawn.count("0.6")) == (8, 1)


def test_forces_far_apart_get_a_panel_each():
    pdf = papers(
        start(plains(300, 300, legion(1, 2, 2), legion(2, 299, 150), legion(3, 9, 299)))
    ).pdf
    assert panels(pdf) == [
        "Panel 1: 1,1 to 3,3",
        "Panel 2: 298,149 to 300,151",
        "Panel 3: 8,298 to 10,300",
    ]
    assert stray_letters(pdf) == ""


def test_neighbouring_panels_overlap_so_that_a_step_across_the_cut_can_be_seen():
    assert panels(gm_pdf(start(plains(30, 4)))) == ["Panel 1: 1,1 to 16,4", "Panel 2: 15,1 to 30,4"]


def test_the_largest_map_takes_the_gm_few_pages():
    pdf = gm_pdf(start(plains(1000, 1000, legion(1, 2, 2))))
    assert panels(pdf)[-1].endswith("to 1000,1000")
    assert len(pages(pdf)) <= GM_PAGES + 3
    [with_heading] = [page for page in pages(pdf) if "the world is" in page]
    assert "100 200 300" in with_heading


def test_a_player_who_knows_a_huge_map_gets_it_small_and_close_ups_of_the_forces():
    record = play(
        start(plains(130, 130, legion(1, 60, 60)), "[campaign]\nlast_turn = 1"), "PLAYER 1"
    )
    pdf = papers(record).pdf
    assert panels(pdf)[-1].endswith("to 130,130")
    assert panels(pdf, "Close-up") == ["Close-up 1: 57,57 to 63,63"]
    assert len(pages(pdf)) <= PLAYER_PAGES + 5


def test_a_crowd_in_one_province_is_one_tag_on_the_map_and_is_listed_in_full():
    crowd = [legion(number, 2, 2, owner=0) for number in range(7001, 7301)]
    whole = text(papers(start(plains(3, 3, legion(1, 2, 2), *crowd))).pdf)
    assert whole.count("7001") == 2  # the tag and the list
    assert all(whole.count(str(number)) == 1 for number in range(7002, 7301))


def test_terrains_differ_in_black_and_white_and_their_tones_in_grey():
    rules, prints, greys = standard_rules(), [], []
    for name in rules.terrain:
        sheet = Sheet(["Avalon"])
        with sheet.drawing(30) as pen:
            draw_shapes(pen, signs.ground(name, rules))
        page = pypdfium2.PdfDocument(sheet.finish())[0]
        tile = page.render(scale=3, grayscale=True, crop=(36, 776, 529, 36)).to_pil()
        prints.append(tile.point(lambda grey: 255 * (grey < 170)))
        red, green, blue = bytes.fromhex(signs.look(name, rules).tone[1:])
        greys.append(0.299 * red + 0.587 * green + 0.114 * blue)
    for a, b in combinations(prints, 2):
        assert ImageStat.Stat(ImageChops.difference(a, b)).sum[0] / 255 > 150
    assert min(abs(a - b) for a, b in combinations(greys, 2)) > 18


def test_in_grey_the_sea_is_far_darker_than_any_land():
    rules = standard_rules()
    for shade in ("paper", "tone"):
        looks = {name: getattr(signs.look(name, rules), shade) for name in rules.terrain}
        greys = {name: ImageColor.getcolor(colour, "L") for name, colour in looks.items()}
        assert greys.pop("sea") + 55 < min(greys.values())


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_known_world_of_40_by_30_fits_two_pages_with_its_key(paper):
    opening = start(plains(40, 30, legion(1, 9, 9)), "campaign.last_turn = 1", paper=paper)
    pdf = papers(play(opening, "PLAYER 1")).pdf
    drawn = [page for page in pages(pdf) if "1.0 1.0" in page or "several forces" in page]
    assert len(drawn) == 2
    assert " ".join(drawn).count("1.0") >= 40 * 30
    assert "edge of the world" in " ".join(drawn)
    assert stray_letters(pdf) == ""


def test_a_terrain_that_the_gm_added_has_a_sign_of_its_own():
    rules = '[terrain]\nlava = { letter = "Z", cost = 3.25 }'
    rules += '\nbog = { letter = "B", cost = 2 }'
    record = start(plains(1, 1, legion(1, 1, 1)).replace(">.<", ">Z<"), rules)
    assert text(papers(record).pdf).count("3.25") == 2
    signs = [look(name, record.rules).sign for name in record.rules.terrain]
    assert all(signs)
    assert len(set(signs)) == len(signs)


@settings(max_examples=50, derandomize=True)
@given(st.sets(st.tuples(st.integers(1, 9), st.integers(1, 9)), max_size=8))
def test_a_window_shrinks_to_the_places_that_it_holds(places):
    window = Window(3, 2, 7, 8)
    held = [place for place in sorted(places) if window.holds(place)]
    assert window.among(places) == held
    assert shrunk(window, places) == (bounds(held) if held else None)


@pytest.mark.parametrize(("cell", "second"), [(20, "+"), (30, "1530")])
def test_a_tag_gives_up_its_id_rather_than_hide_a_move_cost(cell, second):
    town = '<force id="9" kind="location" owner="1" x="2" y="2"/>'
    record = start(plains(3, 3, town, legion(1001, 2, 2), legion(1530, 2, 2, owner=0)))
    scene = Briefing(Views(record).result(1)).scene
    shapes = panel(scene, scene.whole, cell).shapes
    tags = [each for each in shapes if isinstance(each, Spread) and each.words]
    assert [tag.words for tag in tags] == [["1001"], [second]]
    assert tags[1].places == [(signs.UNIT, signs.UNIT)]
    assert tags[1].shift[0] + 1.2 * tags[1].scale > 11 * max(1, 28 / cell)


def test_the_ids_in_the_key_are_six_points():
    document = pypdfium2.PdfDocument(papers(start()).pdf)
    letters = document[len(document) - 1].get_textpage()
    words, matrix = letters.get_text_range(), pypdfium2.raw.FS_MATRIX()
    at = words.index("id", words.index("battle"))
    pypdfium2.raw.FPDFText_GetMatrix(letters, at, matrix)
    assert 6 <= pypdfium2.raw.FPDFText_GetFontSize(letters, at) * matrix.a < 7


def printed(shapes):
    sheet = Sheet(["Avalon"])
    with sheet.drawing(700) as pen:
        draw_shapes(pen, shapes)
    return pypdfium2.PdfDocument(sheet.finish())[0].render(scale=2, grayscale=True).to_pil()


@pytest.mark.parametrize("count", [1, 3, 200])  # so many that the file holds a drawing once
def test_a_spread_looks_as_its_copies_would_one_by_one(count):
    places = [(n * 7 % 13 * 40, n // 13 * 40) for n in range(count)]
    words = [("Ж", "(7)", "P1", "é\\")[n % 4] for n in range(count)]
    under = [Boxes([(1, 2, 12, 8)], RULE, RED), signs.ANCHOR]
    spread = Spread([*under, Label((2, 8), "", 6)], places, 1.5, (3, 4), words)
    copies = [
        Group([*under, Label((2, 8), each, 6)], [(x + 3, y + 4)], 1.5)
        for (x, y), each in zip(places, words, strict=True)
    ]
    assert printed([spread]) != printed([])
    assert ImageChops.difference(printed([spread]), printed(copies)).getextrema()[1] < 40


@pytest.mark.parametrize("cell", [20, 24, 36])
def test_in_a_crowd_no_tag_covers_another_or_a_move_cost(cell):
    forces = [
        legion(10 ** (n % 7) + n, n % 5 + 1, n // 5 % 3 + 1, owner=int(n < 15)) for n in range(30)
    ]
    scene = Briefing(Views(start(plains(5, 3, *forces))).result(1)).scene
    shapes = panel(scene, scene.whole, cell).shapes
    boxes = [
        (x + tag.shift[0], y + tag.shift[1], signs.tag_width(len(words)) * tag.scale, tall)
        for tag in shapes
        if isinstance(tag, Spread) and tag.words
        for tall in [signs.TAG_HEIGHT * tag.scale]
        for (x, y), words in zip(tag.places, tag.words, strict=True)
    ]
    assert len(boxes) > 15
    boxes += [(x * 30 + 1, y * 30 + 1, 10, 5.8) for x in range(5) for y in range(3)]
    for (x, y, wide, tall), (i, j, width, height) in combinations(boxes, 2):
        assert x + wide <= i or i + width <= x or y + tall <= j or j + height <= y
