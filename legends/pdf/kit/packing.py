"""Has ReportLab pack a file's streams lightly: its own way takes four times as long."""

import zlib
from functools import lru_cache, partial

from reportlab.pdfbase.pdfdoc import PDFDocument

_packed_font = lru_cache(maxsize=8)(partial(zlib.compress, level=9))  # reports share their cuts


class _Flate:
    pdfname = "FlateDecode"

    def encode(self, content: str | bytes) -> bytes:
        if isinstance(content, bytes):
            return _packed_font(content)
        return zlib.compress(content.encode(), 3)


def pack_lightly() -> None:
    """It applies to a canvas that has no compression of its own."""
    PDFDocument.defaultStreamFilters = [_Flate()]
