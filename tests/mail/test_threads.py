"""One Game, shared by threads; and slow work, during which others may still write."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from legends.common.progress import Watch
from legends.formats.result.writer import write_result
from legends.language.sections import Line
from legends.mail.inbox import intake
from legends.mail.outbox.carriers import Folder
from legends.mail.outbox.sending import send
from legends.service.accounts import passwords, signing_in
from legends.service.accounts.signing_in import GUESSES
from legends.service.admin.players import PlayerDetails, replace_player, set_address
from legends.service.folder.lock import BusyError
from legends.service.game import open_game
from legends.service.orders.receiving import SentOrders, receive
from legends.service.orders.submitting import Origin
from legends.service.scheduler import tick
from legends.service.turns.running import run_turn
from legends.service.turns.undoing import undo
from tests.mail.office import (
    ADDRESSES,
    FIRST_DEADLINE,
    FRIDAYS,
    PASSWORDS,
    orders_mail,
    password_in,
)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [each.result() for each in [pool.submit(job) for job in jobs]]


def sign_in(game, player, password, sender, at):
    attempt = signing_in.Attempt(player, sender, at)
    return signing_in.judge(game, signing_in.check(game, attempt, [password]))


def give(game, player, line, now):
    sent = SentOrders(player, [Line(1, line)], Origin("page", "web", line), now)
    return receive(game, sent, now)


@pytest.fixture
def impatient(office):
    """An open game that waits for no lock, so that holding one at the wrong time is an error."""
    (office.folder / "game.toml").write_text("wait_seconds = 0")
    with open_game(office.folder) as game:
        yield game


class Carrier(Folder):
    """Keeps what it carries. While the first mail is on its way, another thread does something."""

    def __init__(self, office, meanwhile=None):
        super().__init__(office.folder.with_name("carried"))
        self.meanwhile, self.mails = meanwhile, []

    def carry(self, mail, name):
        self.mails.append(mail)
        if self.meanwhile and len(self.mails) == 1:
            together(self.meanwhile)


def test_threads_read_submit_and_run_turns_at_once_and_nothing_is_lost_or_mixed(office):
    def write(player):
        return lambda: [
            give(game, player, f"NAME 100{player} N{n}", FIRST_DEADLINE) for n in range(8)
        ]

    def read():
        results = [game.result(n % 3 + 1) for n in range(60)]
        return [(each.player, each.world.turn, write_result(each)) for each in results]

    def run():
        return [run_turn(game, force=True, now=office.now).turn for _ in range(3)]

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with open_game(office.folder) as game:
            *receipts, seen, seen_too, ran = together(*map(write, ADDRESSES), read, read, run)
    finally:
        sys.setswitchinterval(usual)
    assert ran == [1, 2, 3]
    assert all(receipt.stands and receipt.forecast for each in receipts for receipt in each)
    assert office.rows("SELECT count(*) FROM submissions") == [(24,)]
    latest = "SELECT max(id) FROM submissions WHERE turn <= 3 GROUP BY turn, player"
    assert set(office.rows(latest)) == set(office.rows("SELECT submission FROM turn_submissions"))
    with open_game(office.folder) as alone:
        for player, turn, xml in {*seen, *seen_too}:
            assert xml == write_result(alone.result(player, turn))


def test_a_thread_neither_shares_anothers_lock_nor_sees_what_it_takes_back(impatient):
    def rename(name):
        replace_player(impatient, PlayerDetails(1, name))
        return seen()

    def seen():
        return impatient.present_result(1).world.players[1].name

    with suppress(KeyError), impatient.atomically("edit"):
        assert rename("Never") == "Never"
        assert together(seen) == ["Saltmarch"]
        with pytest.raises(BusyError):
            together(lambda: rename("Rival"))
        raise KeyError
    assert together(lambda: rename("After")) == ["After"]


def test_orders_are_taken_while_a_mail_is_parsed_and_its_passwords_hashed(
    office, impatient, monkeypatch
):
    stood = []

    def interrupted(real):
        def step(*args):
            stood.extend(together(lambda: give(impatient, 2, "WAIT", office.now).stands))
            return real(*args)

        return step

    monkeypatch.setattr(intake, "read_letter", interrupted(intake.read_letter))
    monkeypatch.setattr(passwords, "_folded", interrupted(passwords._folded))
    raw = orders_mail(1, "PASSWORD quite-another", "WAIT")
    said = intake.take(impatient, raw, office.now, office.now)
    assert ("1 line stored" in said, "password is changed" in said) == (True, True)
    assert stood == [True] * 3


def test_orders_are_taken_while_reports_are_drawn_but_the_turn_is_not_undone(office, impatient):
    stood = []

    class Drawing(Watch):
        def step(self):
            stood.extend(together(lambda: give(impatient, 2, "WAIT", FIRST_DEADLINE).stands))
            with pytest.raises(BusyError):
                together(lambda: undo(impatient))

    run_turn(impatient, force=True, now=office.now, watch=Drawing())
    assert (stood, office.turn, office.orders(2)) == ([True] * 4, 1, ["WAIT"])


def test_a_second_sender_waits_for_the_first_so_nothing_goes_twice(office, impatient):
    def meanwhile():
        with pytest.raises(BusyError, match="mail send"):
            send(impatient, carrier, office.now)

    office.run()
    carrier = Carrier(office, meanwhile)
    send(impatient, carrier, office.now)
    send(impatient, carrier, office.now)
    assert sorted(each["To"] for each in carrier.mails) == sorted(ADDRESSES.values())


def test_mail_follows_changes_that_are_made_while_other_mail_is_on_its_way(office, impatient):
    def meanwhile():
        replace_player(impatient, PlayerDetails(2))
        set_address(impatient, 3, "moved@example.org")

    office.run()
    carrier = Carrier(office, meanwhile)
    send(impatient, carrier, office.now).raise_if_unfinished()
    assert [each["To"] for each in carrier.mails] == [ADDRESSES[1], "moved@example.org"]


def test_no_more_reports_go_once_their_turn_is_undone(office, impatient):
    office.run()
    carrier = Carrier(office, lambda: undo(impatient))
    send(impatient, carrier, office.now).raise_if_unfinished()
    reports = [each["To"] for each in carrier.mails if "turn 1: report" in each["Subject"]]
    assert reports == [ADDRESSES[1]]


def test_a_welcome_on_its_way_does_not_open_a_position_that_changes_hands(fresh):
    with open_game(fresh.folder) as game:
        carrier = Carrier(
            fresh, lambda: replace_player(game, PlayerDetails(1, email="b@example.org"))
        )
        send(game, carrier, fresh.now)
        assert sign_in(game, 1, password_in(carrier.mails[0]), "a", fresh.now) == "wrong"


def test_guesses_made_at_once_are_limited_like_any_others(office):
    with open_game(office.folder) as game:
        verdicts = together(*[lambda: sign_in(game, 1, "guess", "here", office.now)] * 12)
        assert verdicts.count("wrong") == GUESSES
        assert sign_in(game, 1, PASSWORDS[1], "here", office.now) == "shut out"
        assert sign_in(game, 1, PASSWORDS[1], "there", office.now) == "right"


def test_a_password_that_is_changed_while_it_is_checked_is_wrong(office, impatient):
    attempt = signing_in.check(impatient, signing_in.Attempt(1, "a", office.now), [PASSWORDS[1]])
    assert signing_in.judge(impatient, attempt) == "right"
    passwords.set_password(impatient, 1, "quite-another")
    assert signing_in.judge(impatient, attempt) == "wrong"


@pytest.mark.parametrize("undone", [False, True])
def test_a_tick_runs_no_turn_if_the_gm_runs_one_while_it_fetches(office, undone):
    def fetch(until):
        if until:
            together(office.run)
            together(lambda: undone and office.do(undo))
            for player in ADDRESSES:
                assert give(game, player, "WAIT", office.now).stands

    office.configure(FRIDAYS)
    office.tick()
    with open_game(office.folder) as game:
        for player in ADDRESSES:
            give(game, player, "WAIT", office.now)
        tick.tick(game, FIRST_DEADLINE, office.said.append, fetch)
    assert (office.turn, office.said) == (0 if undone else 1, [])
