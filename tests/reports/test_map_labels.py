"""No label on a paper map covers another or is under 6 points, as the PDF is read back."""

from ctypes import addressof
from math import hypot
from random import Random

import pypdfium2
import pytest
from pypdfium2 import raw

from legends.pdf.report import report_pdf
from legends.pdf.write import gm_pdf
from legends.present.chronicle.report import chronicle
from legends.service.design.trying import map_pdf
from tests.battle.test_war import host, keep
from tests.campaign.realm import Realm
from tests.reports.paper import bookmarks, legion, papers, plains, start, text

NAMES = ["Ur", "Wormwood Hammam", "Highgate", "Llanfairpwllgwyngyll", "Москва", "WWWW QQQ", "שלום"]
RULES = '[terrain]\nlava = { letter = "Z", cost = 12.25 }\nbog = { letter = "B", cost = 2 }'


def labels(page):
    """Each piece of text, with its size in points and the box of its ink."""
    letters, matrix, found = page.get_textpage(), raw.FS_MATRIX(), {}
    for index in range(letters.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(letters, index))
        if letter.strip() and (piece := raw.FPDFText_GetTextObject(letters, index)):
            raw.FPDFText_GetMatrix(letters, index, matrix)
            size = raw.FPDFText_GetFontSize(letters, index) * hypot(matrix.a, matrix.b)
            found.setdefault(addressof(piece.contents), []).append(
                (letter, size, *letters.get_charbox(index))
            )
    for each in found.values():
        words, sizes, lefts, bottoms, rights, tops = zip(*each, strict=True)
        yield min(lefts), max(rights), min(bottoms), max(tops), min(sizes), "".join(words)


def check(pdf, heading="Map", most=2):
    first = next(page for _, title, page in bookmarks(pdf) if title == heading)
    for page in list(pypdfium2.PdfDocument(pdf))[first : first + most]:
        found = sorted(labels(page))
        assert len(found) > 10
        for index, (_, right, bottom, top, size, words) in enumerate(found):
            assert size >= 5.995, words
            for left, _, under, over, _, other in found[index + 1 :]:
                if left >= right - 0.1:
                    break
                assert under >= top or over <= bottom, (words, other)


def crowded(seed, width, height, players=2):
    """Towns, forces and named places, in a few knots."""
    dice = Random(seed)
    things = [f'<player id="{n}"/>' for n in range(2, players + 1)]
    knots = [(dice.randint(1, width), dice.randint(1, height)) for _ in range(1 + width // 15)]

    def place():
        x, y = dice.choice(knots)
        return max(1, x - dice.randrange(6)), max(1, y - dice.randrange(4))

    for number in range(1, 7 + players):
        (x, y), name = place(), dice.choice(NAMES)
        where = f'owner="{number % (players + 1)}" name="{name}" x="{x}" y="{y}"'
        things.append(f'<force id="{number}" kind="location" {where}/>')
    for n in range(200, 230):
        number = dice.choice([0, 1000, 10_000, 100_000]) + n
        things.append(legion(number, *place(), n % 3))
    rows = ("".join(dice.choices(".fZB", k=width)) for _ in range(height))
    ground = "".join(f"<row>{row}</row>" for row in rows)
    head = f'<world format="1" name="Steppe" seed="1"><map>{ground}</map><player id="1"/>'
    return start(f"{head}{''.join(things)}</world>", RULES)


@pytest.mark.parametrize(
    ("seed", "width", "height"), [(0, 7, 5), (1, 16, 9), (2, 24, 6), (3, 20, 8)]
)
def test_a_players_map_the_gms_and_the_designers(seed, width, height):
    record = crowded(seed, width, height)
    for pdf in papers(record).pdf, gm_pdf(record), map_pdf(record):
        check(pdf)


def test_the_numbers_of_panels_that_lie_close_in_a_wide_world():
    knots = [(990, 3), *((3 + 7 * n, 3 + 7 * n) for n in range(14))]
    world = plains(1000, 100, *(legion(n, *place) for n, place in enumerate(knots, 1)))
    pdf = papers(start(world)).pdf
    assert "Panel 6" in text(pdf)
    check(pdf, most=1)


def test_the_numbers_round_a_battlefield():
    realm = Realm(host(1001, 2, 200), keep(90))
    realm.turn("ATTACK 1001 2001")
    pdf = papers(realm.record, 1).pdf
    assert "Battle at" in text(pdf)
    for page in pypdfium2.PdfDocument(pdf):
        assert [words for *_, size, words in labels(page) if size < 5.995] == []


def test_the_sides_numbers_in_a_chronicle():
    record = crowded(4, 120, 80, players=40)
    record.world.winners = ["player-1"]
    check(report_pdf(chronicle(record, [record])), "The world at the end", 1)


def test_a_town_with_a_garrison_keeps_its_whole_name_and_the_id():
    town = '<force id="9" kind="location" owner="1" name="Highgate" x="12" y="2"/>'
    page = pypdfium2.PdfDocument(map_pdf(start(plains(25, 3, town, legion(1001, 12, 2)))))[0]
    words = [each[-1] for each in labels(page)]
    assert "P1Highgate" in words
    assert words.count("P1") == 3  # and twice in the key
