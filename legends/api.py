"""The Python API for tool makers. It hands out XML, so that the model is free to change."""

from os import PathLike
from pathlib import Path

from legends.common import limits
from legends.common.faults import Fault, InputError, LegendsError
from legends.common.files import read_text
from legends.engine import turn as engine
from legends.engine.record import TurnRecord
from legends.engine.view import Views
from legends.formats.result.writer import write_result
from legends.formats.rules_file import load_rules, standard_rules
from legends.formats.world.reader import load_world
from legends.formats.world.writer import write_world
from legends.language.scanner import read_order_file
from legends.language.sections import Line, OrderFile, below
from legends.language.vocabulary import REQUESTS


class World:
    """A whole world under its rules, as a turn left it. It never changes."""

    def __init__(self, record: TurnRecord) -> None:
        self._record = record

    @property
    def name(self) -> str:
        return self._record.world.name

    @property
    def turn(self) -> int:
        """The last turn run."""
        return self._record.world.turn

    @property
    def players(self) -> list[int]:
        return list(self._record.world.players)

    def to_xml(self) -> bytes:
        """The world XML, secrets and all."""
        return write_world(self._record.world, self._record.rules)


class Orders:
    """One order file."""

    def __init__(self, file: OrderFile) -> None:
        self._file = file

    @property
    def players(self) -> list[int]:
        return [section.player for section in self._file.sections]

    @property
    def warnings(self) -> list[str]:
        unheard = [
            Fault(self._file.name, each.line, f"{each.word} needs a game, and does nothing here.")
            for section in self._file.sections
            for asked in (section.requests, section.blocks)
            for each in asked
            if each.word not in (*REQUESTS, "ADD")
        ]
        return [str(warning) for warning in [*self._file.warnings, *unheard]]


def read_world(path: str | PathLike[str], rules: str | PathLike[str] | None = None) -> World:
    """A scenario or an export, under the standard rules or those in the file `rules`."""
    rule_set = standard_rules() if rules is None else load_rules(Path(rules))
    world, events = engine.opening(load_world(Path(path), rule_set), rule_set)
    return World(TurnRecord(world, rule_set, events))


def read_orders(path: str | PathLike[str]) -> Orders:
    text = read_text(Path(path), limits.ORDER_FILE_BYTES, "an order file")
    return Orders(read_order_file(text, str(path)))


def resolve(world: World, *orders: Orders) -> World:
    """The world after one more turn. A player's later orders replace or ADD to the earlier."""
    now, rules = world._record.world, world._record.rules
    files = [each._file for each in orders]
    faults = [f for file in files for f in file.mismatches(now.name, now.turn + 1, now.players)]
    if faults:
        raise InputError(faults)
    lines: dict[int, list[Line]] = {}
    for section in (each for file in files for each in file.sections if each.is_orders):
        adds = any(request.word == "ADD" for request in section.requests)
        lines[section.player] = below(lines.get(section.player, []) if adds else [], section.lines)
    after, events = engine.resolve(now, lines, rules)
    return World(TurnRecord(after, rules, events))


def take_view(world: World, player: int) -> bytes:
    """The result XML: what that player knows, and how their orders in the last turn ended."""
    if player not in world.players:
        raise LegendsError(f"{world.name} has no player {player}.")
    return write_result(Views(world._record).result(player))
