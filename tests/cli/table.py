"""A small game on a GM's table, driven through the real commands."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner
from lxml import etree
from pypdfium2 import PdfDocument

from legends.cli import legends as cli
from legends.service.accounts.passwords import matches

WORLD = """\
<world format="1" name="Avalon" seed="987654321">
  <map>
    <row>............</row>
    <row>.f.......f..</row>
    <row>............</row>
  </map>
  <faction id="1" name="The League"/>
  <player id="1" name="Saltmarch" faction="1" email="salt@example.org"/>
  <player id="2" name="Ironhold" faction="1" email="iron@example.org"/>
  <player id="3" name="Mistwood"/>
  <force id="1001" kind="legion" owner="1" name="Grey Band" x="1" y="1">
    <character id="5" name="Isolde" race="human"/>
    <item kind="food" count="10"/>
  </force>
  <force id="1002" kind="legion" owner="2" name="Red Band" x="1" y="3">
    <character id="6" race="dwarf"/>
  </force>
  <force id="1003" kind="legion" owner="3" name="Far Band" x="12" y="3">
    <character id="7" race="human"/>
  </force>
  <force id="2001" kind="location" owner="3" name="Farby" x="12" y="3">
    <population race="human" count="200"/>
  </force>
</world>
"""
ORDERS = {1: "MOVE 1001 1 E", 2: "MOVE 1002 1 E\nFROB 1", 3: "MOVE 1003 1 N"}


def legends(*words, status=0):
    """Gives what the command printed, having checked its exit status."""
    done = CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


class Table:
    def __init__(self, root: Path):
        self.root, self.game = root, root / "game"

    @classmethod
    def new(cls, root, *options, world=WORLD):
        table = cls(root)
        seed = ["--seed", 987654321] * ('seed="987654321"' in world)
        legends("new", table.game, "--world", table.file("world.xml", world), *seed, *options)
        return table

    def copy(self, root):
        shutil.copytree(self.game, root / "game")
        return Table(root)

    def __call__(self, command, *words, status=0):
        return legends(*command.split(), self.game, *words, status=status)

    def file(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def orders(self, orders=ORDERS, folder="orders"):
        shutil.rmtree(self.root / folder, ignore_errors=True)
        for player, lines in orders.items():
            self.file(f"{folder}/{player}.txt", f"PLAYER {player}\n{lines}\n")
        return self.root / folder

    def play(self, orders=ORDERS, *options):
        return self("run", "--orders", self.orders(orders), *options)

    def edit(self, old, new):
        exported = self("export")
        assert old in exported
        return self("edit", "--world", self.file("edited.xml", exported.replace(old, new)))

    def set(self, old, new):
        settings = self.game / "game.toml"
        assert old in settings.read_text("utf-8")
        settings.write_text(settings.read_text("utf-8").replace(old, new), "utf-8")

    def find(self, xpath, *options):
        return etree.fromstring(self("export", *options).encode()).xpath(xpath)

    @property
    def turn(self):
        return int(self.find("/world/@turn")[0])

    def place(self, force):
        return tuple(int(self.find(f"//force[@id={force}]/@{axis}")[0]) for axis in "xy")

    def report(self, turn, name):
        return self.game / "reports" / f"turn-{turn:04}" / name

    def reports(self):
        """Every file of every turn that stands, hidden ones too."""
        folder = self.game / "reports"
        return {str(p.relative_to(folder)): p.read_bytes() for p in folder.glob("turn-*/*")}

    def opens(self, player, password):
        [(hashed,)] = self.sql(f"SELECT password_hash FROM accounts WHERE player = {player}")
        return matches(password, hashed)

    def sql(self, statement):
        with closing(sqlite3.connect(self.game / "game.sqlite")) as db, db:
            return db.execute(statement).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.game / "game.sqlite")) as db:
            return list(db.iterdump())


def pdf_text(path):
    with closing(PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pdf).split())
