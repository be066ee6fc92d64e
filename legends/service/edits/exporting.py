"""Writes out a game's whole world, or its rules, and later tells which state a file came from."""

import re
from pathlib import Path

from sqlalchemy import Connection

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.disk import digest
from legends.common.files import read_bytes, read_text
from legends.formats.rules_file import write_rules
from legends.formats.world.writer import write_world
from legends.formats.xml_file import Node, parse
from legends.service.game import Game
from legends.store import snapshots
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_RULES_MARK = "# Rule set {}. From this line, `legends edit` learns what you have changed.\n"
_BEFORE_EDITS = b"<!-- Given unchanged to `legends edit`, this takes back the later edits. -->\n"


def export(game: Game, turn: int | None = None, only_rules: bool = False) -> bytes:
    """As that turn left them, before any later edit; or else as they are now."""
    with game.reading() as db:
        present = game.present()
        snapshot = present.id if turn is None else game.turn(turn).snapshot
        rules = snapshots.load_rules(db, snapshot)
        if only_rules:
            text = write_rules(rules)
            if rules == game.rules():  # any others are a way back, and count whole
                text = _RULES_MARK.format(_name_of(text.encode())) + text
            return text.encode()
        world = snapshots.load_world(db, snapshot)
        first = snapshots.of_turn(db, world.turn)[0]
        is_changed = snapshot != first and world != snapshots.load_world(db, first)
        is_edited = turn == present.turn and bool(snapshots.edits_since_last_turn(db))
    xml = write_world(world, rules)
    mark = f'<world snapshot="{_name_of(xml)}"' if is_changed else "<world"
    return xml.replace(b"<world", _BEFORE_EDITS * is_edited + mark.encode(), 1)


def is_export(file: Path) -> bool:
    """Whether a game wrote this world, rather than a person."""
    root = _root(file)
    return root.has("next-id") and any(root.children("atlas"))


def is_sample_seed(seed: int | None) -> bool:
    """The sample's seed is, and so is that of any world copied from it."""
    return f' seed="{seed}"' in bundled("templates/sample-world.xml").read_text("utf-8")


def is_before_edits(file: Path) -> bool:
    """Whether the GM asked for the last turn's world after editing it."""
    return _BEFORE_EDITS.strip() in _bytes(file)


def world_behind(db: Connection, file: Path, turn: int) -> World:
    """The world that a file was exported from, or else the world as that turn first left it.

    The mark names what a world holds, since a copy of the game numbers other snapshots alike.
    """
    known, marked = snapshots.of_turn(db, turn), _root(file).get("snapshot")
    for id in reversed(known if marked else []):
        world = snapshots.load_world(db, id)
        if _name_of(write_world(world, snapshots.load_rules(db, id))) == marked:
            return world
    return snapshots.load_world(db, known[0])


def rules_behind(db: Connection, file: Path) -> Rules | None:
    """The rules of this game that a file was exported from, if it was."""
    text = read_text(file, limits.TOML_BYTES, "a rules file")
    marked = re.search(r"^# Rule set (\w+)\.", text, re.MULTILINE)
    known = snapshots.all_rules(db) if marked else []
    named = {_name_of(write_rules(rules).encode()): rules for rules in known}
    return named.get(marked[1]) if marked else None


def _name_of(export: bytes) -> str:
    return digest(export)[:10]


def _root(file: Path) -> Node:
    return parse(_bytes(file), str(file))


def _bytes(file: Path) -> bytes:
    return read_bytes(file, limits.XML_BYTES, "a world file")
