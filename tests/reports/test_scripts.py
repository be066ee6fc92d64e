"""Names in scripts whose letters join, change places or run from right to left."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.scripts import in_print_order
from legends.pdf.kit.shaping import shaped
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import Styled
from tests.reports.paper import bookmarks, text

NAMES = [
    "שלום", "محمد", "क्षत्रिय", "শ্রীকৃষ্ণ", "ਸਿੰਘ", "ગુજરાતી", "ଓଡ଼ିଆ", "கொடி", "తెలుగు", "ಕನ್ನಡ",
    "മലയാളം", "ලංකා", "น้ำที่",
]  # fmt: skip


def printed(*lines, size=9):
    sheet = Sheet(["Game"])
    for line in lines:
        sheet.paragraph(line, size)
    return sheet.finish()


def left_to_right(line):
    """The letters on the paper, by where they stand. The reader turns brackets round."""
    page = pypdfium2.PdfDocument(printed(line))[0].get_textpage()
    boxes = [(page.get_charbox(n), page.get_text_range(n, 1)) for n in range(page.count_chars())]
    return "".join(letter for box, letter in sorted(boxes) if box[1] > 700 and letter.isalnum())


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("שלום", "םולש"),
        ("אב גד (101), הו (102) march", "דגבא101וה102march"),
        ("אב 12 soldiers", "בא12soldiers"),
        ("to אב 7 (5)", "to7בא5"),
        ("אב 120 גד", "דג120בא"),
        ("د ١٢٣ ر", "ر١٢٣د"),
    ],
)
def test_a_right_to_left_name_runs_backwards_and_keeps_its_place_in_the_sentence(line, seen):
    assert left_to_right(line) == seen


def test_brackets_within_a_right_to_left_phrase_face_inwards():
    assert in_print_order("אב (גד) הו") == "הו (גד) אב"
    assert in_print_order("אב גד!") == "!גד אב"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("אב (גד) (101) left", "(גד) אב (101) left"),
        ("אב (גד) 12 (101)", "12 (גד) אב (101)"),
        ('named "אב 12" now', 'named "12 אב" now'),
        ("named “אב 12”.", "named “12 אב”."),
        ("to [אב] גד now", "to גד [אב] now"),
        ('to אב "גד" now', 'to "גד" אב now'),
        ("to אב “גד” now", "to “גד” אב now"),
        ("a town (אב גד) 12", "a town (גד אב) 12"),
        ("a town (אב (גד))", "a town ((גד) אב)"),
        ('no order "אב גד".', 'no order "גד אב".'),
    ],
)
def test_a_bracket_at_the_end_of_a_name_goes_with_its_partner(line, shown):
    assert in_print_order(line) == shown


def test_letters_join_and_change_places():
    def glyphs(script, word):
        return [g.letter for each in shaped(script, word, False).clusters for g in each.glyphs]

    assert glyphs("Arabic", "سسس") != 3 * glyphs("Arabic", "س")
    assert len(glyphs("Devanagari", "क्ष")) == 1
    assert glyphs("Devanagari", "कि")[1] == "क"  # the vowel is typed last and printed first


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_printed_as_wide_as_it_is_measured(name):
    for face in "regular", "bold", "mono":
        pdf = printed(Styled(f"{name}|", face), size=40)
        assert "[U+" not in text(pdf)
        page = pypdfium2.PdfDocument(pdf)[0].get_textpage()
        bar = page.get_charbox(page.get_text_range().index("|"), loose=True)[0] - 36
        assert bar == pytest.approx(typeface(face, None).width(name, 40), abs=1)


def test_a_name_can_be_searched_for():
    assert "क्षत्रिय" in text(printed("Lord क्षत्रिय (7)"))


def test_the_bytes_depend_on_nothing_that_was_printed_before_and_plain_text_loads_no_shaper():
    script = (
        "import sys; from tests.reports.test_scripts import *; printed('Zoë × 2');"
        "assert not {'fontTools', 'bidi', 'manimgx_fonts'} & {*sys.modules};"
        "sys.stdout.buffer.write(printed(*NAMES[:3]))"
    )
    fresh = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    printed("श्री हिन्दी", "عبد الله", "é")
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: printed(*NAMES[:3]), range(8))) == {fresh}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.text(
        "".join(NAMES[:3]) + "\u05b8\u05ff\u200d\u200f\u202e\t\f\xa0١(1) \\a\ud800", max_size=200
    )
)
def test_any_mixture_prints(words):
    sheet = Sheet([words])
    sheet.heading(f"A{words}")
    sheet.paragraph(f"{words} end")
    pdf = sheet.finish()
    assert "end" in text(pdf)
    assert len(bookmarks(pdf)) == 1
