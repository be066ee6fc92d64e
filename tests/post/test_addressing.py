"""Mail that is not this game's: another game's on the same mailbox, or older than the game."""

from datetime import timedelta

import pytest

from legends.mail.inbox.fetching import fetch
from tests.mail.mails import SALTMARCH, mail
from tests.mail.office import START, body, orders_mail, server

OURS, THEIRS = "gm+a@example.org", "gm+b@example.org"


@pytest.fixture
def shared(office):
    office.configure(address=OURS, aliases=["play@example.org"], maildir=str(office.maildir))
    return office


def deliver(office, raw, head=f"To: {OURS}", arrived=None):
    office.drop(raw.replace(b"To: avalon@example.org", head.encode()), arrived)
    office.do(fetch, office.now, office.said.append)
    return office.sent()


@pytest.mark.parametrize(
    "head",
    [
        "To: Avalon <GM+A@Example.org>",
        f"To: {THEIRS}\nCc: {OURS}",
        f"To: {THEIRS}\nDelivered-To: {OURS}",
        "To: undisclosed-recipients:;",
        "To: fenwick@example.org",
        f"To: {SALTMARCH}",
        "To: friend@example.net",
        "To: play@example.org",
        f"To: orders@example.org\nDelivered-To: {OURS}",
        f"To: old@example.org\nResent-To: {OURS}",
        "To: " + "(" * 3000,
    ],
    ids=lambda head: head[:60],
)
def test_orders_by_copy_alias_or_forwarding_are_stored(shared, head):
    deliver(shared, orders_mail(1, "WAIT"), head)
    assert shared.orders() == ["WAIT"]


@pytest.mark.parametrize(
    "head",
    [
        f"To: {THEIRS}",
        f"To: {THEIRS}\nDelivered-To: gm@example.org",
        f"To: undisclosed-recipients:;\nDelivered-To: {THEIRS}",
        "To: camelot@example.org\nDelivered-To: gm@example.org",
    ],
)
def test_another_games_mail_is_not_obeyed_and_only_a_right_password_is_heard_of(shared, head):
    for raw in mail("Hello"), mail("ENROL Ann"), orders_mail(1, "WAIT", password="another-games"):
        assert deliver(shared, raw, head) == []
    assert shared.rows("SELECT * FROM mail_guesses") == []
    assert "Set aside" not in shared.status()
    (notice,) = deliver(shared, orders_mail(1, "WAIT"), head)
    assert (notice["To"], f"send it again to {OURS}" in body(notice)) == (SALTMARCH, True)
    assert deliver(shared, orders_mail(1, "WAIT"), head) == []
    assert (shared.orders(), shared.status().count("Set aside:")) == (None, 2)


def test_a_game_with_the_bare_address_takes_no_mail_for_a_tag(shared):
    shared.configure(address="gm@example.org", maildir=str(shared.maildir))
    deliver(shared, orders_mail(1, "WAIT"), f"To: {THEIRS}\nDelivered-To: gm@example.org")
    assert shared.orders() is None


def test_a_game_line_settles_it(shared):
    deliver(shared, orders_mail(1, "GAME Avalon", "WAIT"), f"To: {THEIRS}")
    assert shared.orders() == ["WAIT"]


def test_mail_from_before_the_game_is_neither_obeyed_nor_answered(shared):
    failed = mail("550 5.1.1 user unknown", "MAILER-DAEMON@example.org")
    wrong, before = orders_mail(1, "WAIT", password="last-games"), START - timedelta(seconds=2)
    for raw in failed, wrong, orders_mail(1, "FORGOT", password=" "), orders_mail(1, "WAIT"):
        assert deliver(shared, raw, arrived=before) == []
    status = shared.status()
    assert (shared.orders(), status.count("Set aside:"), "Bounced" in status) == (None, 1, False)


@pytest.mark.parametrize("kind", ["imap", "maildir"])
def test_orders_are_taken_from_the_spam_folder_and_no_spam_is_answered(office, request, kind):
    junk = mail("Pills", "cheap@example.net"), orders_mail(1, "WAIT", sender="ann@example.net")
    if kind == "imap":
        dovecot, authority = map(request.getfixturevalue, ("dovecot", "authority"))
        office.configure(imap=server(dovecot.port, authority))
        with dovecot.session() as imap:
            imap.create("Junk")
        for raw in junk:
            dovecot.deliver(raw, office.now, "Junk")
    else:
        office.configure(maildir=str(office.maildir))
        for part in "new", "cur":
            (office.maildir / ".Spam" / part).mkdir(parents=True)
        for path in map(office.drop, junk):
            path.rename(office.maildir / ".Spam/new" / path.name)
    assert [office.do(fetch, office.now, office.said.append) for _ in range(2)] == [1, 0]
    assert office.orders() == ["WAIT"]
    assert "cheap@example.net" not in [each["To"] for each in office.sent()]


def test_mail_that_names_another_game_by_address_and_by_line_troubles_no_one(shared):
    assert deliver(shared, orders_mail(1, "GAME Camelot", "WAIT"), f"To: {THEIRS}") == []
    assert (shared.orders(), "Set aside" in shared.status()) == (None, False)
