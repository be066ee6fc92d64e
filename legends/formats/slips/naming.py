"""Gives each slip its file and line."""

from collections.abc import Sequence
from pathlib import Path

from legends.world.rules.rule_set import Rules
from legends.world.world import World


def slip_warnings(
    world: World,
    rules: Rules,
    world_file: Path | None,
    rules_files: Sequence[Path | None],
    before: tuple[World, Rules] | None = None,
) -> list[str]:
    return []
