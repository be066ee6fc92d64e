"""A scenario: a folder with a world file and, if it needs one, a rules file."""

from pathlib import Path

from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.common.faults import LegendsError
from legends.common.prose import listing, several
from legends.engine.story.happening import forget_players
from legends.formats.rules_file import load_rules
from legends.formats.world.reader import load_world
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World

WORLD, RULES = "world.xml", "rules.toml"


def scenario_world(
    name: Path, players: int | None, rules_file: Path | None, seed: int | None
) -> tuple[World, Rules]:
    """Its rules are laid over the campaign's, and the GM's own over those."""
    world_file, own_rules = scenario_files(name)
    rules = load_rules(bundled("templates/campaign.toml"))
    for file in filter(None, (own_rules, rules_file)):
        rules = load_rules(file, rules)
    world = load_world(world_file, rules)
    if players is not None:
        _seat(world, players)
    return (world if seed is None else replace(world, seed=seed)), rules


def scenario_files(name: Path) -> tuple[Path, Path | None]:
    folder = _folder(name)
    return folder / WORLD, folder / RULES if (folder / RULES).exists() else None


def _folder(name: Path) -> Path:
    shipped = {each.name: each for each in sorted(bundled("templates/scenarios").iterdir())}
    if (name / WORLD).is_file():
        return name
    if str(name) in shipped:
        return shipped[str(name)]
    raise LegendsError(
        f"{name} is no scenario. Name a folder that holds {WORLD}, or {listing(shipped, 'or')}."
    )


def _seat(world: World, players: int) -> None:
    """Leaves spare positions to no one, the highest numbers first."""
    spare = [player.id for player in world.players.values() if player.spare]
    most = len(world.players)
    if not (least := most - len(spare)) <= players <= most:
        span = f"{least:,} to " * (least < most) + several(most, "player")
        raise LegendsError(f"{world.name} is for {span}, not {players:,}. Change --players.")
    empty = spare[players - least :]
    for number in empty:
        world.atlases.pop(f"player-{number}", None)
        del world.players[number]
    for force in world.forces.values():
        force.owner = NOBODY if force.owner in empty else force.owner
    for character, _ in world.characters():
        character.owner = NOBODY if character.owner in empty else character.owner
    forget_players(world)
