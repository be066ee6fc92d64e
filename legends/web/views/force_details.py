"""Forces in full, as the order text leaves them at one moment: for moving and for loading."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from msgspec import json
from msgspec.structs import replace

from legends.common.prose import tenths
from legends.engine.forecast import Forecast
from legends.engine.guards import held_against
from legends.engine.movement.steps import Gait, reach
from legends.engine.movement.weight import berths
from legends.engine.record import Result
from legends.engine.wording import forecasting
from legends.present.briefing import Briefing
from legends.present.forces import ForceSummary
from legends.present.sections.forces import CARD
from legends.service.drafts.transfers import holdings
from legends.world.crews import crew_needed, hands
from legends.world.force import Force
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.survey import Survey

Data = dict[str, Any]


def find(state: Forecast, ref: str) -> Force | None:
    """By its id, or by its NEW name."""
    return next((f for f in state.world.forces.values() if state.named(str(f.id)) == ref), None)


@in_own_words
@forecasting()
def details(result: Result, state: Forecast, refs: Sequence[str], mode: str | None) -> Any:
    """Each force, or None. With a mode, each has its reach in that mode."""
    briefing = Briefing(replace(result, world=state.world, outcomes=[], notices=[]))
    forces = [(force := find(state, ref)) and _force(force, state, briefing, mode) for ref in refs]
    return json.decode(state.named(json.encode(forces).decode()))


def _force(force: Force, state: Forecast, briefing: Briefing, mode: str | None) -> Data:
    world, rules, player = state.world, state.rules, briefing.player.id
    told: Data = {
        "ref": str(force.id),
        "label": force.label,
        "kind": force.kind,
        "place": force.place,
        "own": force.owner == player,
        "holdings": list(holdings(state, force, player)),
        "beside": [
            (str(other.id), other.label)
            for other in sorted(world.forces.values(), key=lambda each: each.owner != player)
            if other.place == force.place and other is not force
            if other.is_town or world.may_trade(player, other.owner)
        ],
    }
    if force.owner != player:
        return told | {"card": [], "gauges": [], "paces": {}, "stuck": None}
    summary = ForceSummary(force, rules)
    for each, pace in summary.paces.items():
        if each.word == mode and pace.points is not None:
            told["reach"] = _reach(state, force, Gait.of(force, each), pace.points)
    return told | {
        "card": [[row for tell in group for row in tell(summary, briefing)] for group in CARD],
        "gauges": list(gauges(summary, rules)),
        "paces": paces(summary),
        "stuck": summary.hindrance,
    }


def _reach(state: Forecast, force: Force, gait: Gait, points: Decimal) -> Data:
    """What lies past a known guard is as doubtful as the unknown."""
    world, survey = state.world, Survey(state.world, state.rules)
    sure = hoped = reach(survey, gait, force.place, points)
    held = held_against(force, world.atlases[world.side(force.owner)], world, state.rules)
    if held & hoped.known and not gait.flying:
        sure = reach(survey, gait, force.place, points, held)
    doubtful = hoped.unknown | (hoped.known - sure.known)
    return {"known": sorted(sure.known), "unknown": sorted(doubtful)}


def paces(summary: ForceSummary) -> Data:
    return {
        each.word: {"points": None if p.points is None else tenths(p.points), "words": p.words}
        for each, p in summary.paces.items()
    }


def gauges(summary: ForceSummary, rules: Rules) -> Iterator[tuple[str, int, int]]:
    """Each is a name, what is used, and what there is."""
    force, burden = summary.force, summary.burden
    if force.kind == "legion":
        yield "Load", burden.ground_load, burden.carry
        if burden.lift:
            yield "Lift", burden.air_load, burden.lift
    elif force.kind == "fleet":
        yield "Cargo", burden.cargo_load, burden.cargo
        if crew := crew_needed(force, rules):
            yield "Hands to sail it", crew, hands(force)
        for number, slot in force.slots.items():
            heads = slot.soldiers.count if slot.soldiers else 0
            yield f"Berths, slot {number}", heads, berths(slot, rules)
