"""A whole world from a seed."""

from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.common.faults import LegendsError
from legends.engine.economy.fairness import fairness
from legends.formats.rules_file import load_rules
from legends.world.map import Map
from legends.world.rules.rule_set import Rules
from legends.world.world import Faction, Player, World
from legends.worldgen.continents import raise_land, share_out
from legends.worldgen.dice import Dice
from legends.worldgen.draft import Draft
from legends.worldgen.names import Names
from legends.worldgen.sites import Realm, settle
from legends.worldgen.starts import ForceMaker
from legends.worldgen.terrain import lay_roads, lay_terrain
from legends.worldgen.wilds import place_lairs

PLAYERS = range(2, 1001)
LEAD = 20  # the least by which the share to win exceeds an even share, in per cent
FIRST_ID = 1001  # clear of the numbers of slots, items, races and spells


def generate_world(name: str, players: int, factions: int | None, seed: int, rules: Rules) -> World:
    """With no factions (None or 0), each plays alone. The same arguments give the same world."""
    _check(players, factions or 0)
    dice = Dice(f"world {seed}")
    shares = share_out(players)
    dice.mix(shares)
    draft = raise_land(shares, dice)
    lay_terrain(draft, dice)
    realms = settle(draft, shares, dice)
    lay_roads(draft, [site for realm in realms for site in realm], rules)
    if factions and rules.victory:  # or faction 1 would always hold the same part of the map
        first = 2 * Dice(f"factions {seed}").roll(0, factions - 1)
        realms = realms[first:] + realms[:first]
    world = World(name, 0, _map(draft, rules), next_id=FIRST_ID, seed=seed)
    maker = _people(world, realms, factions or 0, dice, rules)
    _even_out(world, rules)
    place_lairs(world, rules, maker.new_id)
    world.tidy()
    return world


def campaign_rules(players: int, factions: int | None) -> Rules:
    """templates/campaign.toml, with a higher share to win where the sides are few: or two sides
    would end the game by racing for neutral towns, and never meet."""
    _check(players, factions or 0)
    rules = load_rules(bundled("templates/campaign.toml"))
    share = max(rules.campaign.victory_share, min(100, 100 // (factions or players) + LEAD))
    return replace(rules, campaign=replace(rules.campaign, victory_share=share))


def _check(players: int, factions: int) -> None:
    if players not in PLAYERS:
        raise LegendsError(
            f"A generated world is for {PLAYERS[0]} to {PLAYERS[-1]:,} players, not {players:,}."
        )
    if not 0 <= factions <= players:
        raise LegendsError(
            f"{players:,} players cannot make {factions:,} factions. "
            f"Ask for up to {players:,}, or leave the factions out and each plays alone."
        )


def _map(draft: Draft, rules: Rules) -> Map:
    letters = {name: terrain.letter for name, terrain in rules.terrain.items()}
    rows = [
        "".join(letters[draft.land.get((x, y), "sea")] for x in range(1, draft.width + 1))
        for y in range(1, draft.height + 1)
    ]
    return Map(draft.width, draft.height, rows, frozenset(draft.roads), frozenset(draft.rivers))


def _people(
    world: World, realms: list[Realm], factions: int, dice: Dice, rules: Rules
) -> ForceMaker:
    names = Names(dice)
    maker = ForceMaker(world, names, rules)
    world.factions = {n: Faction(n, names.faction()) for n in range(1, factions + 1)}
    for number, (realm, faction) in enumerate(_seat(realms, factions, dice), 1):
        world.players[number] = Player(number, names.place("realm"), faction)
        maker.start(number, names.place("home"), realm.home)
    sites = [site for realm in realms for site in zip(Realm._fields[1:], realm[1:], strict=True)]
    dice.mix(sites)  # or a town's id would tell whose home is near
    for kind, place in sites:
        maker.neutral_town(kind, place)
    return maker


def _seat(realms: list[Realm], factions: int, dice: Dice) -> list[tuple[Realm, int | None]]:
    """Realms go to the factions two at a time, so that allies and rivals are both at hand."""
    seats: list[tuple[Realm, int | None]] = []
    paired = len(realms) - len(realms) % (2 * factions) if factions else 0
    for index, realm in enumerate(realms):
        turn = index // 2 if index < paired else index
        seats.append((realm, turn % factions + 1 if factions else None))
    dice.mix(seats)  # or a player's number would tell where they live
    return sorted(seats, key=lambda seat: seat[1] or 0)


def _even_out(world: World, rules: Rules) -> None:
    """Where the neutral towns lie further from a home, they are made larger to match."""
    starts = fairness(world, rules).starts
    par = sum(start.prospects_worth for start in starts) // len(starts)
    for start in starts:
        for prospect in start.prospects:
            population = world.forces[prospect.town].population
            for race, count in population.items():
                population[race] = round(count * par / start.prospects_worth / 10) * 10
