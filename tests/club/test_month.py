"""A club's month through Dovecot and aiosmtpd, with `tick` killed again and again."""

import random
import signal
from datetime import datetime, timedelta
from itertools import count

from legends.service.admin.new_game import drawn_world, new_game
from tests.club.reading import gm, pdf_words, reply, said, to
from tests.mail.mails import mail
from tests.mail.office import (
    ADDRESSES,
    FIRST_DEADLINE,
    FRIDAYS,
    GM,
    START,
    Office,
    files,
    orders_mail,
    password_in,
    server,
)
from tests.mail.victim import start_tick

NAMES = dict(enumerate(["Ash", "Birch", "Cedar", "Dove", "Elm", "Fern"], 1))
WORLD = "".join(
    f'<player id="{n}" name="{name}" email="{name.lower()}@example.org"/>'
    f'<force id="100{n}" kind="legion" owner="{n}" x="{5 * n}" y="1">'
    f'<character id="{n}" race="human"/></force>'
    for n, name in NAMES.items()
)
WREN = "wren@example.org"


class Club:
    def __init__(self, folder, dovecot, postman, authority):
        world = folder / "world.xml"
        world.write_text(
            f'<world name="Avalon" seed="7"><map><row>{"." * 35}</row></map>{WORLD}</world>'
        )
        new_game(folder / "game", *drawn_world(world, None, None), now=START)
        self.office = Office(folder / "game")
        servers = {"imap": server(dovecot.port, authority), "smtp": server(postman.port, authority)}
        self.office.configure(FRIDAYS, **servers)
        self.dovecot, self.postman, self.dice = dovecot, postman, random.Random(12)
        self.addresses = {n: f"{name.lower()}@example.org" for n, name in NAMES.items()}
        self.passwords, self.kills = {}, 0

    def post(self, raw):
        self.office.wait(minutes=1)
        self.dovecot.deliver(raw, self.office.now)

    def write(self, player, *lines):
        text = "\n".join([f"PLAYER {player} {self.passwords[player]}", *lines])
        self.post(mail(text, self.addresses[player]))

    def tick(self, at=None):
        """Two ticks are killed, and a third finishes. Gives each mail that went, once."""
        self.office.now = at or self.office.now + timedelta(minutes=5)
        before, kills = len(self.postman.mails), 0
        for most in 6, 16:
            victim = start_tick(self.office, dying_at=self.dice.randrange(most))
            victim.join()
            assert victim.exitcode in (0, -signal.SIGKILL)
            kills += victim.exitcode != 0
        self.office.tick()
        went = self.postman.mails[before:]
        distinct = list({each["Message-ID"]: each for each in went}.values())
        assert len(went) - len(distinct) <= kills
        self.kills += kills
        return distinct

    def of(self, mails, player, subject):
        (found,) = [m for m in to(mails, self.addresses[player]) if subject in m["Subject"]]
        return found

    def paper(self, mails, player, name):
        data = files(self.of(mails, player, "report for"))[name]
        return pdf_words(data) if name.endswith(".pdf") else data.decode()


def test_a_clubs_month(tmp_path, dovecot, postman, authority, monkeypatch):
    club = Club(tmp_path, dovecot, postman, authority)
    office = club.office

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return office.now

    for module in "cli.turns", "service.turns.running":
        monkeypatch.setattr(f"legends.{module}.datetime", Clock)
    mails = club.tick()
    club.passwords = {n: password_in(club.of(mails, n, "Welcome")) for n in NAMES}

    # Week one: a pact by message, a rumour, and a standing order.
    club.write(1, "MOVE 1001 1 E", "MESSAGE 2", "Shall we keep the peace?", "END MESSAGE")
    club.write(3, "@MOVE 1003 1 E", "RUMOUR", "Ash is arming.", "END RUMOUR")
    for player in 2, 4, 5, 6:
        club.write(player, "WAIT")
    offer = club.of(club.tick(), 2, "a message from Ash")
    club.post(reply(offer, "You have my word."))
    assert "You have my word." in said(club.of(club.tick(), 1, "a message from Birch"))
    mails = club.tick(FIRST_DEADLINE + timedelta(minutes=1))
    assert "Ash is arming." in club.paper(mails, 5, "newspaper.pdf")
    assert "Cedar" not in club.paper(mails, 5, "newspaper.pdf")
    for player in NAMES:
        report = club.paper(mails, player, f"player-{player}.pdf")
        assert ("keep the peace" in report and "my word" in report) == (player in (1, 2))

    # Week two: a holiday, a forgotten password and a moved deadline. Fern falls silent.
    club.write(4, "AWAY 2")
    club.post(mail("PLAYER 5\nFORGOT", club.addresses[5]))
    club.passwords[5] = password_in(club.of(club.tick(), 5, "a new password"))
    for player in 1, 2, 5:
        club.write(player, "WAIT")
    gm(office, "deadline", "2025-04-06 18:00")
    assert "Sunday 6 April" in said(club.of(postman.mails, 6, "deadline"))
    club.tick(FIRST_DEADLINE + timedelta(days=7, hours=1))
    assert office.turn == 1
    mails = club.tick(FIRST_DEADLINE + timedelta(days=9))
    assert "the autoplayer gave your orders" in club.paper(mails, 4, "player-4.pdf")
    assert "standing orders were run" in club.paper(mails, 3, "player-3.pdf")
    assert office.orders(5, turn=2) == ["WAIT"]
    assert "Fern" in said(*to(mails, GM))

    # Week three: a newcomer takes Fern's place, and the turn is undone and run again.
    club.post(mail("ENROL Wren", WREN))
    club.tick()
    request = gm(office, "status").partition("player accept GAME ")[2].partition("`")[0]
    gm(office, "player accept", request, "--position", 6)
    club.addresses[6] = WREN
    club.passwords[6] = password_in(club.of(club.tick(), 6, "Welcome"))
    club.write(6, "MOVE 1006 1 W", "MESSAGE 1 2", "I am new here.", "END MESSAGE")
    for player in 1, 2, 5:
        club.write(player, "WAIT")
    club.tick(FIRST_DEADLINE + timedelta(days=14))
    assert office.turn == 3
    gm(office, "undo")
    club.write(1, "MESSAGE 6", "Welcome, neighbour.", "END MESSAGE")
    assert "will run it again" in said(club.of(club.tick(), 2, "turn 3 is taken back"))
    gm(office, "run")
    report = club.paper(club.tick(), 6, "player-6.xml")
    assert (report.count("I am new here."), report.count("Welcome, neighbour.")) == (1, 1)

    # Week four runs by itself.
    for player in 1, 2, 4, 5, 6:
        club.write(player, "WAIT")
    assert "<letter" not in club.paper(
        club.tick(FIRST_DEADLINE + timedelta(days=21)), 6, "player-6.xml"
    )
    assert (office.turn, club.kills > 15) == (4, True)
    gm(office, "verify")

    every = {each["Message-ID"]: each for each in postman.mails}.values()
    passed = [(m["To"][:3], m["Subject"].split()[4]) for m in every if "a message" in m["Subject"]]
    assert sorted(passed) == [
        ("ash", "Birch"), ("ash", "Wren"), ("bir", "Ash"), ("bir", "Wren"), ("wre", "Ash")
    ]  # fmt: skip
    for player, address in club.addresses.items():
        others = [each for each in every if each["To"] not in (address, GM)]
        assert not [m for m in others if address in said(m) or club.passwords[player] in said(m)]
        assert office.files_holding(club.passwords[player]) == []


def test_killed_at_every_point_a_tick_passes_each_message_on_once(
    office, postman, authority, tmp_path
):
    office.configure(maildir=str(office.maildir), smtp=server(postman.port, authority))
    asked = office.answers(orders_mail(3, "MESSAGE 2", "Well?", "END MESSAGE"))
    office.drop(reply(*to(asked, ADDRESSES[2]), "Very well."))
    office.drop(orders_mail(1, "MESSAGE 2 3", "Greetings.", "END MESSAGE"))
    for point in count():
        twin = office.copy(tmp_path / f"killed-{point}")
        postman.mails.clear()
        victim = start_tick(twin, dying_at=point)
        victim.join()
        twin.tick()
        distinct = {each["Message-ID"]: each for each in postman.mails}.values()
        passed = [
            (m["To"], m["Subject"].split()[4]) for m in distinct if "a message" in m["Subject"]
        ]
        assert sorted(passed) == [
            (ADDRESSES[2], "Saltmarch"), (ADDRESSES[3], "Fenwick"), (ADDRESSES[3], "Saltmarch")
        ], f"killed at point {point}"  # fmt: skip
        assert len(postman.mails) <= len(distinct) + 1
        assert twin.rows("SELECT count(*) FROM club_texts") == [(3,)]
        if victim.exitcode == 0:
            break
    assert point > 15
