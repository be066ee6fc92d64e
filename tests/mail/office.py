"""A small game with a clock that the test turns, and ways to write to it and read its answers."""

import os
import re
import shutil
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from itertools import count

import tomli_w

from legends.mail.inbox.intake import take
from legends.mail.outbox.carriers import Folder, Smtp
from legends.mail.outbox.sending import send
from legends.mail.ticking import tick
from legends.service.delivery.status import mail_status
from legends.service.game import open_game
from legends.service.turns.running import run_turn
from legends.store import submissions
from tests.mail.mails import PASSWORD, SALTMARCH, mail
from tests.mail.servers import HOST, SECRET, USER

# In the past, since Dovecot will not date a mail in the future.
START = datetime(2025, 3, 21, 19, tzinfo=UTC)  # a Friday, nine days before the clocks change
FIRST_DEADLINE = datetime(2025, 3, 28, 18, tzinfo=UTC)
FRIDAYS = {"weekday": "Friday", "time": "18:00", "zone": "Europe/London"}
GM = "gm@example.org"
ADDRESSES = {1: SALTMARCH, 2: "fenwick@example.org", 3: "thorne@example.org"}
PASSWORDS = {1: PASSWORD, 2: "heron-ash-17", 3: "crake-elm-93"}
WORLD = """<world name="Avalon" seed="7">
  <map><row>.........</row></map>
  <player id="1" name="Saltmarch" email="saltmarch@example.org"/>
  <player id="2" name="Fenwick" email="fenwick@example.org"/>
  <player id="3" name="Thorne" email="thorne@example.org"/>
  <force id="1001" kind="legion" owner="1" x="1" y="1"><character id="1" race="human"/></force>
  <force id="1002" kind="legion" owner="2" x="5" y="1"><character id="2" race="human"/></force>
  <force id="1003" kind="legion" owner="3" x="9" y="1"><character id="3" race="human"/></force>
</world>"""

_names = count(1)


def orders_mail(player, *lines, password=None, **options):
    text = "\n".join([f"PLAYER {player} {password or PASSWORDS[player]}", *lines])
    return mail(text, **{"sender": ADDRESSES[player], **options})


def body(message):
    return " ".join(message.get_body().get_content().split())


def files(message):
    return {
        part.get_filename(): part.get_payload(decode=True) for part in message.iter_attachments()
    }


def password_in(welcome):
    return re.search(r"Your password is (\S+)", body(welcome))[1]


def server(port, authority, **more):
    login = {} if "token_command" in more else {"password_file": "secret"}
    return {
        "host": HOST,
        "port": port,
        "user": USER,
        "ca_file": str(authority.file),
        **login,
        **more,
    }


class Office:
    def __init__(self, folder):
        self.folder, self.now, self.said = folder, START, []
        self.maildir = folder.with_name(f"{folder.name}-maildir")

    def copy(self, folder):
        twin = Office(shutil.copytree(self.folder, folder))
        twin.now = self.now
        return twin

    def configure(self, deadline=None, **mail):
        mail = {key: value for key, value in {"address": USER, "gm": GM, **mail}.items() if value}
        tables = {"deadline": deadline or {}, "mail": mail}
        (self.folder / "game.toml").write_text(tomli_w.dumps(tables), "utf-8")
        (self.folder / "secret").write_text(f"{SECRET}\n")
        if "maildir" in mail:
            for part in "new", "cur", "tmp":
                (self.maildir / part).mkdir(parents=True, exist_ok=True)

    def wait(self, **span):
        self.now += timedelta(**span)

    def do(self, step, *args, **options):
        with open_game(self.folder) as game:
            return step(game, *args, **options)

    def take(self, raw, arrived=None):
        self.wait(seconds=1)
        return self.do(take, raw, arrived or self.now, self.now)

    def drop(self, raw, arrived=None):
        """Delivers to the Maildir."""
        path = self.maildir / "new" / f"{next(_names)}.test"
        path.write_bytes(raw)
        os.utime(path, ((arrived or self.now).timestamp(),) * 2)
        return path

    def sent(self, again=False):
        """Sends to a folder, and reads back what went."""
        folder = self.folder.with_name(f"sent-{next(_names)}")
        self.do(send, Folder(folder), self.now, again).raise_if_unfinished()
        paths = sorted(folder.glob("*.eml"))
        return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]

    def answers(self, raw, arrived=None):
        self.take(raw, arrived)
        return self.sent()

    def send(self, again=False):
        return self.do(lambda g: send(g, Smtp(g.settings.mail, g.folder), self.now, again))

    def tick(self):
        self.said.clear()
        self.do(tick, self.now, self.said.append)

    def run(self, **options):
        return self.do(run_turn, force=True, now=self.now, **options)

    def status(self):
        return "\n".join(self.do(mail_status, self.now))

    @property
    def turn(self):
        return self.do(lambda game: game.present().turn)

    def orders(self, player=1, turn=None):
        with open_game(self.folder) as game, game.reading() as db:
            stored = submissions.standing(db, turn or game.present().turn + 1).get(player)
        return [line.text for line in stored.lines] if stored else None

    def rows(self, query):
        with open_game(self.folder) as game, game.reading() as db:
            return [tuple(row) for row in db.exec_driver_sql(query)]

    def files_holding(self, secret):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        wanted = secret.lower().encode()
        return [path.name for path in paths if wanted in path.read_bytes().lower()]
