"""Knows mail that the receiving server has marked as spam."""

import re
from email.message import Message

from legends.mail.reading.mime import header_text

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
