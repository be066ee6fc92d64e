"""Turns a file's edited text into bytes that differ from the old ones only where it was edited."""

import re
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher

from legends.common.faults import InputError
from legends.common.files import LINE_END, Guessed, decode
from legends.formats.xml_file import declared_charset, xml_text

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")  # a mark stays as a letter
_ENDS = re.compile(f"{LINE_END.pattern}|\n")
_PADDING = "\0\x1a"


def saved_like(old: bytes, text: str, *, is_xml: bool) -> bytes:
    """A letter that the encoding lacks is a reference in XML, and makes any other file UTF-8."""
    read = xml_text if is_xml else decode
    with suppress(InputError):  # what is no text has no ways to follow
        was = read(old, "")
        older = was.charset if isinstance(was, Guessed) else old.isascii() and declared_charset(old)
        for charset in [older] if older else _UNICODE:
            typed = old.decode(charset, "replace")
            if LINE_END.sub("\n", typed).removeprefix("\ufeff").rstrip(_PADDING) == was:
                mark = "\ufeff" * typed.startswith("\ufeff")
                padding = typed[len(typed.rstrip(_PADDING)) :]
                new = mark + _with_ends(text, was, _ENDS.findall(typed)) + padding
                with suppress(UnicodeError):
                    data = new.encode(charset, "xmlcharrefreplace" if is_xml else "strict")
                    if not older or isinstance(read(data, ""), Guessed) or data.isascii():
                        return data
                return new.encode()
    return text.encode()


def _with_ends(text: str, was: str, ends: list[str]) -> str:
    """A line that was there keeps its own end, and a new one has the commonest."""
    counts = Counter(ends or "\n")
    lines, usual = text.split("\n"), max(("\n", "\r\n", "\r"), key=lambda end: counts[end])
    new_ends = [usual] * (len(lines) - 1)
    if counts.keys() != {usual}:
        matcher = SequenceMatcher(None, was.split("\n")[:-1], lines[:-1])
        for _, start, stop, new_start, new_stop in matcher.get_opcodes():
            same = min(stop - start, new_stop - new_start)
            new_ends[new_start : new_start + same] = ends[start : start + same]
    return "".join(line + end for line, end in zip(lines, [*new_ends, ""], strict=True))
