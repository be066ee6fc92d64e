"""A second channel beside mail: what it hears, what it never hears, and what if it is down."""

from datetime import datetime

import pytest
from click.testing import CliRunner
from msgspec.structs import fields

from legends.cli import legends as cli
from legends.common.faults import LegendsError, UnfinishedError
from legends.service.accounts.passwords import forgot
from legends.service.admin.announcements import say_at_once
from legends.service.admin.clock import move_deadline
from legends.service.admin.players import set_address
from legends.service.club import messages
from legends.service.delivery import sending
from legends.service.delivery.sending import TextChannel
from legends.service.notices import channels
from legends.service.notices.channels import Audience
from legends.service.notices.notice import Notice
from legends.service.notices.of_players import Announcement
from legends.service.notices.queue import Outbox
from legends.web.jobs import BackgroundMail
from legends.world.world import Player
from tests.mail.office import ADDRESSES, FIRST_DEADLINE, FRIDAYS, orders_mail, server


class Chat(TextChannel):
    name = "chat"

    def is_set_up(self):
        return True

    def address(self, to):
        if isinstance(to, Player):
            return "player 1" if to.id == 1 else None
        return "club" if to is Audience.CLUB else None

    def carry(self, address, subject, body):
        if address in self.down:
            raise LegendsError("It does not answer.")
        self.heard.append((address, subject, body))


@pytest.fixture
def chat(office, monkeypatch):
    """It has had the news of the game's start."""
    monkeypatch.setattr(channels, "CHANNELS", [*channels.CHANNELS, f"{__name__}:Chat"])
    monkeypatch.setattr(sending, "GRACE", 120)
    Chat.heard, Chat.down = [], set()
    office.configure(FRIDAYS)
    office.tick()
    Chat.heard.clear()
    return Chat


def subjects(chat, address):
    return [subject for to, subject, _ in chat.heard if to == address]


def test_the_club_hears_what_is_public_and_a_player_with_no_mail_what_is_theirs(office, chat):
    office.do(set_address, 1, None)
    office.now = FIRST_DEADLINE
    office.wait(hours=-2)
    office.tick()
    office.do(move_deadline, "2025-03-29 18:00", office.now)
    office.tick()
    office.run()
    office.tick()
    office.tick()
    moved = "Avalon: a new deadline for turn 1"
    near, out = "Avalon: the deadline for turn 1 is near", "Avalon: turn 1 is out"
    assert subjects(chat, "club") == [near, moved, out]
    missing, ready = (
        "Avalon: no orders from you yet for turn 1",
        "Avalon, turn 1: report for Saltmarch",
    )
    assert subjects(chat, "player 1") == [missing, moved, ready]
    assert ("player 1", ready, "Your report for turn 1 is ready.\n") in chat.heard


def test_no_secret_is_even_queued_for_it(office, chat):
    def tell_secrets(game):
        outbox = Outbox(game, office.now)
        messages.write(outbox, 2, "1 gm", "A plot")
        forgot(outbox, 1)
        say_at_once(game, "Between us", [1], office.now)
        assert not outbox.tell(Audience.CLUB, Announcement("Between us"))

    office.do(tell_secrets)
    office.take(orders_mail(1, "WAIT", "RESEND"))
    assert office.rows("SELECT DISTINCT channel FROM outbox WHERE state = 'queued'") == [("mail",)]


def test_while_it_is_down_the_rest_go_and_then_it_gets_each_once(office, chat, postman, authority):
    office.configure(FRIDAYS, smtp=server(postman.port, authority))
    chat.down.add("player 1")
    for _ in range(2):
        office.wait(days=1)
        office.run()
        with pytest.raises(UnfinishedError, match="chat"):
            office.tick()
    assert sum("report for" in mail["Subject"] for mail in postman.to(ADDRESSES[1])) == 2
    assert len(subjects(chat, "club")) == 2
    assert "does not answer" in office.status()
    chat.down.clear()
    office.tick()
    office.tick()
    assert subjects(chat, "player 1") == [f"Avalon, turn {n}: report for Saltmarch" for n in (1, 2)]
    assert "does not answer" not in office.status()


def in_the_background(game):
    sender = BackgroundMail(game)
    sender.send_soon()
    sender.wait()


def by_command(game):
    assert CliRunner().invoke(cli, ["mail", "send", str(game.folder)]).exit_code == 0


@pytest.mark.parametrize("send", [in_the_background, by_command])
def test_the_server_and_mail_send_drive_it(office, chat, send):
    office.run()
    office.do(send)
    assert "Avalon: turn 1 is out" in subjects(chat, "club")


def kinds_under(notice):
    for each in notice.__subclasses__():
        yield each
        yield from kinds_under(each)


def test_every_notice_can_be_worded(office):
    samples = {str: "x", int: 1, bool: True, datetime: office.now}

    def word(game, kind):
        notice = kind(*(samples[field.type] for field in fields(kind)))
        return notice.subject(game) + notice.body(game) + notice.brief(game)

    worded = [office.do(word, kind) for kind in kinds_under(Notice) if hasattr(kind, "heading")]
    assert len(worded) > 30
    assert not [words for words in worded if "$" in words or "{" in words]
