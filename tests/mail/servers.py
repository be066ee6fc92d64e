"""Real mail servers on loopback, with TLS, for the length of one test."""

import base64
import grp
import imaplib
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from collections import deque
from contextlib import contextmanager
from email import message_from_bytes, policy
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST = "127.0.0.1"
USER = "avalon@example.org"
SECRET = "mailbox-secret-7731"
_held = deque()


def free_port():
    """A server may listen on it, but the system gives it to no one who asks for any free port."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind((HOST, 0))
    _held.append(holder)
    if len(_held) > 50:
        _held.popleft().close()
    return holder.getsockname()[1]


class Authority:
    """A private certificate authority, and a certificate from it."""

    def __init__(self, folder, name=HOST):
        self.ca = trustme.CA()
        self.certificate = self.ca.issue_cert(name)
        self.file = folder / f"ca-{name}.pem"
        self.ca.cert_pem.write_to_path(self.file)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.certificate.configure_cert(context)
        return context

    def client_context(self):
        return ssl.create_default_context(cafile=self.file)


class Postman:
    """An SMTP server's handler, which keeps what it takes and can be told to refuse."""

    def __init__(self):
        self.port = free_port()
        self.secret = SECRET
        self.mails = []
        self.refusals = {}  # recipient: answer
        self.logins = []
        self.on_mail = lambda mail: None  # called once a mail is taken, before the sender is told

    def to(self, address):
        return [mail for mail in self.mails if mail["To"] == address]

    def authenticate(self, server, session, envelope, mechanism, data):
        self.logins.append(mechanism)
        right = (data.login, data.password) == (USER.encode(), self.secret.encode())
        return AuthResult(success=right, handled=False)

    async def auth_XOAUTH2(self, server, args):
        self.logins.append("XOAUTH2")
        if base64.b64decode(args[1]).decode() == f"user={USER}\1auth=Bearer {self.secret}\1\1":
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default)
        assert envelope.rcpt_tos == [mail["To"]]
        self.mails.append(mail)
        return self.on_mail(mail) or "250 OK"


@contextmanager
def smtp_server(authority, security="starttls"):
    postman = Postman()
    options = {
        "starttls": {"tls_context": authority.server_context(), "require_starttls": True},
        "tls": {"ssl_context": authority.server_context(), "auth_require_tls": False},
        "none": {"auth_require_tls": False},
    }[security]
    controller = Controller(
        postman,
        hostname=HOST,
        port=postman.port,
        server_hostname="test",
        authenticator=postman.authenticate,
        auth_required=security == "starttls",
        ready_timeout=30,
        **options,
    )
    controller.start()
    try:
        yield postman
    finally:
        controller.stop()


_DOVECOT = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:{root}/home/Maildir
mail_fsync = never
first_valid_uid = 1
first_valid_gid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = passwd-file
  args = {root}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/home
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class Dovecot:
    def __init__(self, authority):
        self.authority = authority
        self.port, self.starttls_port = free_port(), free_port()
        self.process = None
        # Not under pytest's folder, which Dovecot's unprivileged user may not enter.
        self.root = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self.root.chmod(0o755)
        account = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        (self.root / "home").mkdir()
        os.chown(self.root / "home", account.pw_uid, account.pw_gid)
        (self.root / "users").write_text(f"{USER}:{{PLAIN}}{SECRET}\n")
        (self.root / "users").chmod(0o644)
        authority.certificate.private_key_and_cert_chain_pem.write_to_path(self.root / "server.pem")
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        ports = {"port": self.port, "starttls_port": self.starttls_port}
        (self.root / "conf").write_text(
            _DOVECOT.format(root=self.root, host=HOST, **names, **ports)
        )

    def start(self):
        self.process = subprocess.Popen([_dovecot(), "-F", "-c", self.root / "conf"])
        for _ in range(600):
            try:
                with self.session():
                    return
            except OSError:
                assert self.process.poll() is None, "Dovecot would not start"
                time.sleep(0.05)
        pytest.fail("Dovecot never answered")

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()

    @contextmanager
    def session(self):
        with imaplib.IMAP4_SSL(
            HOST, self.port, ssl_context=self.authority.client_context()
        ) as imap:
            imap.login(USER, SECRET)
            yield imap

    def deliver(self, raw, arrived, folder="INBOX"):
        with self.session() as imap:
            assert imap.append(folder, None, arrived, raw)[0] == "OK"


def _dovecot():
    program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin:/usr/local/sbin")
    if program is None:
        why = "Dovecot is not installed (on Debian: apt-get install dovecot-imapd)"
    elif not subprocess.check_output([program, "--version"]).startswith(b"2.3"):
        why = "these tests configure Dovecot 2.3, and another version is installed"
    else:
        return program
    return (pytest.fail if os.environ.get("LEGENDS_REQUIRE_DOVECOT") else pytest.skip)(why)


@contextmanager
def imap_server(authority):
    _dovecot()
    server = Dovecot(authority)
    try:
        server.start()
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.root, ignore_errors=True)
