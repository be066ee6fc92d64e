"""Signing in by OAuth, providers' presets and limits, and a relay with no certificate."""

import base64
import json
import webbrowser
from hashlib import sha256
from threading import Thread
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import pytest
import tomli_w
from click.testing import CliRunner

from legends.cli import legends as cli
from legends.common.faults import LegendsError, UnfinishedError
from legends.mail.outbox import allowance
from tests.mail.office import ADDRESSES, orders_mail, server
from tests.mail.servers import HOST, SECRET, USER, smtp_server
from tests.post.web_servers import web_server


class Provider:
    """It checks the code and its proof, and takes each refresh token once."""

    def __init__(self):
        self.renewer, self.issued, self.life, self.asked = None, 0, 3600, {}

    def consent(self, url):
        self.asked = dict(parse_qsl(urlsplit(url).query))
        return f"{self.asked['redirect_uri']}?code=the-code&state={self.asked['state']}"

    def answer(self, path, text):
        form = dict(parse_qsl(text))
        proof = base64.urlsafe_b64encode(sha256(form.get("code_verifier", "").encode()).digest())
        is_proved = proof.decode().rstrip("=") == self.asked["code_challenge"]
        is_new = form.get("code") == "the-code" and is_proved
        if form["client_id"] != "ours" or not (is_new or form["refresh_token"] == self.renewer):
            return 400, {"error": "invalid_grant"}
        self.issued += 1
        self.renewer = f"renewer-{self.issued}"
        token = {"access_token": SECRET, "token_type": "Bearer", "expires_in": self.life}
        return 200, token | {"refresh_token": self.renewer}


@pytest.fixture
def provider(office, monkeypatch):
    made = Provider()
    monkeypatch.delenv("SSH_CONNECTION", raising=False)

    def browse(url):
        Thread(target=lambda: urlopen(made.consent(url)).close()).start()
        return True

    monkeypatch.setattr(webbrowser, "open", browse)
    with web_server(made.answer, monkeypatch) as host:
        urls = {key: f"http://{host}/{key}" for key in ("authorize_url", "token_url")}
        made.settings = {"provider": "gmail", "oauth": {"client_id": "ours", **urls}}
        yield made


def at(port, authority):
    return {"host": HOST, "port": port, "ca_file": str(authority.file)}


def log_in(office, *flags, **options):
    return CliRunner().invoke(cli, ["mail", "login", str(office.folder), *flags], **options)


def test_it_signs_in_fetches_sends_and_renews(office, provider, postman, dovecot, authority):
    servers = {"imap": at(dovecot.port, authority), "smtp": at(postman.port, authority)}
    office.configure(**provider.settings, **servers)
    with pytest.raises(UnfinishedError, match="legends mail login"):
        office.tick()
    provider.life = 60
    done = log_in(office)
    assert done.exit_code == 0, done.output
    assert provider.asked["scope"] == "https://mail.google.com/"
    assert provider.asked["access_type"] == "offline"
    assert (office.folder / "mail-token.json").stat().st_mode & 0o777 == 0o600
    provider.life = 3600
    dovecot.deliver(orders_mail(1, "WAIT"), office.now)
    office.tick()
    assert office.orders() == ["WAIT"]
    assert postman.logins == ["XOAUTH2"]
    assert provider.issued == 2  # renewed once, and then kept
    assert office.files_holding("renewer-") == ["mail-token.json"]


def test_a_revoked_token_loses_no_mail(office, provider, postman, authority, monkeypatch):
    office.configure(**provider.settings, maildir="none", smtp=at(postman.port, authority))
    provider.life, shown = 60, []
    monkeypatch.setattr("click.echo", lambda words, **_: shown.append(words))
    pasted = lambda _: provider.consent(next(each for each in shown if "://" in each))  # noqa: E731
    monkeypatch.setattr("click.prompt", pasted)
    assert log_in(office, "--paste").exit_code == 0
    provider.renewer = "revoked"
    office.take(orders_mail(1, "WAIT"))
    assert "invalid_grant" in office.send().put_off[0]
    assert "legends mail login" in office.status()
    assert log_in(office).exit_code == 0
    assert office.send().count == 1


def test_an_answer_to_another_sign_in_is_refused(office, provider):
    office.configure(**provider.settings)
    done = log_in(office, "--paste", input="http://127.0.0.1/?code=the-code&state=other\n")
    assert "sign-in failed" in done.output
    assert not (office.folder / "mail-token.json").exists()


def test_presets(office):
    oauth = {"client_id": "ours", "tenant": "example.org"}
    office.configure(address="gm+avalon@example.org", provider="microsoft", oauth=oauth)
    mail = office.do(lambda game: game.settings.mail)
    assert (mail.imap.host, mail.imap.user) == ("outlook.office365.com", "gm@example.org")
    assert (mail.smtp.host, mail.smtp.per_minute) == ("smtp.office365.com", 30)
    assert mail.smtp.oauth.token_url.endswith("/example.org/oauth2/v2.0/token")
    office.configure(smtp={"host": "smtp.gmail.com", "user": USER, "password_file": "secret"})
    assert office.do(lambda game: game.settings.mail.smtp.per_day) == 450
    office.configure(provider="gmail")
    with pytest.raises(LegendsError, match="client_id"):
        office.status()


@pytest.fixture
def clock(monkeypatch):
    now = [1e9]
    monkeypatch.setattr(allowance, "time", lambda: now[0])
    return now


def reports(mails):
    return ["report for" in mail["Subject"] for mail in mails]


def test_games_that_share_a_mailbox_share_its_minute(office, postman, authority, clock):
    office.configure(smtp=server(postman.port, authority, per_minute=4), gm=None)
    other = office.copy(office.folder.with_name("other"))
    for each in office, other:
        each.take(orders_mail(1, "WAIT"))
        each.run()
    other.send()
    later = office.send()
    assert reports(postman.mails) == [True, True, True, False]
    assert "4 mails will go later" in later.lines()[0]
    assert not later.put_off
    clock[0] += 70
    other.take(orders_mail(2, "WAIT"))
    assert other.send().count == 0  # the other game's reports wait
    assert (office.send().count, other.send().count) == (4, 0)
    clock[0] += 70
    assert (office.send().count, other.send().count) == (0, 1)


def test_receipts_cannot_use_up_the_day(office, postman, authority, clock):
    office.configure(smtp=server(postman.port, authority, per_day=5), gm=None)
    for turns in range(6):
        office.take(orders_mail(1, "WAIT", f"# {turns}"))
    office.send()
    office.run()
    clock[0] += 3600
    office.send()
    assert reports(postman.mails) == [False] * 4 + [True]
    clock[0] += 86_400
    office.send()
    assert reports(postman.mails[5:]) == [True, True, False, False]
    assert len(json.loads((office.folder / "mail-sent.json").read_text())["sent"]) == 4


def test_a_mail_that_is_put_off_uses_none_of_the_day(office, postman, authority, clock):
    office.configure(smtp=server(postman.port, authority, per_day=2), gm=None)
    postman.refusals[ADDRESSES[1]] = "450 4.2.1 Try later"
    office.take(orders_mail(1, "WAIT"))
    for _ in range(3):
        assert office.send().put_off
    postman.refusals.clear()
    assert office.send().count == 1


def test_games_in_a_folder_sign_in_once(office, provider, postman, authority):
    mail = {"address": USER, "smtp": at(postman.port, authority), **provider.settings}
    (office.folder.parent / "club.toml").write_text(tomli_w.dumps({"mail": mail}))
    done = CliRunner().invoke(cli, ["mail", "login", str(office.folder.parent)])
    assert done.exit_code == 0, done.output
    office.run()
    assert office.send().count == 3


def test_only_a_relay_on_this_machine_may_go_without_a_certificate(office, authority):
    office.take(orders_mail(1, "WAIT"))
    with smtp_server(authority, "none") as relay:
        office.configure(smtp={"host": HOST, "port": relay.port})
        assert 'security = "none"' in office.send().put_off[0]
        office.configure(smtp={"host": HOST, "port": relay.port, "security": "none"})
        assert office.send().count == len(relay.mails) == 1
    for host in "smtp.example.org", "127.0.0.1.example.org", "10.0.0.1":
        office.configure(smtp={"host": host, "security": "none"})
        with pytest.raises(LegendsError, match="this machine"):
            office.status()
