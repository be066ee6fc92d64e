"""What a server's refusal is about: this one mail, or the game's account."""

import re
from typing import Literal

from legends.common.prose import clean, shorten

Step = Literal["sender", "recipient", "text"]  # MAIL FROM, RCPT TO, or DATA and what follows it

# Enhanced codes (RFC 3463) for the sender's address, a login, and a spent quota.
_ACCOUNT_CODE = re.compile(r"5\.(1\.[78]|1\.90|2\.25[0-9]|4\.5|7\.(8|9|14|57|60|139|70[58]))\b")
# Postfix and Exim judge the sender only once they have a recipient, so the words must tell.
_ACCOUNT_WORDS = re.compile(
    r"submissionquota|sendasdenied|outboundspam|sender (address|verify|is|not|blocked|denied)"
    r"|(bad|blocked|outbound) sender|client host|relay(ing)? (access |is )?(denied|not)"
    r"|(unable|not permitted|not allowed) to (relay|send)|authenticat\w+ (is )?required"
    r"|(sending|send|daily|hourly|rate|relay|message|submission) (quota|limit|rate)"
    r"|too many (messages|mails|emails)|(you have|has) exceeded (your|the max)"
    r"|your (\w+ )?(account|ip|domain)|(account|user) (\w+ ){0,2}from sending",
    re.IGNORECASE,
)
_OWN_QUOTA = re.compile(r"submission(\.exception:)?quota|shutoffquota", re.IGNORECASE)
_RECIPIENT_CODE = re.compile(r"[45]\.(1\.([1-36]|10)|2\.[12])\b")
_TOO_LARGE = re.compile(r"5\.(2\.3|3\.4)\b|\bsize\b|too (large|big)", re.IGNORECASE)
_CONTENT = re.compile(
    r"5\.6\.\d|virus|malware|attachment|content|(no such|unknown) user|user unknown", re.IGNORECASE
)
# Postfix says so both of one recipient and to a client that it does not let send at all.
_DENIED = re.compile(r"5\.7\.1 .*(access denied|helo command)", re.IGNORECASE)


class RefusedError(Exception):
    """The server certainly did not take this mail."""

    def __init__(self, step: Step, code: int, answer: bytes | str) -> None:
        words = answer.decode("utf-8", "replace") if isinstance(answer, bytes) else answer
        super().__init__(shorten(clean(f"{code} {words}"), 200))
        about = _about(step, code, words) if code >= 500 else "mail"
        # The server takes no mail just now, and more tries may get the account blocked.
        self.of_server = code == 421 or (code < 500 and _about(step, code, words) == "account")
        self.of_account = about != "mail"  # in doubt too, since mail that stays queued is not lost
        self.in_doubt = about == "either"
        # A full mailbox passes, though servers give it a permanent code.
        self.permanent = code >= 500 and not self.of_account and not words.startswith("5.2.2 ")


def _about(step: Step, code: int, words: str) -> Literal["account", "mail", "either"]:
    # Microsoft 365 keeps a copy of each mail, so it takes none while the sender's mailbox is full.
    if words.startswith("5.2.2") and (step == "sender" or (step, code) == ("text", 554)):
        return "account"
    if _TOO_LARGE.search(words):
        return "mail"
    if code in (530, 535) or _ACCOUNT_CODE.match(words) or _OWN_QUOTA.search(words):
        return "account"
    if step == "sender":
        return "mail" if code == 552 else "account"
    if _RECIPIENT_CODE.match(words):
        return "mail"
    if _ACCOUNT_WORDS.search(words):
        return "account"
    if step == "recipient":
        return "either" if _DENIED.match(words) else "mail"
    return "mail" if code == 552 or _CONTENT.search(words) else "either"
