"""Has HarfBuzz choose and place the glyphs of a word. Few reports need it."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import uharfbuzz  # type: ignore[import-untyped]

from legends.pdf.kit.font_files import cut, registered, renamed
from legends.pdf.kit.scripts import is_backward

_PRIVATE = 0xE000  # ReportLab prints letters, so a glyph that is none gets a code from here on


class Glyph(NamedTuple):
    """Its distances are in thousandths of the font's size."""

    letter: str
    before: float  # how far to move on before it is printed
    after: float
    rise: float


class Cluster(NamedTuple):
    """Letters that are printed as one."""

    start: int  # in the word
    letters: str
    width: float
    glyphs: list[Glyph]


class Shaped(NamedTuple):
    font: str
    is_backward: bool
    clusters: list[Cluster]  # from left to right


@lru_cache(maxsize=1024)
def shaped(script: str, word: str, is_bold: bool) -> Shaped | None:
    """None if the script's font lacks one of its letters."""
    name, font, letters = _font(script, 700 if is_bold else 400)
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([*map(ord, word)])
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if is_backward(word) else "ltr"
    buffer.language = "und"  # or it would be the machine's
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    uharfbuzz.shape(font, buffer)
    placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
    if not all(info.codepoint for info, _ in placed):
        return None
    starts = sorted({info.cluster for info, _ in placed})
    ends = dict(zip(starts, [*starts[1:], len(word)], strict=False))
    clusters, scale = [], 1000 / font.face.upem
    for start, group in groupby(placed, lambda each: each[0].cluster):
        glyphs, width = [], 0
        for info, at in group:
            after = at.x_advance - at.x_offset - font.get_glyph_h_advance(info.codepoint)
            moves = (scale * each for each in (at.x_offset, after, at.y_offset))
            glyphs.append(Glyph(letters[info.codepoint], *moves))
            width += at.x_advance
        clusters.append(Cluster(start, word[start : ends[start]], scale * width, glyphs))
    return Shaped(name, is_backward(word), clusters)


@cache
def _font(script: str, weight: int) -> tuple[str, uharfbuzz.Font, list[str]]:
    """Its name in ReportLab, the font to shape with, and the letter that prints each glyph."""
    from fontTools.ttLib import TTFont  # slow to import

    variable = (files("manimgx_fonts") / f"NotoSans{script}[wght].ttf").read_bytes()
    wanted = uharfbuzz.SubsetInput()
    wanted.keep_everything()
    wanted.pin_axis_location(uharfbuzz.Face(variable), "wght", weight)
    data = cut(variable, wanted)
    tables = TTFont(BytesIO(data), recalcTimestamp=False, recalcBBoxes=False)
    known = {glyph: code for code, glyph in sorted(tables.getBestCmap().items(), reverse=True)}
    order = tables.getGlyphOrder()
    codes = [
        known[glyph] if 0xA0 < known.get(glyph, 0) <= 0xFFFF else _PRIVATE + number
        for number, glyph in enumerate(order)
    ]
    table = tables["cmap"].getcmap(3, 1)
    table.cmap, tables["cmap"].tables = dict(zip(codes[1:], order[1:], strict=True)), [table]
    tables.save(printable := BytesIO())
    font = registered(f"{script}{weight}", renamed(printable.getvalue(), str(weight)))
    return font.name, uharfbuzz.Font(uharfbuzz.Face(data)), [*map(chr, codes)]
