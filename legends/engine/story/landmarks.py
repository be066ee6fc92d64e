"""The named places that a side knows."""

from msgspec.structs import replace

from legends.world.map import Atlas, Map


def with_known_names(whole: Map, atlas: Atlas) -> Map:
    """A name is learnt by seeing the province, or any province of the region."""
    return replace(
        whole,
        places=tuple(each for each in whole.places if each.place in atlas),
        regions=tuple(each for each in whole.regions if any(map(atlas.__contains__, each.places))),
    )
