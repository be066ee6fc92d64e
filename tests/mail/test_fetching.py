import sys
from datetime import timedelta
from pathlib import Path

import pytest

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.limits import MAIL_BYTES
from legends.mail.inbox.fetching import MailboxError, fetch
from tests.mail.mails import mail
from tests.mail.office import body, orders_mail, server
from tests.mail.servers import SECRET, Authority


def fetched(office):
    return office.do(fetch, office.now, office.said.append)


def test_a_maildir_is_read_in_order_of_arrival_and_each_mail_once(office):
    office.configure(maildir=str(office.maildir))
    office.wait(hours=1)
    later = office.drop(orders_mail(1, "NAME 1001 Later"))
    office.drop(orders_mail(1, "NAME 1001 Sooner"), office.now - timedelta(minutes=5))
    office.drop(b"\x00\xff not a mail")
    assert fetched(office) == 3
    assert office.orders() == ["NAME 1001 Later"]
    later.rename(office.maildir / "cur" / f"{later.name}:2,S")
    assert fetched(office) == 0
    assert "Set aside" in office.status()


def test_what_the_mailbox_held_before_the_game_began_is_not_answered(office):
    office.configure(maildir=str(office.maildir))
    office.drop(mail("Dinner on Sunday?"), office.now - timedelta(days=400))
    assert (fetched(office), office.sent()) == (1, [])
    assert "Set aside" not in office.status()


def test_no_mailbox_is_assumed_and_a_missing_maildir_is_not_an_empty_one(office):
    with pytest.raises(LegendsError, match=r"Fill in \[mail.imap\]"):
        fetched(office)
    office.configure(maildir="elsewhere")
    with pytest.raises(MailboxError, match="Check maildir"):
        fetched(office)


def test_a_mail_that_cannot_be_opened_blocks_no_other_and_is_not_skipped(office, monkeypatch):
    office.configure(maildir=str(office.maildir))
    locked = office.drop(orders_mail(1, "WAIT"))
    office.wait(minutes=1)
    office.drop(orders_mail(2, "WAIT"))

    def forbidding(path, *args, real=Path.open, **options):
        if path == locked:  # permissions would not stop tests that run as root
            raise PermissionError(13, "Permission denied")
        return real(path, *args, **options)

    with monkeypatch.context() as patch, pytest.raises(MailboxError, match="Permission denied"):
        patch.setattr(Path, "open", forbidding)
        fetched(office)
    assert (office.orders(1), office.orders(2)) == (None, ["WAIT"])
    assert (fetched(office), office.orders(1)) == (1, ["WAIT"])


def test_a_mail_that_cannot_be_set_aside_is_left_to_be_taken_again(office):
    office.configure(maildir=str(office.maildir))
    office.drop(mail("What is all this?"))
    (office.folder / "set-aside").touch()
    with pytest.raises(UnfinishedError, match="could not be set aside"):
        fetched(office)
    assert office.sent() == []
    (office.folder / "set-aside").unlink()
    assert (fetched(office), len(office.sent())) == (1, 2)  # to the GM, and to the writer


def test_a_recreated_mailbox_repeats_no_mail_and_skips_none(office, dovecot, authority):
    office.configure(imap=server(dovecot.port, authority, security="tls", folder="Orders"))
    old, new = orders_mail(1, "NAME 1001 Old"), orders_mail(2, "NAME 1002 New")
    with dovecot.session() as imap:
        imap.create("Orders")
    dovecot.deliver(old, office.now, "Orders")
    assert fetched(office) == 1
    with dovecot.session() as imap:
        assert imap.delete("Orders")[0] == imap.create("Orders")[0] == "OK"
    dovecot.deliver(new, office.now, "Orders")  # under the UID that the old one had
    dovecot.deliver(old, office.now, "Orders")
    fetched(office)
    assert office.rows("SELECT player FROM submissions") == [(1,), (2,)]
    assert len(office.sent()) == 2
    assert fetched(office) == 0


def test_imap_gives_the_arrival_time_and_leaves_the_mailbox_as_it_was(office, dovecot, authority):
    office.configure(imap=server(dovecot.starttls_port, authority, security="starttls"))
    for name in "Read", "Unread":
        dovecot.deliver(orders_mail(1, f"NAME 1001 {name}"), '"21-Mar-2025 14:30:00 -0500"')
    with dovecot.session() as imap:
        imap.select()
        imap.store("1", "+FLAGS", "\\Seen")
        office.wait(days=1)
        assert fetched(office) == 2
        assert imap.search(None, "UNSEEN")[1] == [b"2"]
    assert office.orders() == ["NAME 1001 Unread"]
    assert office.rows("SELECT received_at FROM submissions")[0][0].startswith("2025-03-21 19:30")


@pytest.mark.parametrize("is_indexed", [True, False])
def test_a_mail_that_dovecot_cannot_open_blocks_no_other(office, dovecot, authority, is_indexed):
    """Dovecot hangs up on whoever asks for it."""
    office.configure(imap=server(dovecot.port, authority))
    inbox = dovecot.root / "home" / "Maildir"
    if is_indexed:
        dovecot.deliver(orders_mail(1, "WAIT"), office.now)
    else:
        with dovecot.session() as imap:
            imap.select()
        (inbox / "new" / "1.by-hand").write_bytes(orders_mail(1, "WAIT"))
        with dovecot.session() as imap:
            imap.select()
    (file,) = [*inbox.glob("new/*"), *inbox.glob("cur/*")]
    file.chmod(0)
    office.wait(minutes=1)
    dovecot.deliver(orders_mail(2, "WAIT"), office.now)
    with pytest.raises(MailboxError, match=r"mail 1\b.*--pass-over"):
        fetched(office)
    assert (office.orders(1), office.orders(2)) == (None, ["WAIT"])
    office.do(fetch, office.now, office.said.append, pass_over=True)
    assert fetched(office) == 0


def test_imap_wants_a_trusted_server_and_takes_a_token(office, dovecot, authority, tmp_path):
    dovecot.deliver(orders_mail(1, "WAIT"), office.now)
    for port, security in (dovecot.port, "tls"), (dovecot.starttls_port, "starttls"):
        office.configure(imap=server(port, Authority(tmp_path), security=security))
        with pytest.raises(MailboxError, match="not trusted"):
            fetched(office)
    office.configure(imap=server(dovecot.port, authority))
    (office.folder / "secret").write_text("not-the-secret")
    with pytest.raises(MailboxError, match="Authentication failed"):
        fetched(office)
    assert "Could not read the mailbox" in office.status()
    assert office.files_holding("not-the-secret") == ["secret"]
    token = [sys.executable, "-c", f"print({SECRET!r})"]
    office.configure(imap=server(dovecot.port, authority, token_command=token))
    assert fetched(office) == 1
    assert "method=XOAUTH2" in (dovecot.root / "log").read_text()
    assert "Could not" not in office.status()


@pytest.mark.parametrize("kind", ["imap", "maildir"])
def test_a_mail_over_the_limit_is_answered_and_blocks_no_other(office, authority, request, kind):
    if kind == "imap":
        dovecot = request.getfixturevalue("dovecot")
        office.configure(imap=server(dovecot.port, authority))
        deliver = dovecot.deliver
    else:
        office.configure(maildir=str(office.maildir))
        deliver = office.drop
    deliver(mail(b"\n" + (b"x" * 900 + b"\n") * (MAIL_BYTES // 900)), office.now)
    deliver(orders_mail(2, "WAIT"), office.now)
    assert fetched(office) == 2
    assert any("limit of 25 MB" in body(answer) for answer in office.sent())
    assert office.orders(2) == ["WAIT"]
    assert "Left in the mailbox" in office.status()
