"""The world and rules of a new game: from a file, a scenario or the generator."""

import secrets
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import Fault, InputError, LegendsError, worded
from legends.common.files import read_text
from legends.common.limits import NAME_LENGTH
from legends.common.prose import listing, one_line, several
from legends.engine.movement.pace import hindrance
from legends.engine.story.happening import forget_players
from legends.formats.rules_file import load_rules, read_rules, standard_rules
from legends.formats.slips.naming import slip_warnings
from legends.formats.toml_file import TomlFile, Tree
from legends.formats.world.reader import load_world
from legends.service.edits.exporting import is_export, is_sample_seed
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World

WORLD, RULES = "world.xml", "rules.toml"
_ENDINGS = {"victory_share", "last_turn"}
_ITS_RULES = "Save them with `legends export GAME --rules`, and give that file with --rules."
_NO_RULES = (
    "Warning: an export holds no rules, so the standard ones apply. If its game has others, "
    f"make this one again with those. {_ITS_RULES}"
)
_PUBLISHED = (
    "Warning: the seed {} is the sample world's. It is published, so anyone can "
    "foresee the dice. For a real game, delete this folder, take any seed out of the world "
    "file, and create the game again with no --seed: a secret one is then drawn."
)


def new_world(
    folder: Path,
    world_file: Path | None,
    scenario: Path | None,
    players: int | None,
    factions: int | None,
    rules_file: Path | None,
    seed: int | None,
) -> tuple[World, Rules, list[str]]:
    """Also gives warnings of what the GM may not have meant."""
    drawn, own_rules = scenario_files(scenario) if scenario else (world_file, None)
    if scenario:
        world, rules = scenario_world(scenario, players, rules_file, seed)
    elif world_file:
        world, rules = drawn_world(world_file, rules_file, seed)
    else:
        world, rules = generated_world(folder, players or 0, factions, rules_file, seed)
    exported = world_file is not None and is_export(world_file)
    if drawn and not exported and seed is None and world.seed is not None:
        # Others may hold the file. The key to the new ids is as public as the seed it came from.
        world = replace(world, seed=None, id_block=None)
    warnings = [
        _PUBLISHED.format(world.seed) if is_sample_seed(world.seed) else None,
        _NO_RULES if exported and not rules_file else None,
        load_warning(world, rules),
        *slip_warnings(world, rules, drawn, [own_rules, rules_file]),
    ]
    return world, rules, [each for each in warnings if each]


def drawn_world(file: Path, rules_file: Path | None, seed: int | None) -> tuple[World, Rules]:
    rules = load_rules(rules_file) if rules_file else standard_rules()
    try:
        world = load_world(file, rules)
    except InputError as error:
        if rules_file or not is_export(file):
            raise
        needs = Fault(str(file), None, f"this is an export, and needs its rules. {_ITS_RULES}")
        raise InputError([needs, *error.faults[:2]]) from None
    return (world if seed is None else replace(world, seed=seed)), rules


def generated_world(
    folder: Path, players: int, factions: int | None, rules_file: Path | None, seed: int | None
) -> tuple[World, Rules]:
    """The game is named after its folder."""
    from legends.worldgen.generate import campaign_rules, generate_world

    rules = campaign_rules(players, factions)
    if rules_file:
        rules = _over_campaign(rules_file, rules)
    name = one_line(folder.resolve().name)[:NAME_LENGTH].strip() or "Legends"
    seed = secret_seed() if seed is None else seed
    return generate_world(name, players, factions, seed, rules), rules


def load_warning(world: World, rules: Rules) -> str | None:
    """A world that was drawn for the standard rules may hold more food than a campaign lets go."""
    stuck = [
        force.label
        for force in world.forces.values()
        if rules.campaign.supply and force.owner in world.players and hindrance(force, rules)
        if not hindrance(replace(force, items=force.items | {FOOD: 0}), rules)
    ]
    if not stuck:
        return None
    return (
        f"Warning: food weighs {rules.items[FOOD].weight:,} under these rules, so {listing(stuck)} "
        "cannot move. Give less food or more wagons, with `legends export` and `legends edit`."
    )


def secret_seed() -> int:
    return secrets.randbits(63)


def _over_campaign(file: Path, campaign: Rules) -> Rules:
    """What the file says keeps its plain meaning, though it may know nothing of the campaign."""
    text = read_text(file, limits.TOML_BYTES, "a rules file")
    tree = TomlFile(text, str(file)).tree
    base = _with_room_for(_table(tree, "items"), campaign)
    if base.victory and "victory" not in tree and _ENDINGS & _table(tree, "campaign").keys():
        # Or the goal would cut short a game that the GM wants long, or endless.
        base = replace(base, victory=replace(base.victory, first_turn=0, goal=0))
    return read_rules(text, str(file), base)


def _table(tree: Tree, name: str) -> Tree:
    """Empty if it is faulty, which reading the rules will report."""
    table = tree.get(name)
    return table if isinstance(table, dict) else {}


def _with_room_for(wanted: Tree, campaign: Rules) -> Rules:
    """The campaign's own items give up their numbers to the file's."""
    claimed = [_table(wanted, name).get("number") for name in wanted]
    used = [*claimed, *(item.number for item in campaign.items.values())]
    items = dict(campaign.items)
    for name, item in campaign.items.items():
        if name not in standard_rules().items and item.number in claimed:
            used.append(next(number for number in count(item.number) if number not in used))
            items[name] = replace(item, number=used[-1])
    return replace(campaign, items=items)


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
    """A scenario is a folder with a world file and, if it needs one, a rules file."""
    shipped = {each.name: each for each in sorted(bundled("templates/scenarios").iterdir())}
    folder = name if (name / WORLD).is_file() else shipped.get(str(name))
    if folder is None:
        raise LegendsError(
            f"{name} is no scenario. Name a folder that holds {WORLD}, or {listing(shipped, 'or')}."
        )
    return folder / WORLD, folder / RULES if (folder / RULES).exists() else None


def _seat(world: World, players: int) -> None:
    """Leaves spare positions to no one, the highest numbers first."""
    spare = [player.id for player in world.players.values() if player.spare]
    most = len(world.players)
    if not (least := most - len(spare)) <= players <= most:
        span = f"{least:,} to " * (least < most) + several(most, "player")
        cure = worded("Change --players.", page="Give another number of players.")
        raise LegendsError(f"{world.name} is for {span}, not {players:,}. {cure}")
    empty = spare[players - least :]
    for number in empty:
        world.atlases.pop(f"player-{number}", None)
        del world.players[number]
    for force in world.forces.values():
        force.owner = NOBODY if force.owner in empty else force.owner
    for character, _ in world.characters():
        character.owner = NOBODY if character.owner in empty else character.owner
    forget_players(world)
