"""The objects of a PDF file, as bytes.

ReportLab reads and cuts the fonts. Its own objects took a tenth of a turn's time to put together,
mostly on fonts and bookmarks that differ little from one report to the next.
"""

import re
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate

from reportlab.pdfbase.ttfonts import TTFont
from zlib_ng import zlib_ng

_SYMBOLIC, _NONSYMBOLIC = 4, 32  # a font's flags
_RANGE = 100  # the most entries in one part of a font's map to Unicode


class PdfFile:
    """Objects count from 1. It holds no date, so the same turn gives the same bytes."""

    def __init__(self) -> None:
        self._objects: list[bytes] = []

    def add(self, body: str | bytes = b"") -> int:
        self._objects.append(body.encode() if isinstance(body, str) else body)
        return len(self._objects)

    def fill(self, number: int, body: str) -> None:
        """For an object that was added empty, so that others could refer to it."""
        self._objects[number - 1] = body.encode()

    def add_font(self, font: TTFont, codes: tuple[int, ...]) -> int:
        """`codes` are the letters that its bytes stand for."""
        program, letters, descriptor, about = _font(font, codes)
        described = self.add(f"<<{descriptor}/FontFile2 {self.add(program)} 0 R>>")
        unicode = self.add(letters)
        return self.add(f"<<{about}/FontDescriptor {described} 0 R/ToUnicode {unicode} 0 R>>")

    def finish(self, root: int, info: int) -> bytes:
        parts = [b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"]
        parts += [b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(self._objects, 1)]
        *starts, end = accumulate(map(len, parts))
        size = len(parts)
        parts.append(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        parts.append(b"%010d 00000 n \n" * len(starts) % tuple(starts))
        parts.append(b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\n" % (size, root, info))
        parts.append(b"startxref\n%d\n%%%%EOF\n" % end)
        return b"".join(parts)


def stream(data: bytes, level: int = 1, about: str = "") -> bytes:
    packed = zlib_ng.compress(data, level)
    head = f"<</Filter/FlateDecode/Length {len(packed)}{about}>>\nstream\n"
    return b"%b%b\nendstream" % (head.encode(), packed)


def string(text: str) -> str:
    """In hexadecimal, so that no text can end it early."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


@lru_cache(maxsize=64)  # most reports use the very same cuts
def _font(font: TTFont, codes: tuple[int, ...]) -> tuple[bytes, bytes, str, str]:
    face = font.face
    program = face.makeSubset(list(codes))
    tag = "".join(chr(65 + byte % 26) for byte in sha256(program).digest()[:6])
    name = re.sub("[^A-Za-z0-9-]", "", face.name.decode("latin-1"))
    widths = " ".join(f"{face.charWidths.get(code, face.defaultWidth):g}" for code in codes)
    descriptor = (
        f"/Type/FontDescriptor/FontName/{tag}+{name}/Flags {face.flags & ~_NONSYMBOLIC | _SYMBOLIC}"
        f"/FontBBox[{' '.join(f'{side:g}' for side in face.bbox)}]/ItalicAngle {face.italicAngle:g}"
        f"/Ascent {face.ascent:g}/Descent {face.descent:g}/CapHeight {face.capHeight:g}"
        f"/StemV {face.stemV:g}"
    )
    about = (
        f"/Type/Font/Subtype/TrueType/BaseFont/{tag}+{name}"
        f"/FirstChar 0/LastChar {len(codes) - 1}/Widths[{widths}]"
    )
    return stream(program, 6, f"/Length1 {len(program)}"), _letters(codes), descriptor, about


def _letters(codes: tuple[int, ...]) -> bytes:
    """The map by which text is searched and copied."""
    pairs = [f"<{byte:02X}> <{code:04X}>" for byte, code in enumerate(codes) if code]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <00> <FF> endcodespacerange",
    ]
    for start in range(0, len(pairs), _RANGE):
        part = pairs[start : start + _RANGE]
        lines += [f"{len(part)} beginbfchar", *part, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return stream("\n".join(lines).encode(), 6)
