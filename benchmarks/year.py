"""A year of three games in one folder, with faults: `python -m benchmarks.year [WEEKS [SEED]]`.

It needs Dovecot, and exits with 1 if anything is lost or a turn is run twice. See docs/folders.md.
"""

import json
import logging
import os
import shutil
import signal
import sys
import tarfile
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import psutil
import tomli_w
from lxml import etree
from pytest import MonkeyPatch

from benchmarks.year_faults import PROCESSES, TurnProcesses, killed_tick, quicken, tick
from benchmarks.year_ledger import Ledger, Seat, queue_line
from legends.cli import legends
from legends.service.accounts.passwords import set_password
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import drawn_world
from legends.service.admin.recovery import recover
from legends.service.delivery.chat import set_channel
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game
from legends.service.notices.queue import Outbox

OLD = Path(__file__).parents[1] / "tests/golden/1.1.0/campaign"
START = datetime(2027, 1, 1, 18, tzinfo=ZoneInfo("Europe/London"))  # a Friday, after OLD's turns
FRIDAYS = '[deadline]\nweekday = "Friday"\ntime = "18:00"\nzone = "Europe/London"\n'
ADDRESS, GM = "game@example.org", "gm@example.org"
WORLD = """<world name="{}" seed="7"><map><row>.........</row></map>
  <player id="1" name="Saltmarch" email="player1@example.org"/>
  <player id="2" name="Fenwick" email="player2@example.org"/>
  <force id="1001" kind="legion" owner="1" x="1" y="1"><character id="1" race="human"/></force>
  <force id="1002" kind="legion" owner="2" x="9" y="1"><character id="2" race="human"/></force>
</world>"""
OUTAGES = "IMAP down", "SMTP down", "chat down"
FAULTS = ("tick killed", "turn killed", *OUTAGES) * 2 + ("tick killed", "turn killed") * 2
LOST_IN = 5  # the week. A restore draws every report again, so a later one only takes longer.


class Year(ExitStack):
    def __init__(self, root: Path, seed: int) -> None:
        super().__init__()
        self.root, self.folder, self.log = root, root / "games", root / "log"
        self.dice, self.ledger, self.faults = Random(seed), Ledger(), Counter[str]()
        self.chat: list[tuple[str, str]] = []
        self.is_chat_down, self.turns = False, TurnProcesses()
        self.enter_context(patch("legends.service.turns.apart.multiprocessing", self.turns))
        self.start_servers()
        self.seats = [*self.new("Avalon"), *self.new("Camelot"), *self.old()]
        self.tick(START + timedelta(hours=1))
        (rules := root / "rules.toml").write_text("[victory]\nfirst_turn = 60\n", "utf-8")
        legends(["edit", str(self.folder / "old"), "--rules", str(rules)], standalone_mode=False)

    def start_servers(self) -> None:
        servers = resolve_name("tests.mail.servers")  # by name, since tests have no types
        authority = servers.Authority(self.root)
        self.smtp = self.enter_context(servers.smtp_server(authority))
        self.imap = self.enter_context(servers.imap_server(authority))
        with self.imap.session() as imap:
            imap.select()  # which makes the mailbox
        web_server = resolve_name("tests.post.web_servers:web_server")
        patches = self.enter_context(MonkeyPatch.context())
        self.chat_at = self.enter_context(web_server(self.hear, patches))
        login = {"host": servers.HOST, "user": servers.USER, "ca_file": str(authority.file)}
        login["password_file"] = "club/mail-password"
        imap, smtp = {**login, "port": self.imap.port}, {**login, "port": self.smtp.port}
        chat = f"ntfy://{self.chat_at}"
        settings = {
            "mail": {"address": ADDRESS, "gm": GM, "imap": imap, "smtp": smtp},
            "notices": {"channels": [f"{chat}/club?mode=private"], "private": [chat]},
            "backup": {"folder": str(self.root / "copies")},
        }
        for each in self.folder, self.root / "copies":
            each.mkdir()
        (self.folder / "club.toml").write_text(tomli_w.dumps(settings), "utf-8")
        (GamesFolder(self.folder).private() / "mail-password").write_text(servers.SECRET, "utf-8")

    def hear(self, path: str, text: str) -> tuple[int, str]:
        if self.is_chat_down:
            return 503, "{}"
        notice = json.loads(text)
        self.chat.append((notice["topic"], notice["title"]))
        return 200, "{}"

    def new(self, title: str) -> list[Seat]:
        """Two people play every game, and the second has one password for both of these."""
        name, file = title.lower(), self.root / "world.xml"
        file.write_text(WORLD.format(title), "utf-8")
        new_game(self.folder / name, *drawn_world(file, None, None), now=START.astimezone(UTC))
        (self.folder / name / "game.toml").write_text(FRIDAYS, "utf-8")
        passwords = {1: f"heron-{name}-17", 2: "crake-elm-93"}
        with open_game(self.folder / name) as game:
            for player, password in passwords.items():
                set_password(game, player, password)
            set_channel(Outbox(game, START), 1, f"ntfy://{self.chat_at}/player1")
        return [
            Seat(name, title, 1, n, f"player{n}@example.org", password, f"100{n}")
            for n, password in passwords.items()
        ]

    def old(self) -> list[Seat]:
        """Its database is first opened, and so upgraded, by the first tick."""
        with ZipFile(OLD.with_suffix(".zip")) as backup:
            backup.extractall(self.folder / "old")
        settings = self.folder / "old/game.toml"
        settings.write_text(settings.read_text("utf-8").replace("[deadline]\n", FRIDAYS), "utf-8")
        with tarfile.open(OLD.with_suffix(".tar.xz")) as given:
            files = {each.name: file.read() for each in given if (file := given.extractfile(each))}
        world, seats = etree.fromstring(files["present.xml"]), []
        title, turn = world.get("name", ""), int(world.get("turn", "")) + 1
        for n, password in json.loads(files["passwords.json"]).items():
            force = world.findall(f"force[@owner='{n}']")[0].get("id", "")
            seats += [Seat("old", title, turn, int(n), f"player{n}@example.org", password, force)]
        return seats

    def write(self, seat: Seat, week: int, when: datetime) -> None:
        """By one of four signs of its game, straight into Dovecot's store, which may be down."""
        turn, mark = seat.first_turn + week, f"Mark{len(self.ledger.orders):04}"
        to, subject, lines = ADDRESS, "Orders", [f"PLAYER {seat.player} {seat.password}"]
        sign = self.dice.choice(["form", "tag", "subject", "reply"])
        if sign == "form":
            lines += [f"GAME {seat.title}", f"TURN {turn}"]
        elif sign == "tag":
            to = ADDRESS.replace("@", f"+{seat.game}@")
        elif sign == "subject":
            subject = f"Orders for {seat.title}"
        head = [f"From: {seat.address}", f"To: {to}", f"Subject: {subject}"]
        head += [f"Message-ID: <{mark}@example.org>"]
        if sign == "reply":
            ours = (m for m in self.smtp.to(seat.address) if m["From"].startswith(seat.title))
            head += [f"In-Reply-To: {[*ours][-1]['Message-ID']}"]
        file = self.imap.root / "home/Maildir/tmp" / mark
        file.write_text("\n".join([*head, "", *lines, f"NAME {seat.force} {mark}", ""]), "utf-8")
        file.chmod(0o644)
        os.utime(file, (when.timestamp(),) * 2)
        file.rename(file.parent.with_name("new") / mark)
        self.ledger.orders.append((seat, turn, mark))

    def tick(self, when: datetime, kill: bool = False, is_copied: bool = True) -> None:
        now = when.astimezone(UTC)
        if kill:
            args = self.dice.randrange(40), self.folder, now, self.log
            process = PROCESSES.Process(target=killed_tick, args=args)
            process.start()
            process.join()
            self.faults["tick killed"] += process.exitcode == -signal.SIGKILL
            now += timedelta(minutes=5)
        tick(self.folder, now, self.log, is_copied)

    def outage(self, fault: str | None, is_on: bool) -> None:
        if fault == "IMAP down":
            self.imap.stop() if is_on else self.imap.start()
        elif fault == "SMTP down":
            everyone = [GM, *(seat.address for seat in self.seats)] * is_on
            self.smtp.refusals = dict.fromkeys(everyone, "421 4.3.2 Service not available")
        elif fault == "chat down":
            self.is_chat_down = is_on

    def lose_the_disk(self, until: datetime) -> None:
        shutil.rmtree(self.folder)
        with patch("legends.service.admin.backups.datetime") as clock:
            clock.now.return_value = until.astimezone(UTC)
            recover(self.root / "copies", self.folder, lambda line: None)
        self.faults["disk lost"] += 1

    def week(self, week: int, fault: str | None) -> None:
        due, hour = START + timedelta(weeks=week + 1), timedelta(hours=1)
        early = [seat for seat in self.seats if self.dice.random() < 0.7]
        self.outage(fault, True)
        for seat in early:
            self.write(seat, week, due - 40 * hour)
        if fault:
            self.tick(due - 23 * hour, fault == "tick killed", is_copied=fault != "disk lost")
        for seat in self.seats:
            turn = seat.first_turn + week
            has_sent = seat in early or (seat.game, seat.player, week) == ("old", 1, 0)
            if not has_sent and fault not in (None, "IMAP down", "SMTP down"):
                subject = f"{seat.title}: no orders from you yet for turn {turn}"
                self.ledger.reminders.append((seat.address, subject))
            if seat not in early or self.dice.random() < 0.2:
                self.write(seat, week, due - hour / 60)
            self.owe(seat, turn)
        if fault == "disk lost":
            self.lose_the_disk(until=due + hour / 30)
        if fault == "turn killed":
            self.turns.points.append(self.dice.randrange(16))
        self.tick(due + hour / 12, fault == "tick killed" and self.dice.random() < 0.5)
        if fault == "turn killed":
            self.tick(due + hour / 6)
        elif fault in OUTAGES:
            self.outage(fault, False)
            self.tick(due + 18 * hour)
            self.faults[fault] += 1

    def owe(self, seat: Seat, turn: int) -> None:
        self.ledger.reports.append((seat, turn))
        if seat.player == 1:
            self.ledger.notices.append(("club", f"{seat.title}: turn {turn} is out"))
            if seat.game != "old":
                title = f"{seat.title}, turn {turn}: report for Saltmarch"
                self.ledger.notices.append(("player1", title))

    def judge(self) -> bool:
        mails, log = self.smtp.mails, self.log.read_text("utf-8")
        self.faults["turn killed"] = sum(p.exitcode == -signal.SIGKILL for p in self.turns.started)
        print("Faults:", ", ".join(f"{fault} {times}" for fault, times in self.faults.items()))
        lines = [*self.ledger.lines(mails, self.chat), queue_line(self.folder, mails, self.chat)]
        for what, owed, lost, repeated in lines:
            print(f"{what}: {owed} owed, {len(lost)} lost, {repeated} came twice", *lost[:5])
        twice = self.ledger.run_twice(self.folder, mails, log)
        print(f"Turns run twice: {len(twice)}", *twice[:5])
        secrets = self.smtp.secret, f"{self.chat_at}/", *(seat.password for seat in self.seats)
        print(f"Secrets in the log: {(leaks := sum(each in log for each in secrets))}")
        return not (twice or leaks or any(line.lost for line in lines))


def main(weeks: int = 52, seed: int = 1) -> bool:
    quicken()
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # the SMTP server's
    with TemporaryDirectory() as root, Year(Path(root), seed) as year:
        others = [week for week in range(weeks) if week != LOST_IN]
        chosen = year.dice.sample(others, min(len(others), len(FAULTS)))
        faults = {LOST_IN: "disk lost", **dict(zip(chosen, FAULTS, strict=False))}
        for week in range(weeks):
            year.week(week, faults.get(week))
            print(f"Week {week + 1}: {faults.get(week, 'no fault')}")
            if week % 13 == 12 and week + 1 < weeks:
                year.judge()
        is_sound, own = year.judge(), psutil.Process()
        spent = sum(sum(each.cpu_times()[:4]) for each in [own, *own.children(recursive=True)])
        print(f"CPU: {spent:.0f} s")
    return is_sound


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
