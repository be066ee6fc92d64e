"""Games that each release stored must open whole and play on. See make.py for what is kept.

These tests use only the commands, the public API and SQLite, so that they outlive any layout.
"""

import json
import re
import shutil
import sqlite3
import tarfile
from collections import Counter
from contextlib import closing
from fnmatch import fnmatchcase
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from lxml import etree
from pypdfium2 import PdfDocument

from benchmarks.additions import Earlier, rule_differences
from legends import read_world
from legends.cli import legends as cli
from tests.golden.corrections import CORRECTIONS, REPLAYED_OTHERWISE
from tests.golden.make import AUTOMATED, STANDING, letter

HERE = Path(__file__).parent
GAMES = sorted(f"{file.parent.name}/{file.stem}" for file in HERE.glob("*/*.zip"))
# How what came after release 1.0.0 shows in the XML, and which game must hold it.
SIGNS = {
    "fact": "notice/fact",
    "letter": "post/letter",
    "standing order": "post/standing-order",
    "treaty": "player/treaty",
    "market": "force/quote",
    "lair": "force/lair",
    "walls": "force/@walls",
    "event": "event/@happened",
}
ADDED = {
    "sample": set(),
    "campaign": {"standing order", "treaty", "market", "lair", "walls"},
    "scenario": {"event", "lair"},
}


def legends(*words, given=None):
    done = CliRunner().invoke(cli, [str(word) for word in words], given, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout_bytes


def sql(folder, query):
    with closing(sqlite3.connect(folder / "game.sqlite")) as db:
        return db.execute(query).fetchall()


class Golden:
    """What a release stored and gave, and its backup as this release restores it."""

    def __init__(self, name, root):
        self.name, self.backup = name, HERE / f"{name}.zip"
        with tarfile.open(HERE / f"{name}.tar.xz") as archive:
            self.files = {each.name: archive.extractfile(each).read() for each in archive}
        self.xml = {name: data for name, data in self.files.items() if name.endswith(".xml")}
        self.earlier = Earlier(self.xml, sentences=False)
        self.turn = int(etree.fromstring(self.files["present.xml"]).get("turn"))
        self.stored = self.unpacked(root / "stored")
        self.outbox = "mail_outbox" if name.startswith(("1.0.", "1.1.")) else "outbox"

    @cached_property
    def restored(self):
        """Only when it is asked for, since restoring draws every report."""
        folder = self.stored.with_name("restored")
        legends("restore", self.backup, folder)
        return folder

    def unpacked(self, folder):
        """The game's folder as its release left it, without the reports."""
        with ZipFile(self.backup) as archive:
            archive.extractall(folder)
        return folder

    def write(self, name, root):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(self.files[name])
        return root / name

    def differences(self, game, turn):
        """Of that turn's export and results, from those that the release gave."""
        folder = f"turn-{turn:04}"
        results = (game / "reports" / folder).glob("player-*.xml")
        now = {f"{folder}/{file.name}": file.read_bytes() for file in results}
        now[f"{folder}/world.xml"] = legends("export", game, "--turn", turn)
        assert now.keys() == {name for name in self.xml if name.startswith(folder)}
        return [line for name in sorted(now) for line in self.earlier.differences(name, now[name])]


@pytest.fixture(scope="module", params=GAMES)
def golden(request, tmp_path_factory):
    return Golden(request.param, tmp_path_factory.mktemp("golden"))


@pytest.fixture
def game(golden, tmp_path):
    return shutil.copytree(golden.restored, tmp_path / "game")


def test_no_golden_game_is_missing():
    assert {"1.0.0/sample", "1.0.0/campaign", "1.1.0/sample"} <= set(GAMES)
    for release in {name.partition("/")[0] for name in GAMES} - {"1.0.0"}:
        assert {f"{release}/{name}" for name in ("sample", "campaign", "scenario")} <= set(GAMES)
    assert {correction.game for correction in CORRECTIONS} <= set(GAMES)


def test_it_holds_battles_mail_edits_and_an_undone_turn(golden):
    causes = {cause for (cause,) in sql(golden.stored, "SELECT cause FROM snapshots")}
    assert causes >= {"turn", "undo", "world", "rules", "players"}
    states = {state for (state,) in sql(golden.stored, f"SELECT state FROM {golden.outbox}")}
    assert states >= {"sent", "queued"}
    fought = {name.partition("/")[0] for name, data in golden.xml.items() if b"<battle " in data}
    assert fought > {f"turn-{golden.turn + 1:04}"}


def test_it_holds_what_its_release_added(golden):
    release, _, name = golden.name.partition("/")
    held = {"fact", "letter", "press"} | ADDED[name]
    roots = [etree.fromstring(data) for data in golden.xml.values()]
    found = {what for what, path in SIGNS.items() if any(root.xpath(path) for root in roots)}
    if release == "1.0.0":
        assert not found
    else:
        kinds = {kind for (kind,) in sql(golden.stored, "SELECT kind FROM club_texts")}
        assert found | kinds >= held


def test_it_opens_with_every_row_as_it_was(golden, tmp_path):
    opened = golden.unpacked(tmp_path / "opened")
    assert f"after turn {golden.turn}" in legends("status", opened).decode()
    listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'"
    for (table,) in sql(golden.stored, listed):
        columns = sql(golden.stored, f"SELECT name FROM pragma_table_info('{table}')")
        columns = [
            each for each in columns if each != ("password_hash",)
        ]  # a migration converts it
        query = f"SELECT {', '.join(f'[{name}]' for (name,) in columns)} FROM {table}"
        if table == "turn_events" and golden.name.startswith("1.0.0"):
            query = "SELECT snapshot FROM turn_events"  # a migration marks their mended warnings
        # Restoring records itself, and draws the reports afresh.
        for folder in (
            [opened] if table in ("restores", "report_seals") else [opened, golden.restored]
        ):
            renamed = re.sub(r"mail_(outbox|deadlines|pauses|outages)$", r"\1", query)
            assert Counter(sql(folder, renamed)) == Counter(sql(golden.stored, query)), table


def test_its_present_world_and_rules_are_as_they_were(golden):
    world = legends("export", golden.restored)
    assert list(golden.earlier.differences("present.xml", world)) == []
    rules = legends("export", golden.restored, "--rules").decode()
    assert list(rule_differences(golden.files["rules.toml"].decode(), rules, "rules")) == []


def test_every_turn_adds_up_and_only_a_correction_changes_its_replay(golden):
    *corrected, last = legends("verify", golden.restored).decode().splitlines()
    assert last == f"Replayed {golden.turn} turns, and found no fault."
    assert [int(line.split()[1]) for line in corrected] == REPLAYED_OTHERWISE.get(golden.name, [])


def test_every_turn_is_reported_again_with_the_same_facts(golden):
    for turn in range(golden.turn + 1):
        assert golden.differences(golden.restored, turn) == []
        folder = golden.restored / f"reports/turn-{turn:04}"
        for result in [*folder.glob("player-*.xml"), folder / "gm.xml"]:
            with closing(PdfDocument(result.with_suffix(".pdf"))) as pdf:
                assert f"turn {turn}" in pdf[0].get_textpage().get_text_range().lower()


def test_an_old_password_is_taken_and_a_wrong_one_is_not(golden, game):
    password = json.loads(golden.files["passwords.json"])["2"]
    coming = f"SELECT source FROM submissions JOIN order_files f ON f.id = file WHERE player = 2 \
        AND turn = {golden.turn + 1}"
    for subject, tried, stored in ("Wrong", "elm-fox-99", []), ("Right", password, [("mail",)]):
        legends("mail", "take", game, given=letter(2, f"PLAYER 2 {tried}\nWAIT\n", subject))
        assert sql(game, coming) == stored


def test_mail_that_was_waiting_is_sent(golden, game, tmp_path):
    waiting = sql(golden.stored, f"SELECT message_id FROM {golden.outbox} WHERE state = 'queued'")
    legends("mail", "send", game, "--to-dir", tmp_path / "sent")
    sent = "".join(file.read_text("utf-8") for file in (tmp_path / "sent").glob("*.eml"))
    assert [sent.count(f"Message-ID: {each}") for (each,) in waiting] == [1]


def test_the_next_turn_gives_what_its_release_gave(golden, game, tmp_path):
    for name in golden.files:
        if name.startswith("orders/"):
            golden.write(name, tmp_path)
    legends("run", game, "--orders", tmp_path / "orders")
    found = golden.differences(game, golden.turn + 1)
    corrections = [each for each in CORRECTIONS if each.game == golden.name]
    patterns = [p for each in corrections for p in each.differences]
    assert [line for line in found if not any(fnmatchcase(line, p) for p in patterns)] == []
    assert [p for p in patterns if not any(fnmatchcase(line, p) for line in found)] == []
    for each in (each for each in corrections if each.digest):
        matched = [line for line in found if any(fnmatchcase(line, p) for p in each.differences)]
        assert sha256("\n".join(matched).encode()).hexdigest()[:8] == each.digest, matched
    legends("verify", game)


@pytest.mark.parametrize(
    "name", [name for name in GAMES if name.endswith("/campaign") and name != "1.0.0/campaign"]
)
def test_standing_orders_and_the_autoplayer_carry_on(name, tmp_path):
    golden = Golden(name, tmp_path)
    legends("run", golden.restored, "--force")
    coming = f"SELECT player, source FROM submissions JOIN order_files f ON f.id = file \
        WHERE turn = {golden.turn + 1}"
    sources = dict(sql(golden.restored, coming))
    assert sources == {1: "mail", STANDING: "standing", AUTOMATED: "automated"}


def test_its_export_and_rules_are_still_read(golden, tmp_path):
    world = read_world(golden.write("present.xml", tmp_path), golden.write("rules.toml", tmp_path))
    found = golden.earlier.differences("present.xml", world.to_xml())
    assert [line for line in found if "world/@snapshot" not in line] == []  # only an export has it


def test_an_old_result_still_gives_a_forecast(golden, tmp_path):
    result = golden.write(f"turn-{golden.turn:04}/player-2.xml", tmp_path)
    orders = golden.write("orders/player-2.txt", tmp_path)
    done = CliRunner().invoke(cli, ["check", str(orders), "--result", str(result)])
    assert (done.exit_code, "FROB" in done.output) == (1, True), done.output
