"""Whatever the bytes, reading a mail gives text or a fault in words, and its answer can be sent."""

import os
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from legends.common.faults import InputError
from legends.mail.reading import mime
from legends.mail.reading.automatic import is_automatic
from legends.mail.reading.bounces import read_bounce
from legends.mail.reading.claims import gather
from legends.mail.reading.letter import read_letter
from tests.mail.mails import HEADING, ORDERS, SAMPLES, mail, part

SCALE = int(os.environ.get("LEGENDS_FUZZ_SCALE", "1"))
SEEDS = [path.read_bytes() for path in sorted(SAMPLES.glob("*.eml"))]
HEADERS = (
    "From Subject Message-ID References Content-Type Content-Disposition Content-Transfer-Encoding"
)
SPLINTERS = [
    *(f"\n{name}: ".encode() for name in HEADERS.split()),
    *b"=?utf-8?b? =?x?q?=0A?= =?utf-16?q?a ?= ; \" ( ) < > @ , \\ : -- * '' % \0 \xff \xc3".split(
        b" "
    ),
    *b"charset= charset*= charset*0*= name*=x''%ff boundary*= filename*1= format=flowed".split(),
    *b"multipart/mixed multipart/digest message/rfc822 message/delivery-status text/html".split(),
    *b"base64 quoted-printable x-uuencode utf-7 utf-32 idna rot13 hex undefined +2AA-".split(),
    *(b"\n", b"\r", b"\n\n", b" ", b"\n--=_mixed\n", b"mailer-daemon@x", b"begin 644 x\n"),
]
TAGS = "div p br td tr table pre blockquote li script textarea html body frameset a:b plaintext"
MARKUP = [
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    *('<p style="white-space:pre;margin:1e999em">', '<div class="gmail_quote">', "<a {x}=1 id=1>"),
    *("<!--", "<?x", "<![CDATA[", "&#0;", "&#xD800;", "&#12;", "&nbsp;", "-- ", "\x0c", "\uffff"),
]
TALK = ["> ", "-- ", "--", " ", "#", "wrote:", "From: a", "END", "TURN", "PASSWORD", "x" * 70, ","]


def quick(examples):
    return settings(
        max_examples=examples * SCALE,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def soup(pieces):
    piece = st.sampled_from([HEADING, *ORDERS, "\n", "\n", "\n", *pieces]) | st.text(max_size=4)
    return st.lists(piece, max_size=30).map("".join)


@st.composite
def mangled(draw):
    raw = draw(st.sampled_from(SEEDS))
    splinters = st.lists(st.sampled_from(SPLINTERS) | st.binary(max_size=4), max_size=6)
    for _ in range(draw(st.integers(1, 5))):
        # Most faults lie in the values of headers, so those are the likeliest places to cut.
        values = [at + 1 for at, byte in enumerate(raw) if byte in b":;="]
        at = draw(st.sampled_from(values or [0]) | st.integers(0, len(raw)))
        raw = raw[:at] + b"".join(draw(splinters)) + raw[at + draw(st.integers(0, 12)) :]
    return raw


MAILS = st.one_of(
    mangled(),
    mangled(),
    soup(MARKUP).map(lambda text: mail(part(text, "text/html"), id="fuzz")),
    st.builds(part, soup(TALK), st.sampled_from(["text/plain", "text/plain; format=flowed"])),
)


@quick(500)
@given(MAILS)
def test_any_mail_is_read_or_refused_in_words(raw):
    head = mime.parse_head(raw)
    envelope = mime.envelope_of(head)
    assert not set("\r\n") & set(f"{envelope.sender}{envelope.subject}{envelope.message_id}")
    is_automatic(head)
    read_bounce(head, raw)
    with suppress(InputError):
        letter = read_letter(mime.parse(raw), "cp1252")
        gather(letter)
        for words in [*letter.notes, *letter.unread, *dict(letter.texts).values()]:
            words.encode()  # no lone surrogate, which the database would refuse


def test_any_mail_is_taken_and_its_answers_are_sent(office):
    @quick(40)
    @given(MAILS)
    def check(raw):
        office.wait(days=1)  # past the caps on answers and guesses
        assert "Reading it failed" not in office.take(raw)
        assert all(answer["To"] and not answer.defects for answer in office.sent())

    check()
