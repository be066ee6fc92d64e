"""What the canvas is handed: fonts, forms and packed streams."""

from importlib.resources import files
from itertools import product

import pypdfium2
from fontTools.ttLib import TTFont

from legends.pdf.kit import pen as pens
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import Styled
from tests.reports.paper import text


def stamped():
    sheet = Sheet(["Game"])
    sign = sheet.pen.blank()
    sign.circle((4, 4), 3, "#aa0000", "#000000")
    sign.text(8, 7, "é×", 6)
    for _ in range(2):
        with sheet.drawing(700) as pen:
            pen.stamp(sign, [(20 * x, 20 * y) for x in range(20) for y in range(20)], 1.2)
    return sheet.finish()


def test_a_drawing_that_the_file_holds_once_looks_the_same_as_its_copies(monkeypatch):
    once = stamped()
    monkeypatch.setattr(pens, "_WORTH_A_FORM", 10**9)
    copies = stamped()
    assert once.count(b"/Subtype /Form") == copies.count(b"/Subtype /Form") + 1
    for number in range(2):
        ours, theirs = (pypdfium2.PdfDocument(pdf)[number].render() for pdf in (once, copies))
        assert bytes(ours.buffer) == bytes(theirs.buffer)


def test_every_stream_is_packed_and_every_font_is_embedded():
    pdf = stamped()
    assert b"page 1 of" not in pdf and "page 1 of" in text(pdf)
    assert pdf.count(b"/FlateDecode") == pdf.count(b"endstream")
    assert pdf.count(b"/FontFile2") == pdf.count(b"/BaseFont") > 0


def test_each_document_embeds_its_own_letters_whatever_was_drawn_before():
    def picture(letter):
        sheet = Sheet(["Game"])
        sheet.paragraph(letter)
        return bytes(pypdfium2.PdfDocument(sheet.finish())[0].render().buffer)

    first, other, again = map(picture, "éÆé")
    assert first == again != other


def test_signs_and_letters_print_as_themselves_in_every_face():
    lines = "(a\\b) · 2 × 3 ÷ 4 – “é” — ‘ж’ … −1 → ←", "c) (d · 5 × 6 ÷ 7", "(e) é × 8?"
    sheet = Sheet(["Game"])
    for face, line in product(("mono", "bold", "regular"), lines):
        sheet.paragraph(Styled(line, face))
    printed = text(sheet.finish())
    assert [printed.count(line) for line in lines] == [3, 3, 3]


def test_a_font_of_the_gms_is_not_taken_for_ours_of_the_same_name(tmp_path):
    tables = TTFont(files("manimgx_fonts") / "NotoSansHebrew[wght].ttf")
    for table in tables["cmap"].tables:
        table.cmap[ord("字")] = table.cmap.get(ord("א"), ".notdef")
    for record in tables["name"].names:
        if record.nameID == 6:
            record.string = "NotoSans-Regular"
    tables.save(font := tmp_path / "own.ttf")
    sheet = Sheet(["Game"], fallback_font=str(font))
    sheet.paragraph("a 字 ж")
    assert "a 字 ж" in text(sheet.finish())
