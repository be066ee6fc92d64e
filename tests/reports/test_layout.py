import gc
import re
import weakref
from pathlib import Path
from typing import get_args

import pymupdf_fonts
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legends.common.faults import LegendsError
from legends.pdf.kit.font_files import fallback_font
from legends.pdf.kit.fonts import typeface
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.table import table
from legends.present.blocks import Band, Column, Layout, Phrase, strong
from tests.reports.paper import bookmarks, pages, stray_letters, text


def typed(words):
    return Phrase(words, "typed")


def printed(*paragraphs, **options):
    sheet = Sheet(["Avalon"], **options)
    for paragraph in paragraphs:
        sheet.paragraph(paragraph)
    return sheet.finish()


@pytest.mark.parametrize("look", [str, strong, typed])
@pytest.mark.parametrize(
    "words", ["Žofie Łącka", "Αχιλλέας", "Дружина", "<b>&amp;</b>", r"a) Tj (b \051 \\", "1.3 × 7"]
)
def test_text_prints_as_it_is(look, words):
    assert words in text(printed(look(words)))


def test_more_letters_than_one_font_subset_holds_all_print():
    letters = "".join(map(chr, [*range(0x410, 0x450), *range(0x3B1, 0x3C9), *range(0xC0, 0x130)]))
    assert letters in text(printed(letters)).replace(" ", "")


def test_a_letter_that_no_font_has_is_shown_by_its_code():
    assert "Lord [U+9F8D] of [U+1F409]" in text(printed("Lord 龍 of 🐉"))


def test_the_gms_font_prints_what_the_bundled_ones_lack(tmp_path):
    font = tmp_path / "fira.ttf"
    font.write_bytes(Path(pymupdf_fonts.__file__).read_bytes())
    with pytest.raises(LegendsError, match="no TrueType font"):
        fallback_font(str(font))
    font.write_bytes(pymupdf_fonts.myfont("figo"))
    assert "[U+2196]" in text(printed("↖"))
    assert "↖" in text(printed("↖", fallback_font=str(font)))


def test_a_font_that_has_gone_does_not_stop_a_report(tmp_path):
    assert "[U+9F8D]" in text(printed("龍", fallback_font=str(tmp_path / "gone.ttf")))


def test_a_document_does_not_depend_on_those_drawn_before_it():
    first = printed("Ωμέγα × 2", strong("Жук"))
    printed(typed("Жук →"), strong("× ÷"), "αγέμΩ")
    assert printed("Ωμέγα × 2", strong("Жук")) == first


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("iW Ж龍\xa0", max_size=200), st.floats(50, 300))
def test_wrapping_loses_no_letter_and_overruns_no_line(words, room):
    face = typeface("regular", None)
    lines = face.wrap(words, 8, room)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert all(face.width(line, 8) <= room + 1e-6 for line in lines)


def test_a_long_table_repeats_its_header_and_every_page_is_numbered():
    sheet = Sheet(["Avalon", "Saltmarch", "Turn 3"])
    rows = [Band("Elves"), *((f"row{n}.", "1") for n in range(180))]
    table(sheet, [Column("Name", 1), Column("Count", 1)], rows)
    found = pages(sheet.finish())
    assert len(found) == 3
    for number, page in enumerate(found, 1):
        assert page.startswith("Name Count Elves" + ", continued" * (number > 1))
        assert f"page {number} of 3" in page
        assert "Avalon · Saltmarch · Turn 3" in page
    assert all(f"row{n}." in " ".join(found) for n in range(180))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40), min_size=1, max_size=300), st.sampled_from(get_args(Layout)))
def test_a_table_in_any_layout_prints_each_row_once_in_order_and_on_the_page(lengths, layout):
    rows = [
        (f"r{n}.", ["word " * (words > 30) * words] * (1 + words // 38 * 9)) if words else Band("B")
        for n, words in enumerate(lengths)
    ]
    sheet = Sheet(["Avalon"])
    table(sheet, [Column("A", 1), Column("B", 3)], rows, layout=layout)
    pdf = sheet.finish()
    assert re.findall(r"r(\d+)\.", text(pdf)) == [str(n) for n, each in enumerate(lengths) if each]
    assert stray_letters(pdf) == ""


def test_a_narrow_table_stands_in_columns():
    sheet = Sheet(["Avalon"])
    table(sheet, [Column("Name", 1), Column("Count", 1)], [("row", "1")] * 200, layout="fitted")
    [page] = pages(sheet.finish())
    assert page.count("Name Count") == 4


def test_columns_are_never_so_narrow_as_to_break_a_word():
    sheet, word = Sheet(["Avalon"]), "bottomless-bag-of-holding-things"
    rows = [("a common name", "1")] * 60 + [(word, "1")]
    table(sheet, [Column("Name", 1), Column("Count", 1)], rows, layout="fitted")
    assert word in text(sheet.finish())


def test_a_row_or_note_taller_than_a_page_is_split_and_nothing_is_lost():
    sheet = Sheet(["Avalon"])
    table(sheet, [Column("A", 1), Column("B", 1)], [("x" * 9000, [f"p{n}." for n in range(200)])])
    sheet.callout("Note", "\n".join(f"n{n}." for n in range(200)))
    pdf = sheet.finish()
    whole = text(pdf)
    assert whole.count("x") == 9000
    assert all(f"p{n}." in whole and f"n{n}." in whole for n in range(200))
    assert stray_letters(pdf) == ""


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_the_paper_is_as_asked(paper, size):
    page = pypdfium2.PdfDocument(printed("x", paper=paper))[0]
    assert tuple(map(round, page.get_size())) == size


def test_a_band_is_never_left_at_the_foot_of_a_page_without_its_row():
    for short in range(54, 68):
        sheet = Sheet(["Avalon"])
        rows = [*[("filler",)] * short, Band("Round 4"), (["first blow"] * 6,)]
        table(sheet, [Column("What", 1)], rows)
        (page,) = [page for page in pages(sheet.finish()) if "Round 4" in page]
        assert "Round 4 first blow" in page


def test_every_object_stands_where_the_files_index_says():
    """A viewer mends a wrong index in silence, and a printer may not."""
    pdf = printed("Žofie’s Дружина", strong("a) \\"))
    index = pdf[int(pdf.split()[-2]) :]
    assert index.startswith(b"xref")
    places = re.findall(rb"(\d{10}) 00000 n", index)
    assert len(places) == pdf.count(b"\nendobj\n")
    for number, place in enumerate(places, 1):
        assert pdf[int(place) :].startswith(b"%d 0 obj" % number)


@given(st.text(st.characters(max_codepoint=0x17F), max_size=300) | st.just("\x01" * 256))
def test_a_text_is_as_wide_as_its_letters_together(words):
    face = typeface("regular", None)
    assert face.width(words, 8) == pytest.approx(sum(face.width(letter, 8) for letter in words))


def test_a_long_report_keeps_its_first_and_last_marks_on_every_page():
    sheet = Sheet(["Avalon"])
    for number in range(1, 31):
        sheet.new_page()
        sheet.paragraph(f"Дружина {number}")
    for number, page in enumerate(pages(sheet.finish()), 1):
        assert f"Дружина {number}" in page and f"page {number} of 30" in page
    assert number == 30


def test_a_finished_report_is_freed_without_the_garbage_collector():
    gc.disable()  # as good as off during a turn
    try:
        sheet = Sheet(["Avalon"])
        table(sheet, [Column("Force", 1)], [["Outriders"], [["Grey", "Gull"]]], layout="fitted")
        left = weakref.ref(sheet)
        del sheet
        assert left() is None
    finally:
        gc.enable()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("iW(×Ж", min_size=1, max_size=4), min_size=1), st.floats(-9, 99))
def test_a_line_that_is_begun_takes_as_many_whole_words_as_fit(words, left):
    face = typeface("regular", None)
    first, *rest = face.wrap(" ".join(words), 8, 100, left)
    fitting = [n for n in range(len(words) + 1) if face.width(" ".join(words[:n]), 8) <= left]
    assert first.split() == words[: max(fitting, default=0)]
    assert " ".join([first, *rest]).split() == words


@pytest.mark.parametrize("below", ["row", "drawing"])
def test_headings_go_over_the_page_with_what_they_head(below):
    for lines in range(52, 66):
        sheet = Sheet(["Avalon"])
        sheet.paragraph("\n".join(["filler"] * lines))
        sheet.heading("Supply", keep=0)
        sheet.subheading("Camps", keep=0, bookmark=True)
        if below == "row":
            table(sheet, [Column("", 1)], [(["oats"] * 11,)])
        else:
            with sheet.drawing(110) as pen:
                pen.text(0, 10, "oats")
        pdf = sheet.finish()
        [page] = [n for n, words in enumerate(pages(pdf)) if "Supply" in words or "Camps" in words]
        assert "Supply Camps oats" in pages(pdf)[page]
        assert bookmarks(pdf) == [(0, "Supply", page), (1, "Camps", page)]


def test_headings_that_head_nothing_or_a_whole_page_cost_no_paper():
    sheet = Sheet(["Avalon"])
    sheet.heading("Orders")
    for number in range(100):
        sheet.subheading(f"Player {number}")
    assert len(pages(sheet.finish())) == 3
    sheet = Sheet(["Avalon"])
    sheet.paragraph("First")
    sheet.heading("Map")
    with sheet.drawing(sheet.height - 5) as pen:
        pen.text(0, 10, "land")
    assert len(pages(sheet.finish())) == 2
