"""Hands a text in to the game of inputs/world.xml, and says what was stored and answered."""

from pathlib import Path

from tests.mail.mails import HEADING, mail
from tests.mail.office import Office
from tests.mail.test_commands import give

INPUTS = Path(__file__).parent / "inputs"
ANN = "ann@example.org"
KEPT = ["NAME 2001 Kept"]
EAST, SOUTH, FOOD = "MOVE 1001 1 E", "MOVE 1002 1 S", "T6 2001 1002 food 77"
NEW, OLD = f"{HEADING}\n{EAST}\n", f"{HEADING}\n{SOUTH}\n{FOOD}\n"


def fresh(text, **options):
    return mail(text, **{"sender": ANN, **options})


def reply(text, parent="earlier@example.org", **options):
    return fresh(text, subject="Re: Orders", headers=f"In-Reply-To: <{parent}>\n", **options)


class Desk(Office):
    def submit(self, text):
        path = self.folder.with_name("orders.txt")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return " ".join(give("submit", self.folder, path).output.split())

    def post(self, raw):
        """The receipt, read from the queue: writing out the reports would be slow."""
        query = "select body from outbox where kind in ('receipt', 'refusal') order by id"
        before = len(self.rows(query))
        self.wait(hours=4)  # so that no cap on answers is reached
        self.take(raw, self.now.replace(year=2999))  # later than what `submit` stored
        return " ".join(" ".join(row[0] for row in self.rows(query)[before:]).split())
