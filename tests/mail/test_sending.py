import subprocess
import sys

import pytest

from legends.mail.login import ServerError
from legends.service.accounts.passwords import set_password
from legends.service.admin.players import PlayerDetails, drop_player, enrol, replace_player
from legends.service.turns.undoing import undo
from tests.mail.mails import SALTMARCH, bounce, mail
from tests.mail.office import ADDRESSES, body, files, orders_mail, password_in, server
from tests.mail.servers import SECRET, Authority, smtp_server


def subjects(mails, to=SALTMARCH):
    return [each["Subject"] for each in mails if each["To"] == to]


@pytest.fixture
def owing(office, postman, authority):
    """A game that owes each of its three players a report."""
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.run()
    return office


def test_new_players_are_welcomed_once_with_a_password_that_is_stored_nowhere(fresh):
    mails = fresh.sent()
    assert subjects(mails) == ["Welcome to Avalon", "Avalon, turn 0: report for Saltmarch"]
    assert fresh.sent() == []
    password = password_in(mails[0])
    assert "1 line stored" in fresh.take(orders_mail(1, "WAIT", password=password))
    assert fresh.files_holding(password) == []


def test_a_password_that_the_gm_handed_out_is_not_replaced_by_a_welcome(fresh):
    fresh.do(set_password, 1, "from-the-gm")
    assert subjects(fresh.sent()) == ["Avalon, turn 0: report for Saltmarch"]
    assert "1 line stored" in fresh.take(orders_mail(1, "WAIT", password="from-the-gm"))


def test_each_player_gets_their_own_three_files_and_the_newspaper_under_the_summary(owing, postman):
    assert owing.send().count == 3
    for player, address in ADDRESSES.items():
        (report,) = postman.to(address)
        folder = owing.folder / "reports/turn-0001"
        on_disk = [*folder.glob(f"player-{player}[.-]*"), folder / "newspaper.pdf"]
        assert files(report) == {path.name: path.read_bytes() for path in on_disk}
        assert len(files(report)) == 4
        assert body(report).startswith("Avalon, turn 1")
    assert owing.send().count == 0


def test_turns_run_by_hand_are_all_sent_in_order_even_if_their_files_are_gone(office):
    office.run()
    office.run()
    (office.folder / "reports/turn-0001/player-1.pdf").unlink()
    assert "6 mails waiting" in office.status()
    mails = [each for each in office.sent() if each["To"] == SALTMARCH]
    assert [body(each)[:14] for each in mails] == ["Avalon, turn 1", "Avalon, turn 2"]
    assert files(mails[0])["player-1.pdf"].startswith(b"%PDF")


def test_a_temporary_refusal_is_retried_and_a_permanent_one_is_shown(owing, postman):
    postman.refusals = {ADDRESSES[1]: "451 4.3.0 later", ADDRESSES[2]: "550 5.1.1 no such user"}
    sent = owing.send()
    assert (sent.count, len(sent.failed), len(sent.put_off)) == (1, 1, 1)
    assert "451 4.3.0 later" in owing.status()
    postman.refusals = {}
    assert owing.send().count == 1
    assert postman.to(ADDRESSES[2]) == []
    assert "451" not in owing.status()
    assert f"to {ADDRESSES[2]}: 550 5.1.1 no such user" in owing.status()
    assert owing.send(again=True).count == 1
    assert "550" not in owing.status()


def test_mail_that_is_put_off_for_days_has_failed(owing, postman):
    postman.refusals = {SALTMARCH: "552 5.2.2 mailbox full"}
    for _ in range(10):
        assert owing.send().put_off
        owing.wait(days=1)
    assert owing.send().failed
    assert "Failed" in owing.status()


def test_a_bounce_is_shown_and_mending_the_address_sends_welcome_and_report_anew(fresh):
    welcome, report, *_ = fresh.sent()
    fresh.take(bounce(report, action="delayed"))
    assert "Bounced" not in fresh.status()
    assert fresh.answers(bounce(welcome)) == fresh.answers(bounce(report)) == []
    assert fresh.status().count(f"to {SALTMARCH}: 550 5.1.1 no such user") == 2
    assert fresh.files_holding(password_in(welcome)) == []
    fresh.do(enrol, [PlayerDetails(1, email="right@example.org")])
    again = fresh.sent()
    assert subjects(again, "right@example.org") == subjects([welcome, report])
    assert "Bounced" not in fresh.status()
    assert "wrong" in fresh.take(orders_mail(1, "WAIT", password=password_in(welcome)))
    assert "1 line stored" in fresh.take(orders_mail(1, "WAIT", password=password_in(again[0])))


def test_a_bounce_that_names_none_of_our_mails_is_still_shown(office):
    headers = f"X-Failed-Recipients: {SALTMARCH}\n"
    assert office.answers(mail("No.", "mx@example.org", "Mail delivery failed", headers)) == []
    assert f"Mail to {SALTMARCH} bounced" in office.status()


def test_an_undo_withdraws_unsent_reports_and_the_revision_carries_the_note(owing, postman):
    postman.refusals = {SALTMARCH: "451 later"}
    owing.send()
    owing.do(undo)
    postman.refusals = {}
    assert "waiting" not in owing.status()
    assert owing.send().count == 3
    owing.run(note="The ford was open after all.")
    owing.send()
    assert subjects(postman.mails) == [
        "Avalon: turn 1 is taken back",
        "Avalon, turn 1 (revision 1): report for Saltmarch",
    ]
    assert len(postman.to(ADDRESSES[2])) == 3
    assert body(postman.mails[-1]).count("This is revision 1") == 1
    assert "The ford was open after all." in body(postman.mails[-1])


def test_a_replacement_gets_a_welcome_and_the_last_report_and_no_mail_of_the_old_player(office):
    office.run()
    office.run()
    office.take(orders_mail(1, "WAIT"))
    office.take(orders_mail(3, "WAIT"))
    office.do(replace_player, PlayerDetails(1, email="heir@example.org"))
    office.do(drop_player, 3, None)
    mails = office.sent()
    assert subjects(mails) == subjects(mails, ADDRESSES[3]) == []
    wanted = ["Welcome to Avalon", "Avalon, turn 2: report for Saltmarch"]
    assert subjects(mails, "heir@example.org") == wanted
    assert "no longer yours" in office.take(orders_mail(1, "WAIT"))


def test_a_player_who_joins_in_mid_game_gets_a_welcome_and_a_report(office):
    office.run()
    office.do(enrol, [PlayerDetails(name="=?utf-8?q?=0A?= Ω", email="new@example.org")])
    welcome, report = (each for each in office.sent() if each["To"] == "new@example.org")
    assert "PLAYER 4 " in body(welcome)
    assert "player-4.pdf" in files(report)


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_both_kinds_of_tls_work_and_neither_trusts_a_stranger(
    office, authority, tmp_path, security
):
    office.run()
    with smtp_server(authority, security) as postman:
        office.configure(gm=None, smtp=server(postman.port, Authority(tmp_path), security=security))
        assert "certificate is not trusted" in office.send().put_off[0]
        assert (postman.logins, "not trusted" in office.status()) == ([], True)
        office.configure(gm=None, smtp=server(postman.port, authority, security=security))
        assert office.send().count == 3
    assert "not trusted" not in office.status()


@pytest.mark.parametrize(("name", "security"), [("other.test", "starttls"), ("127.0.0.1", "none")])
def test_no_login_goes_to_a_server_of_another_name_or_without_tls(office, tmp_path, name, security):
    office.run()
    authority = Authority(tmp_path, name)
    with smtp_server(authority, security) as postman:
        office.configure(gm=None, smtp=server(postman.port, authority))
        assert office.send().put_off
        assert postman.logins == postman.mails == []


def test_xoauth2_logs_in_with_the_token_that_a_command_prints(owing, postman, authority):
    def use(code):
        owing.configure(
            smtp=server(postman.port, authority, token_command=[sys.executable, "-c", code])
        )
        return owing.send()

    assert "ended with status 1" in use("raise SystemExit('no')").put_off[0]
    assert "535" in use("print('stale')").put_off[0]
    assert use("print(open('secret').read())").count == 4  # the reports, and the digest
    assert postman.logins == ["XOAUTH2", "XOAUTH2"]


def test_a_refused_login_fails_no_mail_and_shows_no_secret(owing, postman, authority, monkeypatch):
    postman.secret = "pässword-elsewhere"
    (trouble,) = owing.send().put_off
    assert "535" in trouble
    assert owing.files_holding(SECRET) == ["secret"]
    settings = server(postman.port, authority, password_env="AVALON_PASSWORD")
    del settings["password_file"]
    owing.configure(gm=None, smtp=settings)
    assert "password_env" in owing.send().put_off[0]
    monkeypatch.setenv("AVALON_PASSWORD", postman.secret)
    assert owing.send().count == 3


def test_no_server_is_assumed(office):
    with pytest.raises(ServerError, match=r"Fill in \[mail.smtp\]"):
        office.send()


def test_on_a_disk_that_refuses_writes_no_mail_goes_since_it_would_go_at_every_tick(
    office, postman, authority
):
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.take(orders_mail(1, "WAIT"))
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    # With -B, since the limit would cut short any bytecode that Python cached.
    tick = [sys.executable, "-Bc", f"{full}; from legends.cli import main; main()", "tick"]
    done = subprocess.run([*tick, office.folder], capture_output=True, text=True, check=False)
    assert (done.returncode, "disk" in done.stderr, postman.mails) == (3, True, [])
    office.tick()
    assert len(postman.mails) == 1


def test_an_app_password_pasted_with_no_break_spaces_is_sent_with_plain_ones(owing, postman):
    postman.secret = "abcd efgh"
    (owing.folder / "secret").write_text("abcd\xa0efgh\r\n", "utf-8-sig")
    assert owing.send().count == 3
