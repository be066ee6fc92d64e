"""Makes a lair of a kind that the rules describe, and finds it a place."""

from collections.abc import Callable, Container

from legends.battle.dice import Dice
from legends.world.character import COMMAND_SLOT, Character, Tactics
from legends.world.force import Force, Lair, Slot, Soldiers
from legends.world.places import Place, distance, flood
from legends.world.rules.adventure import LairKind
from legends.world.rules.rule_set import MAGIC, Rules
from legends.world.survey import Survey
from legends.world.world import NOBODY

_COMPANIES = 3  # several small companies dig, blink and flank where one large one cannot


def make_lair(kind: LairKind, place: Place, rules: Rules, new_id: Callable[[], int]) -> Force:
    force = Force(new_id(), "legion", NOBODY, kind.name, place, items=dict(kind.hoard))
    force.lair = Lair(
        kind.renown, kind.augment, kind.roam, place if kind.roam else None, kind.leads_to
    )
    tactics = Tactics(kind.stance, retreat=100)
    for index in range(_COMPANIES):
        if count := (kind.count + _COMPANIES - 1 - index) // _COMPANIES:
            force.slots[index + 1] = Slot(Soldiers(kind.race, count), tactics=tactics)
    if champion := kind.champion:
        race = champion.race or kind.race
        leader = Character(new_id(), champion.name, race, NOBODY, champion.level, COMMAND_SLOT)
        leader.spells = dict.fromkeys(champion.spells, True)
        leader.specials, leader.tactics = sorted(champion.specials), tactics
        if champion.spells:
            leader.skills[MAGIC] = max(rules.spells[name].magic for name in champion.spells)
        force.characters[leader.id] = leader
    return force


def is_wild(place: Place, survey: Survey) -> bool:
    """Whether monsters may stand there: on open land, and in no town."""
    province = survey.at(place)
    return not (province is None or province.barrier or province.towns or survey.is_sea(place))


def find_site(
    kind: LairKind,
    start: Place,
    survey: Survey,
    taken: Container[Place],
    dice: Dice,
    trespass: Callable[[Place], bool] = lambda _: False,
) -> Place | None:
    """At the kind's distance on foot, or as near to that as there is room."""
    steps = flood([start], lambda p: not survey.is_sea(p), survey.map.around, kind.distance + 2)
    liked = {survey.rules.terrain[name].letter for name in kind.terrain}

    def flaw(place: Place) -> int:
        province = survey.at(place)
        assert province is not None
        astray = abs(steps.get(place, distance(start, place)) - kind.distance)
        afoot = place in steps
        return (
            12 * (not afoot) + 3 * astray + 4 * trespass(place)
            + (province.terrain not in liked) + province.road
        )  # fmt: skip

    near = survey.map.around(start, kind.distance + 2)
    sites = [place for place in near if place not in taken and is_wild(place, survey)]
    return min(dice.shuffled(sites), key=flaw, default=None)
