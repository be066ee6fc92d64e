"""Knows a mail that was cut off on its way, where 1500 may have become 150."""

import re
from email import errors
from email.message import Message

from legends.mail.reading.mime import content

CUT_OFF = "the mail was cut off on its way, so its last line may not be whole. Send it again."

_CLIPPED = re.compile(
    r"\W{0,6}[\[(<](?:this )?(?:message|mail|text|content)? ?(?:was |has been |is )?"
    r"(?:clipped|truncated|tronqué|gekürzt|abgeschnitten|truncado)\b",
    re.IGNORECASE,
)
_UNCLOSED_TAG = re.compile(rb"<(?:/?[a-z][^<>]{0,500})?$", re.IGNORECASE)


def is_cut_off(mail: Message) -> bool:
    """A mail that it encloses is not looked into: only the outer one's end can be lost."""
    if mail.get_content_type() == "message/partial":
        return True
    if mail.is_multipart():
        return any(isinstance(each, errors.CloseBoundaryNotFoundDefect) for each in mail.defects)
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


def says_it_was_clipped(line: str) -> bool:
    return _CLIPPED.match(line) is not None
