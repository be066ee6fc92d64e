"""The named places that a side knows."""

from msgspec.structs import replace

from legends.world.landmarks import Landmark, Region
from legends.world.map import Atlas, Map
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey
from legends.world.world import World


def with_known_names(whole: Map, atlas: Atlas) -> Map:
    """A name is learnt by seeing the province, or any province of the region."""
    return replace(
        whole,
        places=tuple(each for each in whole.places if each.place in atlas),
        regions=tuple(each for each in whole.regions if any(map(atlas.__contains__, each.places))),
    )


def chart_the_known(world: World, rules: Rules) -> None:
    """Before the first turn, enters on every side's map what the GM has marked as known."""
    named: list[Landmark | Region] = [*world.map.places, *world.map.regions]
    if not world.turn and (known := [each for each in named if each.known]):
        survey = Survey(world, rules)
        seen = {at: province for each in known for at in each.places if (province := survey.at(at))}
        for atlas in world.atlases.values():
            atlas.update(seen)
