"""Reads a server's notice that a mail did not arrive. Many keep to no standard."""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message

from legends.common.faults import InputError
from legends.common.prose import clean, shorten
from legends.language.line_kinds import is_player_line
from legends.mail.reading import mime
from legends.mail.reading.automatic import is_automatic, is_from_a_mail_server
from legends.mail.reading.tokens import TOKEN_HEADER, tokens_in
from legends.service.folder.mail_settings import is_address

_SEARCHED = 200_000  # bytes
_OPERATOR = re.compile(r"post[._-]?master|mail[ ._-]?(delivery|system|admin)|daemon|bounce", re.I)
_ANSWER = re.compile(r"(?:re|aw|sv|fwd?|wg|tr)\s*:", re.IGNORECASE)
_UNDELIVERED = re.compile(
    r"undeliver|non[ -]?deliver|delivery (status|fail|error|problem|report)"
    r"|(n't|not) (be )?deliver|unable to deliver|failed to deliver|did not reach"
    r"|returned mail|mail (system error|failure|delivery)|failure notice|unzustellbar|non remis"
    r"|no se puede entregar|non recapitabile|onbestelbaar|не доставлено|недоставленное",
    re.IGNORECASE,
)
_ONLY_DELAYED = re.compile(r"\bdelay|^warning|not yet been delivered", re.IGNORECASE)
_STILL_TRYING = re.compile(
    r"not yet been delivered|warning (message )?only|will (keep|continue) (trying|to try)",
    re.IGNORECASE,
)
_FAILED = re.compile(r"fail|expired", re.IGNORECASE)  # in an Action field
_REFUSAL = re.compile(
    r"\b5[0-5]\d[ -]+#?5\.\d\.\d|\(#5\.\d\.\d+\)|(?:^|[:>] *)55[0-4][ -]+[<a-z]"
    r"|user unknown|unknown user|no such (user|mailbox)|mailbox (is )?(full|unavailable)",
    re.IGNORECASE,
)
# Where the mail that came back begins.
_RETURNED = re.compile(rf"(?im)^[ >|]*(?:Message-ID|{TOKEN_HEADER}):")


@dataclass(frozen=True)
class Bounce:
    tokens: tuple[str, ...]  # every one that it mentions: ours should be among them
    recipient: str | None
    reason: str


def read_bounce(head: Message, raw: bytes, is_stranger: bool = True) -> Bounce | None:
    """The failure that this mail reports, if any. A notice of delay is none."""
    subject, certain = mime.header_text(head.get("Subject", "")), is_from_a_mail_server(head)
    by_operator = _OPERATOR.search(head.get("From", "")) is not None
    by_machine = by_operator or is_automatic(head)
    if not (certain or by_machine) and _ANSWER.match(subject):
        return None  # a person's, though it may quote a bounce
    if re.search("feedback-report|disposition-notif", head.get("Content-Type", ""), re.I):
        return None
    whole = raw[:_SEARCHED].decode("utf-8", "replace").replace("\r\n", "\n")
    body = whole.partition("\n\n")[2]
    if certain or by_machine or _UNDELIVERED.search(subject):
        body = _encoded_text(raw) + body
    notice, *returned = _RETURNED.split(body, maxsplit=1)
    lines = [line[:500] for line in notice.split("\n")[:200]]
    fields = re.sub(r"\n[ \t]+", " ", f"{whole}\n{notice}")
    actions = _fields("Action", fields)
    has_failed, said = any(map(_FAILED.match, actions)), " ".join(lines)
    refusal = next(filter(_REFUSAL.search, lines), "")
    if is_player_line(notice.lstrip().partition("\n")[0]):
        return None  # no server begins so, but a player who is a postmaster may
    if not certain:
        # Any one sign may be in a player's mail, and a player's orders must never be passed over.
        says_so = bool(_UNDELIVERED.search(subject)), bool(refusal or has_failed)
        is_servers = is_stranger and (by_operator or head.get("Return-Path") == "<>")
        # An away message may have an empty sender and quote our mail, so that one must say more.
        tells = is_servers and (_UNDELIVERED.search(said) or (by_operator and returned))
        signs = by_machine, returned, tells, *says_so
        if (
            not (tells or any(says_so))
            or sum(map(bool, signs)) < 2
            or any(map(is_player_line, lines))
        ):
            return None
    is_delayed = _ONLY_DELAYED.search(subject) or (_STILL_TRYING.search(said) and not refusal)
    if not has_failed and (actions or is_delayed):
        return None
    named = _fields("(?:Final-Recipient|Original-Recipient|X-Failed-Recipients)", fields)
    recipients = [value.rpartition(";")[2].strip(" <>") for value in named]
    recipients += re.findall(r"[\w.+-]+@[\w.-]+\w", refusal)
    reasons = [*_fields("Diagnostic-Code", fields), *_fields("Status", fields), refusal or subject]
    return Bounce(
        tokens=tuple(tokens_in(f"{whole}\n{body}")),
        recipient=next(filter(is_address, recipients), None),
        reason=shorten(clean(reasons[0].removeprefix("smtp;").strip()), 200) or "no reason given",
    )


def _encoded_text(raw: bytes) -> str:
    """The words in base64, which a search of the raw mail would miss."""
    text = b""
    with suppress(InputError):
        for part in mime.parse(raw[:_SEARCHED]).walk():
            encoded = part.get("Content-Transfer-Encoding", "").lower() == "base64"
            if encoded and part.get_content_maintype() == "text":
                text += mime.content(part) + b"\n"
            elif part.get_content_type() == "message/rfc822":
                break
    return text.decode("utf-8", "replace").replace("\r\n", "\n")


def _fields(name: str, text: str) -> list[str]:
    return [value.strip() for value in re.findall(rf"(?im)^{name}:(.*)$", text)]
