"""Writes out a game's whole world, or its rules."""

from legends.formats.rules_file import write_rules
from legends.formats.world.writer import write_world
from legends.service.game import Game
from legends.store import snapshots


def export(game: Game, turn: int | None = None, only_rules: bool = False) -> bytes:
    """As that turn left them, before any later edit; or else as they are now."""
    with game.reading() as db:
        snapshot = game.present().id if turn is None else game.turn(turn).snapshot
        rules = snapshots.load_rules(db, snapshot)
        world = None if only_rules else snapshots.load_world(db, snapshot)
    return write_world(world, rules) if world else write_rules(rules).encode()
