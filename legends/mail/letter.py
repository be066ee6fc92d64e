"""Finds the texts in a mail that hold orders: its body, and attachments at any depth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message

from legends.common.faults import InputError
from legends.common.files import check_size
from legends.common.limits import ORDER_FILE_BYTES
from legends.common.prose import listing, shorten
from legends.mail import line_kinds
from legends.mail.charsets import decode_part, html_label
from legends.mail.html_text import html_text
from legends.mail.mime import MAIL, children, content, header_text, parameter
from legends.mail.quoting import without_quotes, without_signature
from legends.mail.wrapping import may_be_wrapped, rejoin, unflow

_PASTE = "Paste the orders into the mail itself, or save them as plain text (.txt) and attach that."
_OUTLOOK = (
    "Outlook made it because the mail was in Rich Text. Choose Format Text, then Plain Text, "
    "paste the orders into the mail itself, and send it again."
)
# What it is, how to tell by its name or type, and what to send instead.
_DOCUMENTS = (
    ("an Outlook package (winmail.dat)", r"winmail\.dat$|/(vnd\.)?ms-tnef", _OUTLOOK),
    ("a rich text (RTF) file", r"\.rtfd?$|/rtf", _PASTE),
    ("a Word document", r"\.doc[xm]?$|/msword|wordprocessingml", _PASTE),
    ("a word processor's document", r"\.(odt|pages)$|opendocument\.text", _PASTE),
    ("a spreadsheet", r"\.(xlsx?|ods|numbers)$", "Save it as CSV and attach that."),
    ("an archive", r"\.(zip|rar|7z|gz)$", _PASTE),
)
_NEVER_ORDERS = re.compile(r"(image|audio|video)/|.*(signature|pgp-keys|vcard|calendar|applefile)")
_OUR_REPORT = re.compile(r"player-\d+\.(pdf|xml)")
_MAILTO = re.compile(r" ?<mailto:[^>\s]*>")


@dataclass
class Letter:
    texts: list[tuple[str, str]] = field(default_factory=list)  # (name, text), with a PLAYER line
    notes: list[str] = field(default_factory=list)  # what was done to read them
    unread: list[str] = field(default_factory=list)  # parts that may hold orders: cause and cure


@dataclass
class _Body:
    """One rendering of what the player typed."""

    sent: list[str] = field(default_factory=list)
    hard_wrapped: bool = False  # whether it is of a kind that mail programs break into lines
    unread: list[str] = field(default_factory=list)


def read_letter(mail: Message, fallback: str) -> Letter:
    letter = Letter()
    _read_body(_body(mail, fallback), letter)
    enclosed = []
    for part in _attachments(mail):
        if part.is_multipart():
            enclosed += children(part)
        else:
            _read_attachment(part, fallback, letter)
    # A mail inside the mail is an old one, unless the orders are nowhere else.
    for inner in enclosed if not letter.texts else ():
        found = read_letter(inner, fallback)
        letter.texts += found.texts
        letter.notes += found.notes
        letter.unread += found.unread
    return letter


def _name(part: Message) -> str:
    name = parameter(part, "filename", "content-disposition") or parameter(part, "name")
    return header_text(name)


def _is_typed(part: Message) -> bool:
    # A multipart that has lost its boundary still holds its text.
    kind = part.get_content_type()
    text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    return text and not _name(part) and part.get_content_disposition() != "attachment"


def _attachments(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from _attachments(child)
    elif not _is_typed(part):
        yield part


def _body(part: Message, fallback: str) -> _Body:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        bodies = [_body(child, fallback) for child in children(part)]
        if part.get_content_subtype() == "alternative":
            return _best(bodies)
        return _Body(
            [line for body in bodies for line in body.sent],
            any(body.hard_wrapped for body in bodies),
            [problem for body in bodies for problem in body.unread],
        )
    if not _is_typed(part):
        return _Body()
    try:
        lines = _MAILTO.sub("", _text(part, MAIL, fallback)).removesuffix("\n").split("\n")
    except InputError as error:
        return _Body(unread=[str(error)])
    if parameter(part, "format").lower() == "flowed":
        return _Body(unflow(lines, parameter(part, "delsp").lower() == "yes"))
    return _Body(lines, hard_wrapped=part.get_content_type() != "text/html")


def _best(bodies: list[_Body]) -> _Body:
    """The first, which is the plain one, unless another kept lines or quotations that it lost."""

    def merit(body: _Body) -> tuple[bool, bool, bool, int]:
        own = without_quotes(body.sent)
        orders = sum(map(line_kinds.is_order, own))
        return (
            any(line_kinds.is_player_line(line) for line in body.sent) or own != body.sent,
            not (body.hard_wrapped and may_be_wrapped(own)),
            own != body.sent,
            orders,
        )

    return max((body for body in bodies if body.sent or body.unread), key=merit, default=_Body())


def _text(part: Message, name: str, fallback: str) -> str:
    data, label = content(part), parameter(part, "charset")
    if part.get_content_type() == "text/html":
        data = html_text(
            decode_part(data, label or html_label(data), name, fallback), name
        ).encode()
        label = "utf-8"
    check_size(len(data), ORDER_FILE_BYTES, name, "an order file")
    return decode_part(data, label, name, fallback)


def _read_body(body: _Body, letter: Letter) -> None:
    letter.unread += body.unread
    if sum(map(len, body.sent)) > ORDER_FILE_BYTES:
        letter.unread.append(f"{MAIL}: it is over the limit of 1 MB for an order file. Shorten it.")
        return
    own = without_quotes(body.sent)
    if not any(map(line_kinds.is_player_line, own)):
        if any(line_kinds.is_player_line(line.lstrip(">| ")) for line in body.sent):
            letter.notes.append(
                "There is a PLAYER line in the quoted text, but what is quoted is never read. "
                "Write your orders above it, starting with a PLAYER line."
            )
        elif any(map(line_kinds.is_order, own)):
            letter.unread.append(_headless(MAIL))
        return
    joined: list[int] = []
    if body.hard_wrapped:
        own, joined = rejoin(own)
    kept = without_signature(own)
    if joined := [number for number in joined if number <= len(kept)]:
        letter.notes.append(
            f"Your mail program seems to have wrapped long lines: {_lines(joined)} joined to the "
            "order above. If that is wrong, send the orders again as an attached .txt file."
        )
    cut = enumerate(own[len(kept) :], len(kept) + 1)
    if lost := [number for number, line in cut if line_kinds.is_order(line)]:
        letter.notes.append(
            f'{_lines(lost).capitalize()} not read: all below a line of "-- " is a signature. '
            "If you meant it as orders, take that line out and send them all again."
        )
    letter.texts.append((MAIL, "\n".join(kept) + "\n"))


def _read_attachment(part: Message, fallback: str, letter: Letter) -> None:
    kind, full_name = part.get_content_type(), _name(part)
    name = shorten(full_name, 60) or "the attachment"
    for what, telltale, cure in _DOCUMENTS:
        # Windows calls a .csv an Excel file, and some programs call a .txt a Word file.
        plain = full_name.lower().endswith((".txt", ".csv"))
        if re.search(telltale, f"{kind} {full_name}".lower()) and not plain:
            letter.unread.append(f"{name}: this is {what}, which cannot be read. {cure}")
            return
    if _NEVER_ORDERS.match(kind) or _OUR_REPORT.fullmatch(name):
        return
    try:
        text = _text(part, name, fallback)
    except InputError as error:
        letter.unread.append(str(error))
        return
    lines = text.split("\n")
    if any(map(line_kinds.is_player_line, lines)):
        letter.texts.append((name, text))
    elif any(map(line_kinds.is_order, lines)):
        letter.unread.append(_headless(name))


def _headless(name: str) -> str:
    return (
        f"{name}: it has orders but no PLAYER line, so they were not read. Put PLAYER, "
        "your number and your password on a line above them."
    )


def _lines(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]} was"
    more = [f"{len(numbers) - 10:,} more"] if len(numbers) > 10 else []
    return f"lines {listing([*map(str, numbers[:10]), *more])} were"
