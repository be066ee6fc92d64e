"""Knows mail that no person wrote: auto-replies, lists and bounces. None of it is answered."""

import re
from email.message import Message

from legends.mail.reading.mime import header_text

_TELLTALES = (
    *("List-Id", "List-Unsubscribe", "List-Post", "Mailing-List", "X-Mailing-List", "X-Loop"),
    *("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vacation"),
)
_DAEMON = re.compile(r"\bmailer[ _-]?daemon\b", re.IGNORECASE)
_FAILURE = re.compile(r"deliver|fail|return|unzustellbar|non remis", re.IGNORECASE)
_ROBOT = re.compile(r"(?:^|[<\s])(?:no-?reply|do-?not-?reply|listserv|majordomo)@", re.IGNORECASE)
_AWAY = re.compile(
    r"auto(?:matic|mated)?[ -]?(?:reply|response)|auto:|out of (?:the )?office|abwesenheit"
    r"|automatische antwort|réponse automatique|respuesta automática|risposta automatica"
    r"|automatisch antwoord|автоответ|автоматический ответ",
    re.IGNORECASE,
)


def is_automatic(head: Message) -> bool:
    return (
        is_from_a_mail_server(head)
        or not head.get("Auto-Submitted", "no").lower().startswith("no")
        or head.get("Precedence", "").lower() in ("bulk", "junk", "list", "auto_reply")
        or head.get("Return-Path") == "<>"
        or head.get_content_type() == "multipart/report"
        or any(name in head for name in _TELLTALES)
        or _ROBOT.search(head.get("From", "")) is not None
        or _AWAY.match(header_text(head.get("Subject", ""))) is not None
    )


def is_from_a_mail_server(head: Message) -> bool:
    sender, subject = head.get("From", ""), header_text(head.get("Subject", ""))
    return (
        "delivery-status" in head.get("Content-Type", "").lower()
        or "X-Failed-Recipients" in head
        or _DAEMON.search(sender) is not None
        # A player may be the postmaster of a domain, so that name alone is not enough.
        or ("postmaster@" in sender.lower() and _FAILURE.search(subject) is not None)
    )


_MARKS = {
    "X-Spam-Flag": r"(yes|true)\b",  # SpamAssassin and Amavis
    "X-Spam-Status": r"yes\b",
    "X-Spam": r"(yes|true)\b",  # Rspamd
    "X-Rspamd-Action": r"add header|rewrite subject|reject",
    "X-Bogosity": r"(spam|yes)\b",
    "X-DSPAM-Result": r"spam\b",
    "X-MS-Exchange-Organization-SCL": r"([5-9]|10)\b",
    "X-Forefront-Antispam-Report": r".*\b(SFV:(SPM|SKS|SKB)|SCL:[5-9])\b",
    "Subject": r"\*+ ?spam ?\*+|[\[{(] ?spam\b[^\]})]{0,10}[\]})]",
}


def is_spam(head: Message) -> bool:
    """Every copy of a header counts, since a spammer may add one that says no."""
    return any(
        re.match(mark, header_text(value), re.IGNORECASE)
        for name, mark in _MARKS.items()
        for value in head.get_all(name, [])
    )
