"""Knows mail that no person wrote: auto-replies, lists and bounces. None of it is answered."""

import re
from dataclasses import dataclass
from email.message import Message

from legends.common.prose import clean, shorten
from legends.mail.reading.mime import header_text, message_ids
from legends.service.mail_settings import is_address

_TELLTALES = (
    *("List-Id", "List-Unsubscribe", "List-Post", "Mailing-List", "X-Mailing-List", "X-Loop"),
    *("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vacation"),
)
_DAEMON = re.compile(r"\bmailer-daemon\b", re.IGNORECASE)
_FAILURE = re.compile(r"deliver|fail|return|unzustellbar|non remis", re.IGNORECASE)
_ROBOT = re.compile(r"(?:^|[<\s])(?:no-?reply|do-?not-?reply|listserv|majordomo)@", re.IGNORECASE)
_AWAY = re.compile(
    r"auto(?:matic|mated)?[ -]?(?:reply|response)|auto:|out of (?:the )?office|abwesenheit"
    r"|automatische antwort|réponse automatique|respuesta automática|risposta automatica"
    r"|automatisch antwoord|автоответ|автоматический ответ",
    re.IGNORECASE,
)
_ONLY_DELAYED = re.compile(r"\bdelay|^warning|not yet been delivered", re.IGNORECASE)


@dataclass(frozen=True)
class Bounce:
    message_ids: tuple[str, ...]  # every one that it mentions: ours should be among them
    recipient: str | None
    reason: str


def is_automatic(head: Message) -> bool:
    return (
        _is_from_a_mail_server(head)
        or not head.get("Auto-Submitted", "no").lower().startswith("no")
        or head.get("Precedence", "").lower() in ("bulk", "junk", "list", "auto_reply")
        or head.get("Return-Path") == "<>"
        or head.get_content_type() == "multipart/report"
        or any(name in head for name in _TELLTALES)
        or _ROBOT.search(head.get("From", "")) is not None
        or _AWAY.match(header_text(head.get("Subject", ""))) is not None
    )


def read_bounce(head: Message, raw: bytes) -> Bounce | None:
    """The failure that this mail reports, if any. A notice of delay is none.

    The text is searched and not parsed, since many servers keep to no standard.
    """
    if not _is_from_a_mail_server(head):
        return None
    text = re.sub(r"\r?\n[ \t]+", " ", raw[:200_000].decode("utf-8", "replace"))
    subject = header_text(head.get("Subject", ""))
    actions = [action.lower() for action in _fields("Action", text)]
    if "failed" not in actions and (actions or _ONLY_DELAYED.search(subject)):
        return None
    named = _fields("(?:Final-Recipient|Original-Recipient|X-Failed-Recipients)", text)
    recipients = (value.rpartition(";")[2].strip(" <>") for value in named)
    reasons = [*_fields("Diagnostic-Code", text), *_fields("Status", text), subject]
    mentioned = " ".join(_fields("(?:Message-ID|In-Reply-To|X-Original-Message-ID)", text))
    return Bounce(
        message_ids=tuple(message_ids(mentioned)[:20]),
        recipient=next(filter(is_address, recipients), None),
        reason=shorten(clean(reasons[0].removeprefix("smtp;").strip()), 200) or "no reason given",
    )


def _is_from_a_mail_server(head: Message) -> bool:
    sender, subject = head.get("From", ""), header_text(head.get("Subject", ""))
    return (
        "delivery-status" in head.get("Content-Type", "").lower()
        or "X-Failed-Recipients" in head
        or _DAEMON.search(sender) is not None
        # A player may be the postmaster of a domain, so that name alone is not enough.
        or ("postmaster@" in sender.lower() and _FAILURE.search(subject) is not None)
    )


def _fields(name: str, text: str) -> list[str]:
    return [value.strip() for value in re.findall(rf"(?im)^{name}:(.*)$", text)]
