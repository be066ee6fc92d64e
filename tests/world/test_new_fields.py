"""Adds fields of every shape to a copy of the source, and touches nothing but the structs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PREAMBLE = """
from decimal import Decimal
from typing import Annotated, Literal
from msgspec import Struct, field
from legends.world.extras import ItemName, PlayerId, Prose, written
from legends.world.places import Place
"""
TALE = """
class Gift(Struct, tag="gift"):
    item: ItemName
    count: int = 1
class Raid(Struct, tag="raid"):
    force: Force
class Tale(Struct):
    id: int
    place: Place | None = None
    odds: Decimal = Decimal(1)
    deeds: list[Gift | Raid] = field(default_factory=list)
    lore: Prose = ""
    haunts: frozenset[Place] = frozenset()
"""
MOOD = "mood: Annotated[int, written(least=-5, most=5)] = 0"
EMPTY = "field(default_factory=dict)"
FIELDS = {
    "World": [f"tales: dict[int, Tale] = {EMPTY}"],
    "Player": [f"pledges: dict[PlayerId, Literal['peace', 'pact']] = {EMPTY}"],
    "Map": [f"sagas: dict[Place, Prose] = {EMPTY}"],
    "Force": [MOOD, f"tolls: dict[ItemName, int] = {EMPTY}", "gait: Mode | None = None"],
    "KnownTown": [MOOD],
    "Character": ["motto: str = ''", "mortal: bool = True"],
}
for name in [
    "Faction",
    "Enchantment",
    "Province",
    "Journey",
    "Slot",
    "Soldiers",
    "Tactics",
    "Injury",
]:
    FIELDS[name] = ["odd: bool = False"]


def with_fields(source):
    source = source.replace('"""\n', '"""\n' + PREAMBLE, 1)
    source = source.replace("\nclass World(", TALE + "\nclass World(")
    for name, lines in FIELDS.items():
        added = "".join(f"\n    {line}" for line in lines)
        source = re.sub(rf"\nclass {name}\(.*(\n+    .*)+", rf"\g<0>{added}", source)
    return source


def test_new_fields_are_copied_stored_written_compared_and_kept_secret(tmp_path):
    for folder in "legends", "templates", "migrations", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in tmp_path.glob("legends/world/*.py"):
        if file.stem in ("world", "map", "force", "character", "tactics"):
            file.write_text(with_fields(file.read_text("utf-8")), "utf-8")
    files = [f"tests/world/{name}.py" for name in ("test_fields", "test_secrecy", "trial")]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", *files],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    # The schema is the one place left to write, and its test says so.
    failed = re.findall(r"^(?:FAILED|ERROR) (\S+)", run.stdout, re.MULTILINE)
    assert failed == ["tests/world/test_fields.py::test_the_schema_declares_every_field"], (
        run.stdout + run.stderr
    )
