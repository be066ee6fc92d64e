"""Finds the body of a mail, in whichever of its renderings has lost least."""

import re
from dataclasses import dataclass, field
from email.message import Message
from itertools import islice, pairwise

from legends.common.faults import InputError
from legends.language.line_kinds import is_order, is_player_line
from legends.mail.reading.html_text import STRUCK
from legends.mail.reading.mime import MAIL, children, parameter
from legends.mail.reading.parts import PartReader, is_container, is_typed
from legends.mail.reading.text.markup import has_markup
from legends.mail.reading.text.quoting import is_quoted, without_quotes
from legends.mail.reading.text.wrapping import unflow, was_full

_MAILTO = re.compile(r" ?<mailto:[^<>\s]*>")  # Outlook writes one after each address
_ROW = re.compile(r"\s*\|.*\|\s*")  # of a table, as Yahoo writes one in plain text
_SAMPLE = 1_000  # lines, by which one rendering is judged against another
_MOST_TALK = 3_000  # lines that are no order, comment or marked quotation: each is slow to judge
TOO_LONG = f"the mail has over {_MOST_TALK:,} lines that are not orders. Send a shorter one."


@dataclass
class Body:
    """One rendering of the body."""

    sent: list[str] = field(default_factory=list)
    hard_wrapped: bool = False  # whether it is of a kind that mail programs break into lines
    unread: list[str] = field(default_factory=list)
    is_html: bool = False


def find_body(part: Message, reader: PartReader) -> Body:
    if is_container(part):
        bodies = [find_body(child, reader) for child in children(part)]
        if part.get_content_subtype() == "alternative":
            renderings = [body for body in bodies if body.sent or body.unread]
            return max(renderings, key=_merit, default=Body())
        return Body(
            [line for body in bodies for line in body.sent],
            any(body.hard_wrapped for body in bodies),
            [problem for body in bodies for problem in body.unread],
            all(body.is_html for body in bodies if body.sent),
        )
    if not is_typed(part):
        return Body()
    try:
        lines = _MAILTO.sub("", reader.text(part, MAIL)).removesuffix("\n").split("\n")
    except InputError as error:
        return Body(unread=[str(error)])
    lines = [line.replace("|", " ") if _ROW.fullmatch(line) else line for line in lines]
    if parameter(part, "format").lower() == "flowed":
        return Body(unflow(lines, parameter(part, "delsp").lower() == "yes"))
    is_html = part.get_content_type() == "text/html"
    return Body(lines, hard_wrapped=not is_html, is_html=is_html)


def within_the_limit(sent: list[str]) -> list[str]:
    talk = (
        at
        for at, line in enumerate(sent)
        if line.strip() and not (line[0] == "#" or is_quoted(line) or is_order(line))
    )
    return sent[: next(islice(talk, _MOST_TALK, None), None)]


def _merit(body: Body) -> tuple[bool, bool, bool, bool, bool, int]:
    """The plain rendering comes first and wins a tie, but it may have lost lines or quotations."""
    sent = body.sent[:_SAMPLE]
    own = without_quotes(sent).lines
    may_be_wrapped = any(line.strip() and was_full(above, line) for above, line in pairwise(own))
    return (
        own != sent or any(map(is_player_line, sent)),
        STRUCK in body.sent[-1:],  # the plain rendering shows such text as if it stood
        not (body.hard_wrapped and may_be_wrapped),
        own != sent,
        body.is_html or not any(map(has_markup, own)),
        sum(map(is_order, own)),
    )
