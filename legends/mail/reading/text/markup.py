"""Undoes the stars and spelt-out links that a mail program writes for bold and linked words."""

import re

from legends.language.line_kinds import is_heading, is_order, is_player_line

_TARGET = r"(?:tel|callto|sms|mailto|https?|x-apple-data-detectors):[^<>()\[\]\s]{0,500}"
_LINK = re.compile(rf" ?(?:<{_TARGET}>|\[{_TARGET}\]|\( ?{_TARGET} ?\)|<\(?\d[\d()%+-]{{5,40}}>)")
_NAMED_LINK = re.compile(rf"\[([^\[\]]{{1,200}})\]\({_TARGET}\)")
_EMPHASIS = re.compile(
    r"(?<![^\s*_/@])(\*{1,3}|_{1,2}|/)([^\s*_/](?:[^*]{0,200}?[^\s*])??)\1(?![^\s*_/])"
)
_SIGN = re.compile(r"[*_/<\[(]")


def without_markup(line: str) -> str:
    """The line as it was shown, if it is one of an order file. Any other is left alone."""
    if len(line) > 2_000 or not _SIGN.search(line):
        return line
    bare = _LINK.sub("", _NAMED_LINK.sub(r"\1", line))
    if not is_player_line(bare) and bare.split()[:1] != ["PASSWORD"]:  # a password may have stars
        bare = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", bare))
    return bare if bare != line and (is_order(bare) or is_heading(bare)) else line


def has_markup(line: str) -> bool:
    return without_markup(line) != line or (is_player_line(line) and "*" in line)
