"""Writes out a game's whole world, or its rules, and later tells which state a file came from."""

import re
from pathlib import Path

from sqlalchemy import Connection

from legends.common import limits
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


def export(game: Game, turn: int | None = None, only_rules: bool = False) -> bytes:
    """As that turn left them, before any later edit; or else as they are now."""
    with game.reading() as db:
        snapshot = game.present().id if turn is None else game.turn(turn).snapshot
        rules = snapshots.load_rules(db, snapshot)
        if only_rules:
            return (_RULES_MARK.format(_name_of(rules)) + write_rules(rules)).encode()
        world = snapshots.load_world(db, snapshot)
        first = snapshots.of_turn(db, world.turn)[0]
        is_changed = snapshot != first and world != snapshots.load_world(db, first)
    mark = f'<world snapshot="{snapshot}"' if is_changed else "<world"
    return write_world(world, rules).replace(b"<world", mark.encode(), 1)


def is_export(file: Path) -> bool:
    """Whether a game wrote this world, rather than a person."""
    root = _root(file)
    return root.has("next-id") and any(root.children("atlas"))


def world_behind(db: Connection, file: Path, turn: int) -> World:
    """The world that a file was exported from. With no mark, it is as that turn first left it."""
    known, marked = snapshots.of_turn(db, turn), _root(file).number("snapshot", 0)
    return snapshots.load_world(db, marked if marked in known else known[0])


def rules_behind(db: Connection, file: Path) -> Rules | None:
    """The rules of this game that a file was exported from, if it was."""
    text = read_text(file, limits.TOML_BYTES, "a rules file")
    marked = re.search(r"^# Rule set (\w+)\.", text, re.MULTILINE)
    known = snapshots.all_rules(db) if marked else []
    return next((rules for rules in known if marked and _name_of(rules) == marked[1]), None)


def _name_of(rules: Rules) -> str:
    return digest(write_rules(rules).encode())[:10]


def _root(file: Path) -> Node:
    return parse(read_bytes(file, limits.XML_BYTES, "a world file"), str(file))
