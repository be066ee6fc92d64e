"""Gives each slip its file and line."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from legends.common import limits
from legends.common.faults import Fault, InputError
from legends.common.files import read_bytes, read_text
from legends.formats.slips.finding import Slip, slips_in
from legends.formats.toml_file import TomlFile
from legends.formats.xml_file import Node, parse
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_MOST = 50


def slip_warnings(
    world: World,
    rules: Rules,
    world_file: Path | None,
    rules_files: Sequence[Path | None],
    before: tuple[World, Rules] | None = None,
) -> list[str]:
    """Later rules files lie over earlier ones. What the game held `before` is not named again."""
    known = {slip.message for slip in slips_in(*before)} if before else set()
    if not (slips := [s for s in dict.fromkeys(slips_in(world, rules)) if s.message not in known]):
        return []
    root, sources = None, []
    with suppress(InputError):  # a pipe cannot be read twice, and the slip then has no line
        if world_file and world_file.is_file():
            root = parse(read_bytes(world_file, limits.XML_BYTES, "a world file"), str(world_file))
    for file in filter(None, reversed(rules_files)):
        text = read_text(file, limits.TOML_BYTES, "a rules file") if file.is_file() else ""
        sources.append(TomlFile(text, str(file)))
    placed = (_placed(slip, world_file, root, sources) for slip in slips[:_MOST])
    more = ["Warning: there are more. Mend these, and the rest will be named."]
    return [f"Warning: {fault}" for fault in placed if fault] + more * (len(slips) > _MOST)


def _placed(
    slip: Slip, world_file: Path | None, root: Node | None, sources: list[TomlFile]
) -> Fault | None:
    """None for what the GM only inherits from our own rules."""
    if slip.element and world_file:
        return Fault(str(world_file), root.line_of(slip.element) if root else None, slip.message)
    for key in slip.keys:
        for source in sources:
            if line := source.line_of(key):
                return Fault(source.name, line, f"{key}: {slip.message}")
    unplaced = [each for each in sources if slip.element or not each.text]
    return Fault(unplaced[0].name, None, slip.message) if unplaced else None
