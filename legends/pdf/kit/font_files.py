"""Loads fonts, and makes them known to ReportLab."""

from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from struct import error as struct_error

import pymupdf_fonts
import uharfbuzz  # type: ignore[import-untyped]
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from legends.common.faults import LegendsError


@cache
def bundled_font(name: str) -> TTFont:
    return registered(name, pymupdf_fonts.myfont(name))


@cache
def western_font(name: str) -> TTFont:
    """Only what most reports print, which is quick to load and small to embed."""
    letters = bytes(range(32, 256)).decode("cp1252", "ignore") + "←→−≤≥"
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, letters))
    wanted.layout_feature_tag_set.clear()
    return registered(f"{name}-western", cut(pymupdf_fonts.myfont(name), wanted), has_ascii=True)


@cache
def fallback_font(path: str) -> TTFont:
    """The GM's own font. Call it when settings are read, to hear early that it will not do."""
    try:
        data = Path(path).read_bytes()
        return registered(sha256(data).hexdigest()[:12], data)
    except (OSError, TTFError, struct_error, LookupError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is no TrueType font"
        raise LegendsError(f"the font {path} cannot be used ({cause}). Name a .ttf file.") from None


def cut(font: bytes, wanted: uharfbuzz.SubsetInput) -> bytes:
    """Hints are left out too: they are half of a font's bytes, and print does not need them."""
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    data: bytes = uharfbuzz.subset(uharfbuzz.Face(font), wanted).blob.data
    return data


def registered(name: str, data: bytes, *, has_ascii: bool = False) -> TTFont:
    """With `has_ascii`, every file holds its ASCII letters, each under its own code."""
    font = TTFont(name, BytesIO(data), asciiReadable=has_ascii)
    # ReportLab takes two fonts for one if their faces have the same name.
    font.face.name += f"-{name}".encode()
    registerFont(font)
    return font


def holds(font: TTFont, code: int) -> bool:
    return bool(font.face.charToGlyph.get(code))
