"""A folder of games with one mailbox, and one tick."""

import os
import shutil
import signal
from datetime import timedelta

import pytest
import tomli_w

from legends.common.faults import UnfinishedError
from legends.mail import ticking
from legends.mail.ticking import FolderTicker
from legends.service.accounts.passwords import set_password
from legends.service.admin.new_game import drawn_world, new_game
from legends.service.folder.games_folder import GamesFolder
from legends.service.scheduler import tick as scheduler
from legends.service.turns import running
from tests.cli.table import legends
from tests.mail.mails import mail
from tests.mail.office import (
    ADDRESSES,
    FIRST_DEADLINE,
    FRIDAYS,
    GM,
    PASSWORDS,
    START,
    WORLD,
    Office,
    body,
    orders_mail,
    server,
)
from tests.mail.servers import SECRET, USER

OTHER = "rook-oak-55"  # player 1's in Camelot. Player 2 has one password for both games.
ORDER = "NAME 1001 Reds"


@pytest.fixture(scope="module")
def camelot(tmp_path_factory):
    root = tmp_path_factory.mktemp("camelot")
    world = WORLD.replace("Avalon", "Camelot").replace("thorne@", "gawain@")
    (root / "world.xml").write_text(world)
    new_game(root / "game", *drawn_world(root / "world.xml", None, None), now=START)
    office = Office(root / "game")
    for player, password in {1: OTHER, 2: PASSWORDS[2], 3: "swan-yew-31"}.items():
        office.do(set_password, player, password)
    office.sent()
    return office


class Club:
    def __init__(self, path, avalon, camelot, postman, authority):
        self.path, self.postman, self.now, self.said = path, postman, START, []
        self.avalon, self.camelot = avalon.copy(path / "avalon"), camelot.copy(path / "camelot")
        self.avalon.maildir = path / "post"
        for part in "new", "cur":
            (path / "post" / part).mkdir(parents=True)
        smtp = server(postman.port, authority)
        self.mail = {"address": USER, "gm": GM, "maildir": "post", "smtp": smtp}
        (path / "secret").write_text(SECRET)
        self.configure()

    def configure(self):
        (self.path / "club.toml").write_text(tomli_w.dumps({"mail": self.mail}))

    def drop(self, raw):
        self.now += timedelta(minutes=1)
        self.avalon.drop(raw, self.now)

    def tick(self, *mails):
        """Gives the mails that it sent."""
        for raw in mails:
            self.drop(raw)
        self.postman.mails.clear()
        tell = self.said.append
        FolderTicker(GamesFolder(self.path), tell, tell, lambda: self.now).tick()
        return list(self.postman.mails)

    def orders(self, player=1):
        return self.avalon.orders(player), self.camelot.orders(player)


@pytest.fixture
def club(tmp_path, mail_games, camelot, postman, authority):
    return Club(tmp_path / "games", mail_games["going"], camelot, postman, authority)


def to(tag, raw):
    return raw.replace(b"To: avalon@", f"To: avalon+{tag}@".encode())


@pytest.mark.parametrize(
    ("player", "raw"),
    [
        (2, orders_mail(2, "GAME camelot", ORDER, sender="work@example.com")),
        (2, to("Camelot", orders_mail(2, ORDER))),
        (2, orders_mail(2, ORDER, subject="My Camelot orders")),
        (1, orders_mail(1, ORDER, password=OTHER, subject="Re: Avalon, turn 1")),
        (3, orders_mail(3, ORDER, password="swan-yew-31", sender="gawain@example.org")),
    ],
    ids=["GAME line", "tag", "subject", "password", "sender"],
)
def test_a_mail_reaches_its_game_and_no_other(club, player, raw):
    sent = club.tick(raw)
    assert club.orders(player) == (None, [ORDER])
    assert sent and all(each["From"].startswith("Camelot") for each in sent)
    assert not club.tick()


def test_a_reply_reaches_the_game_that_it_answers(club):
    (receipt,) = club.tick(orders_mail(2, "GAME Camelot", "WAIT"))
    club.tick(orders_mail(2, ORDER, headers=f"In-Reply-To: {receipt['Message-ID']}\n"))
    assert club.orders(2) == (None, [ORDER])


@pytest.mark.parametrize(
    "raw",
    [
        orders_mail(2, ORDER),
        orders_mail(1, "GAME Lyonesse", ORDER),
        to("lyonesse", orders_mail(1, ORDER)),
        orders_mail(1, "GAME Avalon", ORDER, f"PLAYER 1 {OTHER}", "GAME Camelot", ORDER),
        orders_mail(1, ORDER, sender="work@example.com"),
        mail("ENROL Percival", sender="percival@example.com"),
    ],
    ids=["both", "unknown game", "unknown tag", "two games", "stranger", "newcomer"],
)
def test_a_mail_for_no_one_game_is_answered_once_and_kept(club, raw):
    (answer,) = club.tick(raw)
    assert "does not show which" in body(answer) and f"From: {answer['To']}".encode() in raw
    assert club.orders(1) == club.orders(2) == (None, None)
    (kept,) = club.path.glob("*/set-aside/*.eml")
    assert kept.read_bytes() == raw and kept.name in legends("status", club.path)
    shutil.rmtree(club.path / "club")
    assert not club.tick()


def test_the_gm_can_hand_a_kept_mail_to_the_game_that_answered_it(club):
    club.tick(raw := orders_mail(2, ORDER))
    club.avalon.take(raw)
    assert club.orders(2) == ([ORDER], None)


def test_an_automatic_mail_gets_no_answer(club):
    assert not club.tick(mail("I am away.", headers="Auto-Submitted: auto-replied\n"))


@pytest.mark.parametrize("file", ["game.toml", "game.sqlite"])
def test_a_faulty_games_mail_waits_for_it_and_the_others_go_on(club, file):
    faulty = club.camelot.folder / file
    whole = faulty.read_bytes()
    faulty.write_text("not what it should be " * 50)
    mails = orders_mail(2, "GAME Avalon", "WAIT"), orders_mail(1, ORDER, password=OTHER)
    with pytest.raises(UnfinishedError, match="in camelot, and"):
        club.tick(*mails, to("camelot", orders_mail(2, ORDER)))
    assert (club.avalon.orders(1), club.avalon.orders(2)) == (None, ["WAIT"])
    faulty.write_bytes(whole)
    club.tick()
    assert club.camelot.orders(1) == club.camelot.orders(2) == [ORDER]


def test_a_restored_game_takes_again_what_it_lost(club, camelot):
    club.tick(orders_mail(1, ORDER, password=OTHER))
    shutil.rmtree(club.camelot.folder)
    camelot.copy(club.camelot.folder)
    club.tick()
    assert club.orders() == (None, [ORDER])


def test_the_old_mail_of_a_game_that_has_left_goes_to_no_other(club, tmp_path):
    club.tick(orders_mail(2, ORDER, subject="Camelot"))
    club.camelot.folder.rename(tmp_path / "camelot")
    assert not club.tick() and club.avalon.orders(2) is None


def test_a_game_that_reads_the_mailbox_by_itself_hides_no_mail(club):
    own = {"address": "avalon+camelot@example.org", "maildir": "../post"}
    (club.camelot.folder / "game.toml").write_text(tomli_w.dumps({"mail": own}))
    club.drop(orders_mail(1, "WAIT"))
    club.drop(to("camelot", orders_mail(1, ORDER, password=OTHER)))
    legends("mail", "fetch", club.camelot.folder)
    assert len(club.tick()) == 1
    assert club.orders() == (["WAIT"], [ORDER])


def test_a_turn_run_by_hand_fetches_its_own_mail_first(club):
    club.drop(orders_mail(1, ORDER, password=OTHER))
    club.drop(orders_mail(1, "WAIT"))
    legends("run", club.camelot.folder, "--force")
    assert (club.camelot.orders(1, turn=1), club.avalon.orders()) == ([ORDER], None)
    club.tick()
    assert club.avalon.orders() == ["WAIT"]


def test_the_gm_hears_once_of_a_mailbox_that_is_down(club):
    club.tick()
    (club.path / "post").rename(club.path / "away")
    for _ in range(2):
        club.now += timedelta(minutes=61)
        with pytest.raises(UnfinishedError):
            club.tick()
    assert len(club.postman.to(GM)) == 1


def test_a_game_rests_until_something_is_due_and_its_turn_is_run_apart(club, monkeypatch):
    monkeypatch.setattr(running, "resolve", None)
    opened, opening = [], ticking.among_others
    monkeypatch.setattr(ticking, "among_others", lambda p: opened.append(p) or opening(p))

    def is_opened_at(moment):
        opened.clear()
        club.now = moment
        club.tick()
        return club.avalon.folder in opened

    reminder, minute = FIRST_DEADLINE - timedelta(days=1), timedelta(minutes=1)
    assert is_opened_at(START) and not is_opened_at(START + minute)
    (club.avalon.folder / "game.toml").write_text(tomli_w.dumps({"deadline": FRIDAYS}))
    assert is_opened_at(START + minute)
    assert is_opened_at(reminder - 2 * minute) and not is_opened_at(reminder - minute)
    assert is_opened_at(reminder) and club.postman.to(ADDRESSES[1])
    club.tick(*(orders_mail(player, "GAME Avalon", "WAIT") for player in PASSWORDS))
    assert is_opened_at(FIRST_DEADLINE - minute) and is_opened_at(FIRST_DEADLINE)
    assert "avalon: Ran turn 1, with orders from 3 players." in club.said
    assert (club.avalon.turn, club.camelot.turn) == (1, 0)


def test_a_turn_that_is_held_says_why_from_its_own_process(club):
    (club.avalon.folder / "game.toml").write_text(tomli_w.dumps({"deadline": FRIDAYS}))
    club.tick()
    club.now = FIRST_DEADLINE
    with pytest.raises(UnfinishedError):
        club.tick()
    assert "holding the turn" in club.avalon.status()


def test_a_reply_whose_subject_names_another_game_replaces_no_orders(club):
    (receipt,) = club.tick(orders_mail(2, "GAME Avalon", "WAIT"))
    reply = f"In-Reply-To: {receipt['Message-ID']}\n"
    (answer,) = club.tick(orders_mail(2, ORDER, subject="Camelot orders", headers=reply))
    assert "does not show which" in body(answer) and club.orders(2) == (["WAIT"], None)


def test_a_game_that_moves_in_with_the_folders_own_mailbox_shares_it(club):
    own = {"address": USER.upper(), "maildir": str(club.path / "post")}
    (club.avalon.folder / "game.toml").write_text(tomli_w.dumps({"mail": own}))
    sent = club.tick(orders_mail(2, ORDER, subject="Camelot"), orders_mail(1, "WAIT"))
    assert (club.orders(1), club.orders(2)) == ((["WAIT"], None), (None, [ORDER]))
    assert len(sent) == 2


def test_over_imap_spam_is_sorted_too_and_mail_that_is_filed_anew_is_not_answered_again(
    club, dovecot, authority
):
    del club.mail["maildir"]
    club.mail["imap"] = server(dovecot.port, authority)
    club.configure()
    with dovecot.session() as imap:
        imap.create("Junk")
    mails = orders_mail(1, ORDER, password=OTHER), orders_mail(2, "GAME Avalon", "WAIT")
    club.now += timedelta(hours=1)
    for raw in mails:
        dovecot.deliver(raw, club.now, "Junk")
    assert len(club.tick()) == 2
    club.camelot.do(set_password, 1, "swift-fir-20")
    for raw in mails:
        dovecot.deliver(raw, club.now)
    assert not club.tick()
    assert (club.orders(1), club.orders(2)) == ((None, [ORDER]), (["WAIT"], None))


def _die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_turn_whose_process_dies_is_told_of_and_run_by_the_next_tick(club, monkeypatch):
    (club.avalon.folder / "game.toml").write_text(tomli_w.dumps({"deadline": FRIDAYS}))
    club.tick(*(orders_mail(player, "GAME Avalon", "WAIT") for player in PASSWORDS))
    club.now = FIRST_DEADLINE
    with monkeypatch.context() as patch, pytest.raises(UnfinishedError, match="in avalon, and"):
        patch.setattr(scheduler, "_run_at_deadline", _die)
        club.tick()
    assert any("died" in body(each) for each in club.postman.to(GM)) and club.avalon.turn == 0
    club.tick()
    assert club.avalon.turn == 1


def test_reports_that_were_deleted_do_not_make_the_next_turn_late(club):
    (club.avalon.folder / "game.toml").write_text(tomli_w.dumps({"deadline": FRIDAYS}))
    club.tick(*(orders_mail(player, "GAME Avalon", "WAIT") for player in PASSWORDS))
    shutil.rmtree(club.avalon.folder / "reports")
    club.now = FIRST_DEADLINE
    sent = club.tick()
    assert club.avalon.turn == 1 and not [each for each in sent if "late" in each["Subject"]]
