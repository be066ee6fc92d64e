"""A Postfix of the test's own on loopback, which pipes one address to a game and relays nothing."""

import os
import pwd
import shlex
import shutil
import smtplib
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import legends
from tests.mail.mails import SALTMARCH
from tests.mail.servers import HOST, USER, free_port

PIPE_USER, GM_USER = "nobody", "daemon"

_MAIN = """
compatibility_level = 3.6
queue_directory = {root}/queue
data_directory = {root}/data
maillog_file_prefixes = {root}
maillog_file = {root}/log
myhostname = mx.example.org
myorigin = example.org
mydestination = example.org
inet_interfaces = {host}
inet_protocols = ipv4
mynetworks = {host}/32
smtpd_peername_lookup = no
smtpd_relay_restrictions = reject_unauth_destination
default_transport = discard
relay_transport = discard
local_recipient_maps = $alias_maps
alias_maps = inline:{{ avalon=|{root}/pipe, orders=avalon }}
alias_database =
recipient_delimiter = +
default_privs = {user}
biff = no
message_size_limit = 20000
mailbox_size_limit = {limit}
"""
_MASTER = """
{host}:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n - 0 flush
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
discard unix - - n - - discard
retry unix - - n - - error
local unix - n n - - local
postlog unix-dgram n - n - 1 postlogd
"""


def cannot(why):
    (pytest.fail if os.environ.get("LEGENDS_REQUIRE_POSTFIX") else pytest.skip)(why)


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/local/sbin")
    return found or cannot("Postfix is not installed (on Debian: apt-get install postfix)")


def as_user(user, *command):
    """With the pipe user's group, by which the two share the game."""
    group = pwd.getpwnam(PIPE_USER).pw_gid
    who = {"user": user, "group": group, "extra_groups": [], "cwd": "/", "umask": 0o022}
    return subprocess.run(command, capture_output=True, text=True, check=False, **who)


def legends_for_anyone():
    """The command. This Python may lie in a home folder, and then the system's is tried."""
    paths = os.pathsep.join([str(Path(legends.__file__).parents[1]), *filter(None, sys.path)])
    for python in sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info):
        start = "from legends.cli import main; main()"
        command = ["/usr/bin/env", f"PYTHONPATH={paths}", python, "-c", start]
        if as_user(PIPE_USER, *command, "--version").returncode == 0:
            return command
    return cannot(f"the user {PIPE_USER} may not run this Python, or read this checkout")


class Postfix:
    def __init__(self, root, command, limit):
        self.root, self.port, self.seen = root, free_port(), 0
        self.conf = root / "conf"
        for folder in self.conf, root / "queue":
            folder.mkdir()
            folder.chmod(0o755)
        facts = {"root": root, "host": HOST, "port": self.port, "user": PIPE_USER, "limit": limit}
        (self.conf / "main.cf").write_text(_MAIN.format(**facts))
        (self.conf / "master.cf").write_text(_MASTER.format(**facts))
        for file in self.conf.iterdir():
            os.utime(file, (0, 0))  # or each program waits for the new file to settle
        take = shlex.join([*command, "mail", "take", str(root / "games/game"), "--for-server"])
        (root / "pipe").write_text(f"#!/bin/sh\nexec {take}\n")
        (root / "pipe").chmod(0o755)

    def __enter__(self):
        subprocess.run([program("postfix"), "-c", self.conf, "start"], check=True)
        return self

    def __exit__(self, *_):
        subprocess.run([program("postfix"), "-c", self.conf, "stop"], check=True)

    def send(self, raw, to=USER):
        """Gives how the delivery ended: sent, deferred or bounced."""
        with smtplib.SMTP(HOST, self.port, "test") as client:
            client.sendmail(SALTMARCH, to, raw.decode())
        return self._ending()

    def retry(self):
        """The log tells of a deferral before the mail is where a flush would find it."""
        while not any(each.is_file() for each in (self.root / "queue/deferred").rglob("*")):
            time.sleep(0.05)
        subprocess.run([program("postqueue"), "-c", self.conf, "-f"], check=True)
        return self._ending()

    def _ending(self):
        log = self.root / "log"
        for _ in range(2400):
            with suppress(IndexError):
                ours = [each for each in log.read_text().splitlines() if "relay=local" in each]
                ending = ours[self.seen].partition("status=")[2].split()[0]
                self.seen += 1
                return ending
            time.sleep(0.05)
        return pytest.fail(f"Postfix delivered nothing:\n{log.read_text()}")
