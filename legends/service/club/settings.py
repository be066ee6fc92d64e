"""The `[club]` table of game.toml."""

from typing import Literal

from msgspec import Struct


class ClubSettings(Struct, frozen=True):
    messages: Literal["anyone", "met", "press", "none"] = "anyone"  # the GM can always be reached
    ready: bool = False  # whether the turn runs as soon as every player is READY
