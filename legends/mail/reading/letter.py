"""Finds the texts in a mail that hold orders: its body, and attachments at any depth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message

from legends.common.faults import InputError
from legends.common.files import Guessed
from legends.common.prose import shorten
from legends.language.line_kinds import enrolment, is_order, is_player_line
from legends.language.talk.pleasantries import worth_telling
from legends.language.talk.privacy import blanked
from legends.mail.reading.body import TOO_LONG, Body, find_body, within_the_limit
from legends.mail.reading.html_text import STRUCK
from legends.mail.reading.mending import mend
from legends.mail.reading.mime import MAIL, children, content, header_text
from legends.mail.reading.parts import PartReader, file_name, is_container, is_typed
from legends.mail.reading.text.markup import without_markup
from legends.mail.reading.text.quoting import passed_on, unmarked, without_quotes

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
FORWARDED = re.compile(r"\s*(?:fwd?|wg|tr|rv|enc|i|vb|pd)\s*:", re.IGNORECASE)
REPLY = re.compile(
    r"(?:\[[^]]*\]\s*)?(?:re|aw|sv|vs|antw|odp|r|rif|res|ynt|atb|vá|απ|σχετ|отв|ответ|відп|回复|回覆"
    r"|答复|返信|답장|회신|השב|رد)(?:\[\d+\]|\^\d+)?\s*[:：]",
    re.IGNORECASE,
)
_PASSED_ON = "The orders were read from the mail that you forwarded."
_OUR_REPORT = re.compile(r"player-\d+\.(pdf|xml)")
_CUT_OFF = "the mail was cut off on its way, so its last line may not be whole. Send it again."
_CLIPPED = re.compile(
    r"\W{0,6}[\[(<](?:this )?(?:message|mail|text|content)? ?(?:was |has been |is )?"
    r"(?:clipped|truncated|tronqué|gekürzt|abgeschnitten|truncado)\b",
    re.IGNORECASE,
)
_UNCLOSED_TAG = re.compile(rb"<(?:/?[a-z][^<>]{0,500})?$", re.IGNORECASE)


@dataclass
class Letter:
    texts: list[tuple[str, str]] = field(default_factory=list)  # (name, text), with a PLAYER line
    notes: list[str] = field(default_factory=list)  # what was done to read them
    unread: list[str] = field(default_factory=list)  # parts that may hold orders: cause and cure
    doubts: list[str] = field(default_factory=list)  # with any, nothing of it may be stored
    own: list[str] = field(default_factory=list, repr=False)  # the body without its quotations
    below: list[str] = field(default_factory=list, repr=False)  # what follows the body's orders
    typed: list[str] = field(default_factory=list, repr=False)  # the lines that hold those orders
    is_reply: bool = False
    may_quote: bool = False  # a reply, or a forward by its subject or its text
    is_forwarded: bool = False  # whether its orders are from a mail that it passes on
    has_stray_orders: bool = False  # with no PLAYER line above them
    talk: str = ""  # what a person wrote beside orders and blocks, for the GM
    enrolment: str | None = None  # the name on an ENROL line, in a mail with no PLAYER line


def read_letter(mail: Message, fallback: str) -> Letter:
    """`fallback` is the character set of text that names none and is not UTF-8."""
    answers = mail.get("In-Reply-To") or mail.get("References")
    subject = header_text(mail.get("Subject", ""))
    letter = Letter(is_reply=bool(answers or REPLY.match(subject)))
    _read(mail, reader := PartReader(fallback), letter)
    letter.texts = [
        (name, Guessed(text, fallback) if name in reader.guessed else text)
        for name, text in letter.texts
    ]
    letter.may_quote = letter.is_reply or letter.is_forwarded or bool(FORWARDED.match(subject))
    if _is_cut_off(mail) or any(map(_CLIPPED.match, letter.own)):
        letter.doubts.insert(0, _CUT_OFF)
        letter.unread += [] if letter.texts else [_CUT_OFF]
    if MAIL not in dict(letter.texts) or letter.is_forwarded:
        said = [line for line in letter.own if enrolment(line) is None]
        letter.talk = blanked(worth_telling(said, bool(letter.texts)))
    return letter


def _is_cut_off(mail: Message) -> bool:
    """If so, 1500 may have become 150. Only the outer mail's end can be lost."""
    if mail.get_content_type() == "message/partial":
        return True
    if mail.is_multipart():
        return any(isinstance(each, CloseBoundaryNotFoundDefect) for each in mail.defects)
    encoding = mail.get("Content-Transfer-Encoding", "").lower()
    sent = str(mail.get_payload()) if encoding in ("base64", "quoted-printable") else ""
    if encoding == "base64" and len(re.sub(r"[^\w+/=]+", "", sent)) % 4:
        return True
    if encoding == "quoted-printable" and re.search(r"=[0-9A-F]?\Z", sent[-2:]):
        return True
    if mail.get_content_type() != "text/html":
        return False
    markup = content(mail).lower().rstrip()
    is_unclosed = b"<html" in markup[:2_000] and not re.search(rb"</(?:html|body)", markup)
    return (is_unclosed and not markup.endswith(b">")) or bool(_UNCLOSED_TAG.search(markup[-600:]))


def _read(mail: Message, reader: PartReader, letter: Letter) -> None:
    body = find_body(mail, reader)
    letter.unread += body.unread
    _read_body(body, letter)
    enclosed = []
    for part in _attachments(mail):
        if part.is_multipart():
            enclosed += children(part)
        else:
            _read_attachment(part, reader, letter)
    if letter.texts or letter.unread:
        return
    # A mail inside the mail is an old one, unless the orders can be nowhere else.
    inner = Letter()
    forwarded = FORWARDED.match(header_text(mail.get("Subject", ""))) is not None
    _read_body(replace(body, sent=passed_on(body.sent, forwarded)), inner)
    for each in enclosed:
        _read(each, reader, inner)
    letter.texts, letter.unread = inner.texts, inner.unread
    if inner.texts:
        letter.doubts, letter.below, letter.is_forwarded = inner.doubts, inner.below, True
        letter.typed = inner.typed
        letter.notes = list(dict.fromkeys([_PASSED_ON, *inner.notes]))


def _attachments(part: Message) -> Iterator[Message]:
    if is_container(part):
        for child in children(part):
            yield from _attachments(child)
    elif not is_typed(part):
        yield part


def _read_body(body: Body, letter: Letter) -> None:
    whole, body = len(body.sent), replace(body, sent=within_the_limit(body.sent))
    typed = without_quotes(body.sent, letter.is_reply)
    if len(typed.lines) == len(body.sent) < whole:
        letter.doubts.append(TOO_LONG)
        letter.unread.append(TOO_LONG)
    letter.own = [line for line in typed.lines if line != STRUCK]
    own = list(map(without_markup, letter.own))
    if any(map(is_player_line, own)):
        mended = mend(body, typed)
        letter.texts.append((MAIL, mended.text))
        letter.notes += mended.notes
        letter.doubts += mended.doubts
        letter.below = [line for line in mended.below if line != STRUCK]
        letter.typed = typed.lines
        return
    letter.enrolment = next((name for name in map(enrolment, own) if name is not None), None)
    if any(map(is_order, own)):
        _refuse_stray_orders(MAIL, letter)
    elif any(is_player_line(unmarked(line)) for line in body.sent):
        letter.notes.append(
            "There is a PLAYER line in the quoted text, but what is quoted is never read. "
            "Write your orders above it, starting with a PLAYER line."
        )


def _read_attachment(part: Message, reader: PartReader, letter: Letter) -> None:
    kind, full_name = part.get_content_type(), file_name(part)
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
        text = reader.text(part, name)
    except InputError as error:
        letter.unread.append(str(error))
        return
    lines = text.split("\n")
    if any(map(is_player_line, lines)):
        letter.texts.append((name, text))
    elif any(map(is_order, lines)):
        _refuse_stray_orders(name, letter)


def _refuse_stray_orders(name: str, letter: Letter) -> None:
    letter.has_stray_orders = True
    letter.unread.append(
        f"The orders in {name} have no PLAYER line, so they were not read. Put PLAYER, "
        "your number and your password on a line above them."
    )
