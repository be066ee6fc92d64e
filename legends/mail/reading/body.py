"""What the player typed in the mail itself, with quotations, signature and wrapping undone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message

from legends.common.faults import InputError
from legends.common.prose import listing
from legends.language.blocks import find_blocks
from legends.language.line_kinds import is_heading, is_order, is_player_line, mentions_an_order
from legends.mail.reading.html_text import STRUCK
from legends.mail.reading.mime import MAIL, children, parameter
from legends.mail.reading.parts import PartReader, is_container, is_typed
from legends.mail.reading.quoting import is_quoted, without_quotes, without_signature
from legends.mail.reading.talk import is_farewell
from legends.mail.reading.wrapping import may_be_wrapped, rejoin, unflow

_MAILTO = re.compile(r" ?<mailto:[^<>\s]*>")  # Outlook writes one after each address
_ROW = re.compile(r"\s*\|.*\|\s*")  # of a table, as Yahoo writes one in plain text
_SAMPLE = 1_000  # lines, by which one rendering is judged against another


@dataclass
class Body:
    """One rendering of the body."""

    sent: list[str] = field(default_factory=list)
    hard_wrapped: bool = False  # whether it is of a kind that mail programs break into lines
    unread: list[str] = field(default_factory=list)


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
    return Body(lines, hard_wrapped=part.get_content_type() != "text/html")


def _merit(body: Body) -> tuple[bool, bool, bool, bool, int]:
    """The plain rendering comes first and wins a tie, but it may have lost lines or quotations."""
    sent = body.sent[:_SAMPLE]
    own = without_quotes(sent)
    return (
        own != sent or any(map(is_player_line, sent)),
        STRUCK in body.sent[-1:],  # the plain rendering shows such text as if it stood
        not (body.hard_wrapped and may_be_wrapped(own)),
        own != sent,
        sum(map(is_order, own)),
    )


def mend(sent: list[str], hard_wrapped: bool) -> tuple[str, list[str]]:
    """The order text in the lines `sent`, and a note of each guess that it took."""
    own, joined = without_quotes(sent), list[int]()
    notes = list(_on_quotations(sent, own))
    texts = {at: own[at] for span in find_blocks(own) for at in range(span.start, span.stop)}
    own = ["END" if at in texts else line for at, line in enumerate(own)]
    if hard_wrapped:
        own, joined = rejoin(own)
    kept = [texts.get(at, line) for at, line in enumerate(without_signature(own))]
    if joined := [number for number in joined if number <= len(kept)]:
        notes.append(
            f"Your mail program seems to have wrapped long lines: {_lines(joined)} joined to the "
            "line above. If that is wrong, send the orders again as an attached .txt file."
        )
    return "\n".join(kept) + "\n", [*notes, *_on_the_signature(own, len(kept))]


def _on_quotations(sent: list[str], own: list[str]) -> Iterator[str]:
    quoted = {
        n: line.lstrip(">| ") for n, line in enumerate(sent[: len(own)], 1) if is_quoted(line)
    }
    # Old orders come with their PLAYER line. Without one, they may have been typed in a quotation.
    lost = [number for number, line in quoted.items() if is_order(line)]
    if lost and not any(map(is_player_line, quoted.values())):
        yield (
            f"{_lines(lost).capitalize()} marked as quoted, and so not read. If you meant that as "
            "orders, send them all again, neither quoted nor indented."
        )
    if any(map(is_order, sent[len(own) :])):
        yield (
            f"From line {len(own) + 1} on, your mail quotes an older one, and is not read. "
            "New orders must all stand above that."
        )


def _on_the_signature(own: list[str], start: int) -> Iterator[str]:
    cut = own[start:]
    lost = [
        number
        for number, line in enumerate(cut, start + 1)
        if mentions_an_order(line) or (is_heading(line) and not is_player_line(line))
    ]
    if lost:
        yield (
            f"{_lines(lost).capitalize()} not read, since your mail was taken for a signature from "
            f"line {start + 1} on. If you meant that as orders, send them all again, each at the "
            'start of its own line and above any line of "-- ".'
        )
    elif cut and cut[0] != "-- " and not is_farewell(cut[0]):
        yield f"From line {start + 1} on, your mail is taken for a signature."


def _lines(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]} was"
    more = [f"{len(numbers) - 10:,} more"] if len(numbers) > 10 else []
    return f"lines {listing([*map(str, numbers[:10]), *more])} were"
