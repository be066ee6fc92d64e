"""Mail that is set aside keeps its orders, and not its passwords."""

import base64
import quopri

import pytest

from legends.mail.reading.mime import content, parse
from tests.mail.mails import HEADING, mail, multipart, part
from tests.mail.office import PASSWORDS
from tests.mail.test_commands import give

PASSWORD, EAST = PASSWORDS[1], "MOVE 1001 1 E"
TEXT = f"{HEADING}\n{EAST}\nPASSWORD gull-and-gale\n"
WORD = part(b"PK\x03\x04", "application/msword", name="orders.docx")
AUTOMATIC = "Auto-Submitted: auto-generated\n"


def encoded(encoding, data, kind="text/plain; charset=utf-8"):
    return f"Content-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n".encode() + data


@pytest.mark.parametrize(
    "inner",
    [
        part(TEXT),
        part(TEXT.replace("\n", "<br>"), "text/html"),
        encoded("base64", base64.encodebytes(TEXT.encode())),
        encoded("base64", base64.encodebytes(TEXT.encode("utf-16")), "text/plain; name=o.txt"),
        encoded(
            "quoted-printable", quopri.encodestring(f"{'.' * 57} > {HEADING}\n{TEXT}".encode())
        ),
    ],
    ids=["plain", "html", "base64", "utf-16", "quoted-printable"],
)
@pytest.mark.parametrize("end", [b"\n", b"\r\n"], ids=["lf", "crlf"])
def test_no_part_keeps_a_password(office, inner, end):
    raw = mail(multipart("mixed", inner, WORD), subject=PASSWORD.upper(), headers=AUTOMATIC)
    office.take(raw.replace(b"\r\n", b"\n").replace(b"\n", end))
    (kept,) = (office.folder / "set-aside").iterdir()
    parts = [content(each) for each in parse(kept.read_bytes()).walk()]
    words = b" ".join([kept.read_bytes(), *parts]).replace(b"\0", b"").decode("latin-1")
    assert PASSWORD not in words.lower() and "gull-and-gale" not in words
    assert EAST in words and b"PK\x03\x04" in parts


def test_the_gm_can_hand_in_the_orders_of_a_mail_that_was_set_aside(office, tmp_path):
    office.take(mail(f"{HEADING}\n{EAST}\n", headers=AUTOMATIC))
    (kept,) = (office.folder / "set-aside").iterdir()
    (file := tmp_path / "orders.txt").write_bytes(content(parse(kept.read_bytes())))
    give("submit", office.folder, file)
    assert office.orders() == [EAST]


def test_a_mistyped_player_line_loses_its_password_too(office):
    office.take(mail(f"PLAYR 1 {PASSWORD}\n{EAST}"))
    assert any((office.folder / "set-aside").iterdir())
    assert office.files_holding(PASSWORD) == []
