"""A server for sending that refuses, dawdles, or has a careless certificate."""

import smtplib
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import SMTP

from legends.common.faults import UnfinishedError
from legends.mail import login
from legends.mail.outbox.refusals import RefusedError
from tests.mail.office import ADDRESSES, GM, body, orders_mail, password_in, server
from tests.mail.servers import HOST, Authority, smtp_server

QUOTA = "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; Failed"


@pytest.fixture
def owing(office, postman, authority):
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.run()
    return office


@pytest.mark.parametrize(
    ("step", "answer", "about"),
    [
        ("text", QUOTA, "account"),
        ("text", "554 5.2.2 mailbox full", "account"),
        ("text", "554 5.2.0 STOREDRV.Submission.Exception:QuotaExceededException", "account"),
        ("sender", "552 5.2.2 Mailbox size exceeded", "account"),
        ("text", "552 5.2.2 Over quota", "now"),
        ("text", "554 5.2.252 SendAsDenied; a@b not allowed to send as c@d", "account"),
        ("text", "550 5.4.5 Daily user sending limit exceeded", "account"),
        ("text", "554 Message rejected: Email address is not verified.", "account"),
        ("text", "550 Konto gesperrt", "account"),
        ("sender", "553 5.7.1 Not yours", "account"),
        ("recipient", "550 5.1.8 Access denied, bad outbound sender", "account"),
        ("recipient", "553 5.7.1 <a@b>: Sender address rejected: not owned by user", "account"),
        ("recipient", "554 5.7.1 <a@b>: Relay access denied", "account"),
        (
            "recipient",
            "554 5.7.1 Recipient address rejected: You have exceeded your quota",
            "account",
        ),
        ("recipient", "550 Domain b has exceeded the max emails per hour", "account"),
        ("recipient", "530 5.7.0 Authentication required", "account"),
        ("recipient", "550 5.1.1 User unknown in relay recipient table", "mail"),
        ("recipient", "550 5.2.1 The account that you tried to reach is disabled", "mail"),
        ("recipient", "550 Unrouteable address", "mail"),
        ("sender", "552 5.3.4 Message size exceeds fixed limit", "mail"),
        ("text", "554 5.6.0 Malformed", "mail"),
        ("text", "554 5.7.1 Virus found", "mail"),
        ("recipient", "552 5.2.2 Over quota", "now"),
        ("text", "451 4.3.0 Later", "now"),
    ],
)
def test_a_refusal_is_about_the_account_or_the_mail_or_passes(step, answer, about):
    refusal = RefusedError(step, int(answer[:3]), answer[4:])
    assert (refusal.of_account, refusal.permanent) == (about == "account", about == "mail")


def test_a_refused_account_is_an_outage_that_loses_no_mail(fresh, postman, authority):
    fresh.configure(smtp=server(postman.port, authority))
    postman.on_mail = lambda mail: QUOTA
    for _ in range(12):
        with pytest.raises(UnfinishedError, match="SubmissionQuota"):
            fresh.tick()
        fresh.wait(days=1)
    assert len(postman.mails) == 13  # one try a tick, and the alarm at once
    assert "SubmissionQuota" in fresh.status()
    assert "Failed:" not in fresh.status()
    postman.mails.clear()
    postman.on_mail = lambda mail: None
    fresh.tick()
    assert ["SubmissionQuota" in body(each) for each in postman.to(GM)] == [True]
    for address in ADDRESSES.values():
        welcome, report = postman.to(address)
        assert password_in(welcome)
        assert "report" in report["Subject"]
    assert "Submission" not in fresh.status()


@pytest.mark.parametrize("answer", ["421 4.7.0 Try again later", "451 4.7.1 Rate limit exceeded"])
def test_a_server_that_takes_no_mail_just_now_stops_the_sending_and_fails_none(
    owing, postman, answer
):
    postman.on_mail = lambda mail: answer
    for tries in range(1, 36):
        sent = owing.send()
        assert (len(postman.mails), len(sent.put_off), sent.failed) == (tries, 1, [])
        owing.wait(days=1)
    postman.on_mail = lambda mail: "451 4.3.0 Greylisted"
    assert owing.send().failed == []
    postman.on_mail = lambda mail: None
    assert owing.send().count == 3


def test_a_refusal_that_only_seems_to_be_of_the_account_holds_up_no_one_else(owing, postman):
    postman.refusals = {ADDRESSES[1]: "554 5.7.1 Relay access denied"}
    assert [owing.send().count for _ in range(2)] == [0, 2]


def test_a_mail_that_alone_is_refused_holds_up_no_later_one(office, postman, authority):
    office.configure(smtp=server(postman.port, authority))
    postman.on_mail = lambda mail: "554 5.7.1 Looks like spam" * ("Pills" in mail["Subject"])
    office.take(orders_mail(1, "WAIT", subject="Pills"))
    office.run()
    sent = office.send()
    assert (sent.put_off, ["Looks like spam" in each for each in sent.failed]) == ([], [True])
    assert "report" in postman.to(ADDRESSES[1])[-1]["Subject"]
    assert "account" not in office.status()


def test_nor_does_it_stay_an_outage_once_the_alarm_has_gone(office, postman, authority):
    office.configure(smtp=server(postman.port, authority))
    postman.on_mail = lambda mail: "554 5.7.1 Looks like spam" * (mail["To"] != GM)
    office.take(orders_mail(1, "WAIT"))
    assert [len(office.send().failed), len(office.send().put_off)] == [1, 0]


def test_access_that_is_denied_for_every_recipient_is_an_outage(owing, postman):
    denied = "554 5.7.1 <a@b>: Recipient address rejected: Access denied"
    postman.refusals = dict.fromkeys(ADDRESSES.values(), denied)
    sent = owing.send()
    assert (sent.failed, "account" in sent.put_off[0]) == ([], True)
    postman.refusals = {ADDRESSES[1]: denied}
    sent = owing.send()
    assert (sent.count, len(sent.failed), sent.put_off) == (2, 1, [])


def test_the_mail_after_a_refused_data_command_goes(owing, postman, monkeypatch):
    usual, refusals = SMTP.smtp_DATA, ["451 4.7.1 Not now"]

    async def data(self, arg):
        await (self.push(refusals.pop()) if refusals else usual(self, arg))

    monkeypatch.setattr(SMTP, "smtp_DATA", data)
    sent = owing.send()
    assert (sent.count, len(sent.put_off), len(postman.logins)) == (2, 1, 1)


def test_a_server_that_is_slow_after_the_end_of_a_mail_is_waited_for(owing, postman, monkeypatch):
    usual, waits = smtplib.SMTP.getreply, []

    def reply(client):
        code, words = usual(client)
        waits.append((code, client.sock.gettimeout()))
        return code, words

    monkeypatch.setattr(smtplib.SMTP, "getreply", reply)
    assert (owing.send().count, len(postman.mails)) == (3, 3)
    ends = [waits[n + 1 : n + 3] for n, (code, _) in enumerate(waits) if code == 354]
    assert [(end, after[1]) for end, after in ends] == [((250, 600), login.TIMEOUT)] * 3


class CarelessAuthority:
    """As many guides make one: with no key usage and no key identifiers."""

    def __init__(self, folder):
        self.file, self.folder = folder / "ca.pem", folder
        (folder / "ca.cnf").write_text(
            "[req]\ndistinguished_name=n\n[n]\n[ca]\nbasicConstraints=CA:TRUE\n"
            f"[leaf]\nsubjectAltName=IP:{HOST}\n"
        )
        key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -config ca.cnf"
        for line in (
            f"req -x509 {key} -extensions ca -subj /CN=ca -keyout ca.key -out ca.pem",
            f"req {key} -subj /CN=leaf -keyout leaf.key -out leaf.csr",
            "x509 -req -in leaf.csr -CA ca.pem -CAkey ca.key -set_serial 2 -extfile ca.cnf "
            "-extensions leaf -out leaf.pem",
        ):
            subprocess.run(["openssl", *line.split()], cwd=folder, check=True, capture_output=True)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.folder / "leaf.pem", self.folder / "leaf.key")
        return context


def test_a_private_authority_that_the_gm_names_need_not_be_strict(office, tmp_path, monkeypatch):
    careless, usual = CarelessAuthority(tmp_path), ssl.create_default_context

    def as_from_3_13(cafile):
        context = usual(cafile=cafile or careless.file)  # as if the system trusted it
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    office.run()
    with smtp_server(careless) as postman:
        monkeypatch.setattr(login.ssl, "create_default_context", as_from_3_13)
        settings = server(postman.port, careless)
        office.configure(gm=None, smtp={k: v for k, v in settings.items() if k != "ca_file"})
        assert "Python 3.13" in office.send().put_off[0]
        office.configure(gm=None, smtp=settings)
        assert office.send().count == 3


def test_a_certificate_for_another_name_is_refused_with_its_own_cure(office, tmp_path):
    other = Authority(tmp_path, "mail.example.org")
    office.run()
    with smtp_server(other) as postman:
        office.configure(smtp=server(postman.port, other))
        assert "for another name" in office.send().put_off[0]
        assert postman.logins == []
