"""A game run by `tick` alone, through Dovecot and aiosmtpd with TLS, across a clock change."""

import zipfile
from datetime import timedelta

import pypdfium2
from lxml import etree

from tests.mail.mails import bounce, mail, multipart, part
from tests.mail.office import (
    ADDRESSES,
    FIRST_DEADLINE,
    FRIDAYS,
    GM,
    body,
    files,
    orders_mail,
    password_in,
    server,
)
from tests.mail.servers import SECRET


def test_two_weeks_run_themselves(fresh, dovecot, postman, authority):
    game = fresh
    game.configure(
        FRIDAYS, imap=server(dovecot.port, authority), smtp=server(postman.port, authority)
    )

    def tick(at):
        game.now = at
        postman.mails.clear()
        game.tick()
        return {player: postman.to(address) for player, address in ADDRESSES.items()}

    def write(player, *lines, at):
        dovecot.deliver(orders_mail(player, *lines, password=passwords[player]), at)

    def place(report, player):
        result = etree.fromstring(files(report)[f"player-{player}.xml"])
        return result.find(f"world/force[@id='100{player}']").get("x")

    # The game opens: each player gets a password, a first report and the deadline.
    got = tick(game.now)
    passwords = {player: password_in(welcome) for player, (welcome, _) in got.items()}
    assert "Friday 28 March 2025, 18:00 GMT" in body(got[1][1])
    form = files(got[2][1])["player-2-orders.txt"].decode()

    # Monday: one player slips, hears of it within a poll, and mends it. Another sends the form.
    monday = FIRST_DEADLINE - timedelta(days=4)
    write(1, "MOVE 1001 1 E", "NAEM 1001 Grey Gull", at=monday)
    form = form.replace("PLAYER 2", f"PLAYER 2 {passwords[2]}").replace("END", "MOVE 1002 1 W\nEND")
    attached = multipart(
        "mixed", part("Attached."), part(form, charset="utf-16", name="orders.txt")
    )
    dovecot.deliver(mail(attached, ADDRESSES[2]), monday)
    got = tick(monday + timedelta(minutes=5))
    assert "Did you mean NAME?" in body(got[1][0])
    assert "1 line stored" in body(got[2][0]) and len(game.orders(2, turn=1)) == 1
    write(1, "MOVE 1001 1 E", "NAME 1001 Grey Gull", at=game.now)
    assert "2 lines with 2" in body(tick(monday + timedelta(minutes=10))[1][0])

    # Thursday: the third is reminded, and an away message that comes back is let be.
    got = tick(FIRST_DEADLINE - timedelta(hours=23))
    assert [len(mails) for mails in got.values()] == [0, 0, 1]
    dovecot.deliver(mail("Away.", ADDRESSES[3], "Automatic reply: Avalon"), game.now)
    assert not any(tick(FIRST_DEADLINE - timedelta(minutes=2)).values())
    assert game.turn == 0

    # Friday: orders that came with a minute to spare are in the turn.
    write(3, "MOVE 1003 1 W", at=FIRST_DEADLINE - timedelta(minutes=1))
    got = tick(FIRST_DEADLINE + timedelta(minutes=3))
    assert [place(mails[-1], player) for player, mails in got.items()] == ["2", "4", "8"]
    page = (
        pypdfium2.PdfDocument(files(got[1][-1])["player-1.pdf"])[0].get_textpage().get_text_range()
    )
    assert "Friday 4 April 2025, 18:00 BST" in " ".join(page.split())

    # The second week: a report bounces, a player asks for it again, and the clocks go forward.
    dovecot.deliver(bounce(got[3][-1]), game.now)
    tick(game.now + timedelta(minutes=5))
    assert "Bounced" in game.status()
    write(3, "RESEND", at=game.now)
    assert files(tick(game.now + timedelta(minutes=5))[3][0]) == files(got[3][-1])
    assert "Bounced" not in game.status()
    deadline = FIRST_DEADLINE + timedelta(days=7, hours=-1)
    write(1, "TURN 2", "MOVE 1001 1 W", at=deadline - timedelta(days=2))
    write(2, "TURN 2", "MOVE 1002 1 E", at=deadline - timedelta(days=2))
    tick(deadline - timedelta(minutes=2))
    assert game.turn == 1
    write(3, "TURN 2", "MOVE 1003 1 W", at=deadline + timedelta(minutes=1))
    got = tick(deadline + timedelta(minutes=3))
    assert [place(mails[-1], player) for player, mails in got.items()] == ["1", "5", "8"]
    assert "NOT stored" in body(got[3][0])
    assert not any(tick(deadline + timedelta(minutes=8)).values())

    assert (game.turn, postman.to(GM), set(postman.logins)) == (2, [], {"PLAIN"})
    backups = [zipfile.ZipFile(path) for path in (game.folder / "backups").iterdir()]
    saved = b"".join(backup.read(name) for backup in backups for name in backup.namelist())
    assert b"Grey Gull" in saved
    for secret in [*passwords.values(), SECRET]:
        assert game.files_holding(secret) == (["secret"] if secret == SECRET else [])
        assert secret.encode() not in saved
