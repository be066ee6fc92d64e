"""For someone who takes a position over: what goes on without an order, and what has lapsed."""

from collections.abc import Iterator

from legends.common.prose import listing, several
from legends.engine.facts.diplomacy import TERM_WORDS
from legends.present.blocks import Block, Bullets, Paragraph, Section, Subheading
from legends.present.briefing import Briefing
from legends.world.places import at
from legends.world.trade_route import itinerary


def handover(briefing: Briefing) -> Iterator[Section]:
    if not (handed := briefing.result.post.handover):
        return
    world, forces = briefing.world, briefing.own
    blocks: list[Block] = [
        Paragraph(
            f"This position is yours from turn {world.turn + 1}. The last holder's messages stay "
            "with that person. Treaties, journeys, guards and sieges go on until you end them."
        )
    ]
    journeys = [
        f"{force.label} at {at(force.place)} is bound for {at(force.journey.goal)}."
        + f" Its trade route is: {itinerary(force.journey.stops)}." * bool(force.journey.stops)
        for force in forces
        if force.journey
    ]
    guards = [f"{force.label} guards {at(force.place)}." for force in forces if force.guarding]
    parts = {
        "Treaties": list(_treaties(briefing)),
        "Journeys": journeys,
        "Guards": guards,
        "Sieges": list(_sieges(briefing)),
    }
    for title, items in parts.items():
        if items:
            blocks += [Subheading(title), Bullets(items)]
    if empty := [title.lower() for title, items in parts.items() if not items]:
        blocks.append(Paragraph(f"You have no {listing(empty, 'or')}."))
    blocks.append(Subheading("What has lapsed"))
    blocks.append(Bullets(handed.lapsed) if handed.lapsed else Paragraph("No orders were waiting."))
    yield Section("handover", "Hand-over", blocks)


def _treaties(briefing: Briefing) -> Iterator[str]:
    world, me = briefing.world, briefing.player
    for other, terms in me.treaties.items():
        yield f"You have {TERM_WORDS[terms]} with {world.owner_label(other)}."
    for offer in me.offers:
        if offer.terms not in ("none", world.treaty(me.id, offer.player)):
            whom = world.owner_label(offer.player)
            yield f"Your offer of {TERM_WORDS[offer.terms]} to {whom} stands."


def _sieges(briefing: Briefing) -> Iterator[str]:
    for force in briefing.own:
        if force.besieging is not None:
            town = briefing.world.forces.get(force.besieging)
            yield f"{force.label} besieges {town.label if town else f'town {force.besieging}'}."
        if force.besieged:
            yield f"{force.label} has been under siege for {several(force.besieged, 'turn')}."
