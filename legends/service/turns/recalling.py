"""Brings the autoplayer's memory of each position up to the last turn."""

from collections.abc import Mapping

from legends.autoplay.memory import Memory
from legends.autoplay.styles import Style
from legends.service.game import Game
from legends.store import snapshots
from legends.store.memories import load_memory, save_memory


def recall(game: Game, styles: Mapping[int, Style]) -> dict[int, Memory]:
    """From where each left off, or from the start if that turn has been taken back.

    A careful stand-in has no use for one.
    """
    with game.reading() as db:
        turns, found = game.turns(), {}
        standing = {each.snapshot for each in turns}
        for player in (player for player, style in styles.items() if style.spends):
            kept = load_memory(db, player, Memory)
            found[player] = kept[1] if kept and kept[0] in standing else Memory()
        for turn in turns:  # turn by turn, so that each is loaded once
            if behind := {n for n, memory in found.items() if memory.turn < turn.turn}:
                for player in sorted(behind & snapshots.load_players(db, turn.snapshot).keys()):
                    found[player].learn(game.result(player, turn.turn))
    return found


def keep(game: Game, recalled: Mapping[int, Memory]) -> None:
    with game.writing("autoplay") as db:
        last = game.turn().snapshot
        for player, memory in recalled.items():
            save_memory(db, player, last, memory)
