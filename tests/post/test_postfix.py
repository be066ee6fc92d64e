"""The pipe under a real Postfix. Its user is not the GM, and neither is root."""

import os
import pwd
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.mail.mails import mail
from tests.mail.office import orders_mail
from tests.post import postfix
from tests.post.postfix import GM_USER, PIPE_USER, Postfix, as_user

EAST, WEST = "MOVE 1001 1 E", "MOVE 1001 1 W"


class Site:
    """A game that is shared as docs/mail.md says."""

    def __init__(self, root, office, command):
        self.root, self.command = root, command
        self.folder = root / "games/game"
        office.configure()
        office.copy(self.folder)
        for folder in root, self.folder.parent:
            folder.chmod(0o755)
        group = pwd.getpwnam(PIPE_USER).pw_gid
        share = f"chown -R {GM_USER}:{group} . && chmod -R o=,g+rwX . && "
        share += "find . -type d -exec chmod g+s {} +"
        subprocess.run(["sh", "-c", share], cwd=self.folder, check=True)

    def server(self, limit=0):
        return Postfix(self.root, self.command, limit)

    def gm(self, verb, *more):
        done = as_user(GM_USER, *self.command, verb, self.folder, *more)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def command():
    postfix.program("postfix")
    if os.getuid():
        postfix.cannot("only root can start Postfix")
    return postfix.legends_for_anyone()


@pytest.fixture
def site(office, command):
    root = Path(tempfile.mkdtemp(prefix="postfix-"))  # other users may not enter pytest's folder
    yield Site(root, office, command)
    shutil.rmtree(root, ignore_errors=True)  # Postfix's last processes may still be writing


def test_a_mail_that_finds_the_folder_shut_is_retried_and_replaces_no_later_one(site):
    with site.server() as server:
        site.folder.chmod(0o700)
        assert server.send(orders_mail(1, EAST)) == "deferred"
        site.folder.chmod(0o2770)
        time.sleep(1.1)  # a stamp has whole seconds
        assert server.send(orders_mail(1, WEST), "orders@example.org") == "sent"
        assert server.retry() == "sent"
    assert WEST in site.gm("orders", "1")


def test_the_gm_and_the_pipe_user_can_each_use_what_the_other_wrote(site):
    site.gm("run", "--force")
    with site.server() as server:
        assert server.send(mail(EAST)) == "sent"
        site.gm("run", "--force")
        assert server.send(orders_mail(1, "TURN 3", WEST)) == "sent"
    (aside,) = (site.folder / "set-aside").iterdir()
    assert as_user(GM_USER, "cat", aside).returncode == 0
    assert aside.stat().st_mode & 0o007 == 0
    assert WEST in site.gm("orders", "1")


def test_orders_count_though_the_server_lets_no_file_be_as_large_as_the_database(site):
    with site.server(limit=20_000) as server:
        assert server.send(orders_mail(1, EAST)) == "deferred"
        site.gm("run", "--force")
        assert server.retry() != "bounced"
    assert EAST in site.gm("orders", "1", "--turn", "1")
    site.gm("verify")


def test_mail_for_a_game_that_is_gone_is_returned(site):
    with site.server() as server:
        site.folder.parent.chmod(0o700)
        assert server.send(orders_mail(1, EAST)) == "deferred"
        site.folder.parent.chmod(0o755)
        shutil.rmtree(site.folder)
        assert server.retry() == "bounced"
