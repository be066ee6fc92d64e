"""A player's report. It is made from that player's result alone, so it cannot tell a secret."""

from collections.abc import Callable, Iterable

from legends.present.battle.section import own_battles
from legends.present.blocks import Report, Section
from legends.present.briefing import Briefing
from legends.present.header import footer, masthead
from legends.present.map.key import map_section
from legends.present.sections.economy import markets_section, supply_section
from legends.present.sections.forces import own_forces
from legends.present.sections.front import front_sections, lead
from legends.present.sections.handover import handover
from legends.present.sections.history import realm_over_time
from legends.present.sections.orders import own_orders
from legends.present.sections.post import messages
from legends.present.sections.sightings import known_lairs, sightings
from legends.present.sections.standings import own_standings
from legends.present.sections.story import lore, story
from legends.present.sections.treaties import treaties
from legends.world.rules.rule_set import in_own_words

# In reading order. Each gives any number of sections, and every medium shows them.
SECTIONS: list[Callable[[Briefing], Iterable[Section]]] = [
    front_sections,
    handover,
    story,
    messages,
    own_standings,
    realm_over_time,
    treaties,
    lambda briefing: [map_section(briefing.scene)],
    own_orders,
    own_forces,
    supply_section,
    markets_section,
    sightings,
    known_lairs,
    own_battles,
    lore,
]


@in_own_words
def player_report(briefing: Briefing) -> Report:
    world, header = briefing.world, briefing.result.header
    return Report(
        masthead(world, briefing.title, header),
        footer(world, briefing.player.label, header),
        list(lead(briefing)),
        [section for tell in SECTIONS for section in tell(briefing)],
    )
