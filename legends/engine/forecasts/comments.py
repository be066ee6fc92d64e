"""Tells an order left in a comment from a note of what another player's force may do."""

from legends.common.faults import Fault
from legends.language.sections import OrderSection
from legends.world.world import World


def needless_warnings(section: OrderSection, view: World) -> set[Fault]:
    """Those on commented orders that the player could not give, by the player's own view."""
    own = {force.id for force in view.forces.values() if force.owner == section.player}
    own |= {each.id for each, _ in view.characters() if each.owner == section.player}
    return {warning for warning, subject in section.commented.items() if subject not in own}
