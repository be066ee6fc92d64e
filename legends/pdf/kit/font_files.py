"""Loads fonts, and makes them known to ReportLab."""

from collections.abc import Container, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pymupdf_fonts
import uharfbuzz  # type: ignore[import-untyped]
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont, TTFontFace

from legends.common.faults import LegendsError


class Font(NamedTuple):
    name: str  # in ReportLab
    codes: Container[int]  # of the letters that it holds


class _UsualFace(TTFontFace):
    """Most documents embed the same letters of it, so it cuts those out once."""

    def makeSubset(self, subset: Sequence[int]) -> bytes:
        return _subset(self, tuple(subset))


_subset = lru_cache(maxsize=8)(TTFontFace.makeSubset)


@cache
def bundled_font(name: str) -> Font:
    return registered(name, renamed(pymupdf_fonts.myfont(name), name))


@cache
def western_font(name: str) -> Font:
    """Only what most reports print, which is quick to load and small to embed."""
    letters = bytes(range(32, 256)).decode("cp1252", "ignore") + "←→−≤≥"
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, letters))
    wanted.layout_feature_tag_set.clear()
    return registered(f"{name}-western", cut(pymupdf_fonts.myfont(name), wanted), has_ascii=True)


@cache
def fallback_font(path: str) -> Font:
    """The GM's own font. Call it when settings are read, to hear early that it will not do."""
    try:
        data = Path(path).read_bytes()
        name = sha256(data).hexdigest()[:12]
        return registered(name, renamed(data, name))
    except Exception as error:  # two libraries read it, and each fails in many ways
        cause = error.strerror if isinstance(error, OSError) else "it is no TrueType font"
        raise LegendsError(f"the font {path} cannot be used ({cause}). Name a .ttf file.") from None


def cut(font: bytes, wanted: uharfbuzz.SubsetInput) -> bytes:
    """Hints are left out too: they are half of a font's bytes, and print does not need them."""
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    data: bytes = uharfbuzz.subset(uharfbuzz.Face(font), wanted).blob.data
    return data


def renamed(font: bytes, ending: str) -> bytes:
    """ReportLab takes two fonts for one if their files give the same PostScript name."""
    from fontTools import ttLib  # slow to import

    tables = ttLib.TTFont(BytesIO(font), fontNumber=0, recalcTimestamp=False, recalcBBoxes=False)
    names = tables["name"]
    name = f"{names.getDebugName(6)}-{ending}"
    names.removeNames(nameID=6)
    names.setName(name, nameID=6, platformID=3, platEncID=1, langID=0x409)  # Windows, in English
    tables.save(file := BytesIO())
    return file.getvalue()


def registered(name: str, data: bytes, *, has_ascii: bool = False) -> Font:
    """With `has_ascii`, every file holds its ASCII letters, each under its own code."""
    font = TTFont(name, BytesIO(data), asciiReadable=has_ascii)
    if has_ascii:
        font.face = _UsualFace(BytesIO(data))
    registerFont(font)
    return Font(name, uharfbuzz.Face(data).unicodes)
