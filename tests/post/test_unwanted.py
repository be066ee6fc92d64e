"""Bounces of every shape, spam, unreadable mail, and the pipe from a mail server."""

import re
import sqlite3
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from imapclient import IMAPClient

import legends
from legends.cli import legends as cli
from legends.common.faults import LegendsError, UnfinishedError
from legends.common.limits import MAIL_BYTES
from legends.mail.inbox.fetching import fetch
from legends.mail.reading.tokens import ours_in
from tests.mail.mails import SALTMARCH, bounce, enclosed, mail, multipart, part
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, orders_mail, server

STATUS = (
    b"Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\n"
    b"Final-Recipient: rfc822; saltmarch@example.org\nAction: failed\nStatus: 5.1.1\n"
)


def plain(text):
    return f"Content-Type: text/plain\n\n{text}\n".encode()


BOUNCES = {
    "a report of no type": lambda head: mail(
        multipart("report", plain("No."), STATUS, plain(head)), "relay@mx.example.org", "Notice"
    ),
    "a postmaster in Japanese": lambda head: mail(
        multipart("mixed", plain("550 5.1.1 no such mailbox"), enclosed(head.encode())),
        "postmaster@example.org",
        "=?utf-8?b?5a6b5YWI5LiN5piO?=",
    ),
    "a status in a mixed mail": lambda head: mail(
        multipart("mixed", plain("Sorry."), STATUS, plain(head)), "mx@example.org", "Hello"
    ),
    "an action of expired": lambda head: mail(
        multipart("report", plain("No."), STATUS.replace(b"failed", b"expired"), plain(head)),
        "MAILER-DAEMON@example.org",
    ),
    "a postmaster under our subject": lambda head: mail(
        plain(f"Ei onnistunut.\n\n{head}"), "postmaster@example.org", "Re: Avalon, turn 1"
    ),
    "a postmaster who encloses nothing": lambda head: mail(
        plain("We were unable to deliver your mail."), "postmaster@example.org", "Notice", head
    ),
    "qmail": lambda head: mail(
        plain(f"<a@b.org>:\nNo mailbox. (#5.1.1)\n\n{head}"), "mx@example.org", "failure notice"
    ),
    "base64": lambda head: mail(
        part(f"Remote host said: 550 5.1.1 gone\n\n{head}"), "admin@example.org", "Undeliverable: x"
    ),
    "an empty sender": lambda head: mail(
        plain(f"User unknown\n\n{head}"), "x@example.org", "Fehler", "Return-Path: <>\n"
    ),
    "a quoted head": lambda head: mail(
        plain("Sorry.\n\n> " + head.replace("\n", "\n> ")),
        "post_master@example.org",
        "Returned mail",
    ),
}


@pytest.fixture
def report(office):
    """The first player's, as a provider that replaces the Message-ID passes it on."""
    office.run()
    sent = office.sent()[0]
    sent.replace_header("Message-ID", "<0100018c@provider.example.org>")
    return sent


@pytest.mark.parametrize("shape", BOUNCES)
def test_a_bounce_is_matched_by_our_token_and_never_answered(office, report, shape):
    head = "".join(f"{name}: {report[name]}\n" for name in ("Message-ID", "X-Legends-Token"))
    assert office.answers(BOUNCES[shape](head)) == []
    assert f'Bounced: "Avalon, turn 1: report for Saltmarch" to {SALTMARCH}' in office.status()


@pytest.mark.parametrize(
    ("sender", "words"),
    [("postmaster@example.org", "It has not yet been delivered."), (SALTMARCH, "I am on leave.")],
)
def test_a_delay_or_an_away_message_that_quotes_our_mail_is_no_bounce(
    office, report, sender, words
):
    quoting = plain(f"{words}\n\nX-Legends-Token: {report['X-Legends-Token']}")
    office.take(mail(quoting, sender, "Notice", "Return-Path: <>\n"))
    assert "Bounced" not in office.status()


def test_a_reply_names_our_mail_though_its_id_was_replaced(office, report):
    reply = mail("Thanks", headers=f"References: {report['References']} {report['Message-ID']}\n")
    assert [each.subject for each in office.do(ours_in, reply)] == [report["Subject"]]
    assert office.do(ours_in, mail("0" * 24)) == []
    office.take(bounce(report))
    assert "Bounced: " in office.status()


@pytest.mark.parametrize("subject", ["Orders", "Undeliverable: my orders", "Fwd: Returned mail"])
@pytest.mark.parametrize("sender", [SALTMARCH, "postmaster@example.org"])
def test_a_player_who_tells_of_a_bounce_loses_no_orders(office, subject, sender):
    talk = "# You said: 550 5.1.1 user unknown", "# Message-ID: <1@example.org>"
    office.take(orders_mail(1, "WAIT", *talk, subject=subject, sender=sender))
    if sender == SALTMARCH or subject == "Orders":
        assert office.orders(1) == ["WAIT"]
    else:  # it looks too like a server's to be obeyed
        assert "Set aside" in office.status()


@pytest.mark.parametrize(
    "mark",
    [
        "X-Spam-Flag: YES",
        "X-Spam-Flag: NO\nX-Spam-Flag: YES",
        "X-Spam-Status: Yes, score=9.1",
        "X-Spam: Yes",
        "X-MS-Exchange-Organization-SCL: 6",
        "X-Forefront-Antispam-Report: CIP:x;SFV:SPM;CAT:SPM",
    ],
)
def test_a_strangers_spam_gets_no_answer_and_a_player_loses_no_orders_by_it(office, mark):
    marked, stranger = {"headers": f"{mark}\n"}, "cheap@example.net"
    assert office.answers(mail("Pills", stranger, **marked)) == []
    answers = office.answers(orders_mail(1, "WAIT", sender=stranger, **marked))
    answers += office.answers(orders_mail(2, "WAIT", **marked))
    answers += office.answers(orders_mail(3, "WAIT", password="a-guess", sender=stranger, **marked))
    assert [each["To"] for each in answers] == list(ADDRESSES.values())
    assert [office.orders(n) for n in ADDRESSES] == [["WAIT"], ["WAIT"], None]


def test_a_player_who_moves_by_a_mail_marked_as_spam_is_answered_at_the_new_address(office):
    new, marked = "moved@example.net", "X-Spam-Flag: YES\n"
    answers = office.answers(orders_mail(1, f"ADDRESS {new}", sender=new, headers=marked))
    assert {each["To"] for each in answers} == {ADDRESSES[1], new}


def test_mail_that_was_found_to_be_no_spam_is_answered(office):
    headers = "X-Spam-Status: No, tests=BAYES_00\nX-MS-Exchange-Organization-SCL: -1\n"
    answers = office.answers(mail("Hello", "new@example.net", "Spam and eggs", headers))
    assert "new@example.net" in [each["To"] for each in answers]


@pytest.fixture(params=["BODY.PEEK[]", "INTERNALDATE"])
def withheld(request, office, dovecot, authority, monkeypatch):
    """The deadline has come, and the server answers a FETCH of the third mail with no data."""
    office.configure(FRIDAYS, imap=server(dovecot.port, authority))
    office.tick()
    for player in ADDRESSES:
        dovecot.deliver(orders_mail(player, "WAIT"), office.now + timedelta(hours=1))
    usual, uids = IMAPClient.fetch, {3}

    def as_exchange(self, messages, data):
        found = usual(self, messages, data)
        return {n: each for n, each in found.items() if n not in uids or request.param not in data}

    monkeypatch.setattr(IMAPClient, "fetch", as_exchange)
    office.now = FIRST_DEADLINE
    with pytest.raises(UnfinishedError, match=r"lists mail 3.*--pass-over"):
        office.tick()
    assert (office.turn, "lists mail 3" in office.status()) == (0, True)
    return uids


def test_an_unreadable_mail_holds_the_turn_until_it_is_read(office, withheld):
    withheld.clear()
    office.tick()
    assert office.orders(3, turn=1) == ["WAIT"]
    withheld.add(3)  # once it has been read, it holds nothing
    office.tick()


def test_or_until_it_is_gone(office, withheld, dovecot):
    with dovecot.session() as imap:
        imap.select()
        imap.store("3", "+FLAGS", r"\Deleted")
        imap.expunge()
    office.tick()
    assert office.turn == 1


def test_or_until_the_gm_passes_it_over(office, withheld):
    office.do(fetch, office.now, office.said.append, pass_over=True)
    assert "Passed over" in office.said[-1]
    office.tick()
    assert (office.turn, office.orders(3, turn=1)) == (1, None)


def test_the_pipe_is_silent_and_retries_only_what_may_pass(office):
    def pipe(raw, folder=office.folder):
        done = CliRunner().invoke(cli, ["mail", "take", str(folder), "--for-server"], input=raw)
        assert str(folder) not in done.output
        return done.exit_code, done.output[:5]

    assert pipe(b"From saltmarch@example.org Fri Mar 21\n" + orders_mail(1, "WAIT")) == (0, "")
    assert office.orders(1) == ["WAIT"]
    assert pipe(b"") == (65, "5.6.0")
    assert pipe(b"x" * (MAIL_BYTES + 1)) == (65, "5.3.4")
    assert pipe(mail("Hi"), office.folder.with_name("gone")) == (67, "5.1.1")
    assert pipe(mail("Hi"), office.folder.with_name("unmounted") / "game") == (75, "4.3.0")
    (office.folder / "game.toml").write_text("paper = ")
    assert pipe(orders_mail(2, "WAIT")) == (75, "4.3.0")


def test_no_query_needs_sqlite_3_35_and_one_too_old_is_refused(office, monkeypatch):
    sources = Path(legends.__file__).parent.rglob("*.py")
    assert [p.name for p in sources if re.search(r"\.returning\(", p.read_text("utf-8"))] == []
    said, connect = [], sqlite3.connect

    def traced(*args, **options):
        db = connect(*args, **options)
        db.set_trace_callback(said.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    office.take(orders_mail(1, "WAIT"))
    office.run()
    assert said
    assert not any("RETURNING" in each for each in said)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(LegendsError, match=r"needs 3\.24"):
        office.status()
