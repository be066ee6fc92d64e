"""What the simulated year's players are owed, set against what the servers were given."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from email.message import EmailMessage
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

MARK = r"Mark\d{4}"  # the name that an order gives to a force, which no other order has
_REPORT = re.compile(r"(.+), turn (\d+): report for ")


class Seat(NamedTuple):
    game: str  # its folder's name
    title: str
    first_turn: int  # the one that the first week runs
    player: int
    address: str
    password: str
    force: str


class Line(NamedTuple):
    what: str
    owed: int
    lost: list[Any]
    repeated: int = 0


@dataclass
class Ledger:
    orders: list[tuple[Seat, int, str]] = field(default_factory=list)  # with the turn and mark
    reports: list[tuple[Seat, int]] = field(default_factory=list)
    reminders: list[tuple[str, str]] = field(default_factory=list)  # by address and subject
    notices: list[tuple[str, str]] = field(default_factory=list)  # by channel and title

    def lines(self, mails: list[EmailMessage], chat: list[tuple[str, str]]) -> Iterator[Line]:
        came = [(report, _marks(mail)) for mail in mails if (report := _report(mail))]
        last = {(seat.address, seat.title, turn): mark for seat, turn, mark in self.orders}
        ran = dict(came)
        astray = [key for key in ran | last if ran.get(key) != {last.get(key)} - {None}]
        yield Line("Orders that stood, each in its own report alone", len(last), astray)
        receipts = [(mail["In-Reply-To"], *_stored_for(mail)) for mail in mails]
        owed = [(f"<{mark}@example.org>", turn, seat.title) for seat, turn, mark in self.orders]
        yield _line("Receipts", owed, receipts)
        reports = [(seat.address, seat.title, turn) for seat, turn in self.reports]
        yield _line("Reports", reports, [key for key, _ in came])
        yield _line("Reminders", self.reminders, [(m["To"], m["Subject"]) for m in mails])
        yield _line("Notices of a turn, by chat", self.notices, chat)

    def run_twice(self, folder: Path, mails: list[EmailMessage], log: str) -> list[Any]:
        """By the games' own records, by the log, and by the reports, which outlive the disk."""
        ids = defaultdict(set)
        for mail in filter(_report, mails):
            ids[_report(mail)].add(mail["Message-ID"])
        said = Counter(re.findall(r"(?m)^\w+: Ran turn \d+", log))
        runs = (
            "SELECT turn FROM turns WHERE ran_at > '2027-01-01' GROUP BY turn HAVING count(*) > 1"
        )
        return [
            *(key for key, each in ids.items() if len(each) > 1),
            *(words for words, times in said.items() if times > 1),
            *_rows(folder, runs),
        ]


def queue_line(folder: Path, mails: list[EmailMessage], chat: list[tuple[str, str]]) -> Line:
    """Whatever else the games queued, such as alarms, unless later news took its place."""
    query = "SELECT channel, message_id, subject FROM outbox WHERE state != 'withdrawn'"
    rows = _rows(folder, f"{query} AND queued_at > '2027-01-01'")
    owed = Counter(key if channel == "mail" else title for channel, key, title in rows)
    came = Counter([*(mail["Message-ID"] for mail in mails), *(title for _, title in chat)])
    return Line("All that the games queued", len(rows), list(owed - came))


def _line(what: str, owed: list[Any], came: list[Any]) -> Line:
    times = Counter(came)
    lost = [each for each in owed if not times[each]]
    return Line(what, len(owed), lost, sum(times[each] > 1 for each in owed))


def _report(mail: EmailMessage) -> tuple[str, str, int] | None:
    found = _REPORT.match(mail["Subject"])
    return (str(mail["To"]), found[1], int(found[2])) if found else None


def _marks(mail: Any) -> set[str]:
    """Those among the orders that the result lists."""
    files = {part.get_filename().rpartition(".")[2]: part for part in mail.iter_attachments()}
    result = etree.fromstring(files["xml"].get_payload(decode=True))
    orders = (etree.tostring(each).decode() for each in result.iter("order"))
    return {mark for each in orders for mark in re.findall(rf"NAME \d+ ({MARK})", each)}


def _stored_for(mail: Any) -> tuple[int, str]:
    words = " ".join(mail.get_body().get_content().split())
    found = re.search(r"stored for turn (\d+) of (.+?)\.", words)
    return (int(found[1]), found[2]) if found else (0, "")


def _rows(folder: Path, query: str) -> list[Any]:
    rows = []
    for file in folder.glob("*/game.sqlite"):
        with closing(sqlite3.connect(file)) as db:
            rows += db.execute(query).fetchall()
    return rows
