"""The lairs of a new world: the same for each player, and a few that belong to no one's land."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from legends.battle.dice import Dice
from legends.common.limits import NAME_LENGTH
from legends.common.prose import shorten
from legends.engine.adventure.lairs import find_site, make_lair
from legends.engine.adventure.rumours import learn, rumour_of
from legends.world.places import Place, distance
from legends.world.rules.adventure import LairKind
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import NOBODY, World
from legends.worldgen import dice as world_dice
from legends.worldgen.names import wild_names

_FAR = 9  # no home further off than this bears on a site


def place_lairs(world: World, rules: Rules, new_id: Callable[[], int]) -> None:
    """It has dice of its own, so that the rest of the world is the same with lairs or without."""
    if rules.adventure is None:
        return
    dice, survey = Dice(f"lairs {world.seed}"), Survey(world, rules)
    homes = {f.place: f.owner for f in world.forces.values() if f.is_town and f.owner != NOBODY}

    gaps: dict[Place, list[int]] = defaultdict(lambda: [_FAR, _FAR])  # to the two nearest homes
    for home in homes:
        for place in world.map.around(home, _FAR - 1):
            gaps[place] = sorted([*gaps[place], distance(place, home)])[:2]

    def trespass(home: Place, kind: LairKind, place: Place) -> bool:
        """A player's own lair is nearest to them, and a shared one as near to a second home."""
        first, second = gaps[place]
        return first < distance(place, home) or (first == second) == (kind.players == 1)

    sites: dict[Place, tuple[LairKind, int]] = {}
    for kind in sorted(rules.adventure.lairs.values(), key=lambda kind: (kind.distance, kind.name)):
        # From west to east, so that the shared ones are spread over the map.
        for home in sorted(homes)[:: kind.players] if kind.players else ():
            if site := find_site(kind, home, survey, sites, dice, partial(trespass, home, kind)):
                sites[site] = kind, homes[home]
    sides, names = world.members(), wild_names(world_dice.Dice(f"lair names {world.seed}"))
    for site in dice.shuffled(sites):  # or a lair's id would tell whose home is near
        kind, player = sites[site]
        lair = make_lair(kind, site, rules, new_id)
        wild = next(names)
        lair.name = shorten(f"{lair.name} of {wild}", NAME_LENGTH)
        for champion in lair.characters.values():
            champion.name = shorten(f"{champion.name} of {wild}", NAME_LENGTH)
        world.forces[lair.id] = lair
        if kind.players == 1 and not kind.roam:
            for member in sides[world.side(player)]:
                learn(world, member, [rumour_of(lair, 0)])
