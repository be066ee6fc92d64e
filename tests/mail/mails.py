"""Builds mails in the shapes that mail programs give them."""

import base64
from itertools import count
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
PASSWORD = "tern-oak-42"
SALTMARCH = "saltmarch@example.org"
HEADING = f"PLAYER 1 {PASSWORD}"
ORDERS = [
    'NAME 1001 "Rød Garde"',
    "T6 2001 1001 food 100 iron 10 lumber 10 sword 10 spear 10 leather 10 wagon 1 horse 2",
    "MOVE 1001 1 E E",
]
TEXT = "\n".join([HEADING, *ORDERS]) + "\n"
HTML = "".join(f"<div>{line}</div>" for line in [HEADING, *ORDERS])

_numbers = count(1)


def part(text, kind="text/plain", charset="utf-8", name=None, label=None):
    data = text if isinstance(text, bytes) else text.encode(charset)
    label = charset if label is None else label
    head = f"Content-Type: {kind}" + (f"; charset={label}" if label else "") + "\n"
    if name:
        head += f'Content-Disposition: attachment; filename="{name}"\n'
    return f"{head}Content-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(data)


def multipart(subtype, *parts):
    boundary = f"=_{next(_numbers)}_".encode()
    head = b'Content-Type: multipart/%s; boundary="%s"\n\n' % (subtype.encode(), boundary)
    return head + b"".join(b"--%s\n%s\n" % (boundary, p) for p in parts) + b"--%s--\n" % boundary


def enclosed(raw):
    return b"Content-Type: message/rfc822\n\n" + raw


def mail(body, sender=SALTMARCH, subject="Orders", headers="", id=None):
    head = (
        f"From: {sender}\nTo: avalon@example.org\nSubject: {subject}\n"
        f"Message-ID: <{id or next(_numbers)}@example.org>\n{headers}MIME-Version: 1.0\n"
    )
    return head.encode() + (part(body) if isinstance(body, str) else body)


def bounce(sent, action="failed"):
    """What a server sends back about one of the game's mails, with the whole mail enclosed."""
    status = (
        "Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {sent['To']}\nAction: {action}\nStatus: 5.1.1\n"
        "Diagnostic-Code: smtp; 550 5.1.1 no such\n user\n"
    )
    body = multipart(
        "report; report-type=delivery-status",
        part("It could not be delivered."),
        status.encode(),
        enclosed(sent.as_bytes()),
    )
    return mail(body, "MAILER-DAEMON@mx.example.org", "Undelivered Mail Returned to Sender")
