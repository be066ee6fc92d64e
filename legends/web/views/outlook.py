"""A forecast as the order text and the map show it."""

from itertools import accumulate, pairwise
from typing import Any

from msgspec import json

from legends.common.faults import Fault, InputError
from legends.common.prose import capitalised, tenths
from legends.engine.economy.camps import camps
from legends.engine.events import March, Outcome
from legends.engine.facts.forces import JourneyContinued
from legends.engine.forecast import Forecast
from legends.engine.lines.reading import read_order
from legends.engine.movement.pace import hindrance
from legends.engine.movement.steps import Gait, step_cost
from legends.engine.orders.forces.move import Move
from legends.engine.record import Result
from legends.engine.wording import forecasting
from legends.present.forces import kind_words
from legends.present.sections.economy import CAMP_COLUMNS, camp_row
from legends.present.text.forecast_text import dangers, food_left
from legends.service.drafts.forecast import foresee, state_at
from legends.service.drafts.typed import read_for, to_be_mailed
from legends.web.views.offers import offers, unordered_attacks
from legends.web.views.trades import trades
from legends.world.force import SLOTS, Force, Mode
from legends.world.places import DIRECTIONS, Place, towards
from legends.world.rules.rule_set import in_own_words
from legends.world.survey import Survey

Data = dict[str, Any]


def setting(result: Result) -> Data:
    world = result.world
    return {
        "name": world.name,
        "player": result.player,
        "turn": world.turn,
        "revision": result.header.revision,
        "handed_over": result.post.handover is not None,
        "has_lessons": bool(result.lessons),
        "over": bool(world.winners),
        "standing": [each.text for each in result.post.standing],
        "due": result.header.deadline,
        "players": [(each.id, each.label) for each in world.players.values()],
        "directions": DIRECTIONS,
        "modes": [mode.word for mode in Mode],
        "slots": len(SLOTS),
        "findings": [
            (place, each.message)
            for each in result.notices
            if each.kind in ("spying", "plunder") and (place := getattr(each.fact, "place", None))
        ],
    } | trades(result)


@forecasting()
def outlook(result: Result, text: str, is_mailed: bool = False) -> Data:
    """A text that `is_mailed` may hold all that a mail may."""
    try:
        typed = read_for(text, result.world)
        doubts = typed.warnings_in(result.world) + ([] if is_mailed else typed.asides)
        lines, notes = typed.lines, [_note(each, "warning") for each in doubts]
    except InputError as error:
        lines, notes = [], [_note(each, "fault") for each in error.faults]
    seen = foresee(result, text, lines)
    idle, survey = {force.id for force in seen.idle}, Survey(seen.world, seen.rules)
    goals = {n.force: n.fact.goal for n in seen.notices if isinstance(n.fact, JourneyContinued)}
    marches = {n.march.force: (n.march, n.message, 0) for n in seen.notices if n.march}
    marches |= {o.march.force: (o.march, o.message, o.line) for o in seen.outcomes if o.march}
    texts, risks = dict(lines), dangers(seen)
    forces: list[Data] = []
    for force in seen.world.forces.values():
        if force.owner == result.player or force.characters:
            forces.append(_force(force, result, seen) | {"idle": force.id in idle})
            if force.id in marches:
                march, message, line = marches[force.id]
                route = _route(march, force, texts.get(line, ""), goals.get(force.id), survey)
                forces[-1] |= {"place": march.start, "route": route}
                if (stops := forces[-1]["stops"]) and stops[-1][0] == route["goal"]:
                    stops.insert(0, stops.pop())  # this turn's stop comes first
                route |= {"line": line, "message": message}
    return {
        "readable": not any(note["state"] == "fault" for note in notes),
        "orders": [line.text for line in lines],
        "lines": sorted([*notes, *map(told, seen.outcomes)], key=lambda each: each["line"]),
        "forces": forces,
        "offers": offers(result, seen, state_at(result, text, "before")),
        "attacks": unordered_attacks(result, seen, lines),
        "supply": supply(seen),
        "notices": [
            {"words": each.message, "force": each.force and seen.named(str(each.force))}
            | {"urgent": each.urgent or each in risks}
            for each in seen.notices
            if each.urgent or not each.march
        ]
        + _larders(seen),
    }


def _larders(seen: Forecast) -> list[Data]:
    """How long the food of each force will last, once the turn is over."""
    return [
        {"words": f"After this turn: {food_left(camp)}.", "urgent": False}
        | {"force": seen.named(str(force.id))}
        for camp in camps(seen.world, seen.rules)
        for force in camp.forces
        if camp.turns is not None and camp.eats[force.id]
    ]


def told(outcome: Outcome) -> Data:
    warnings = outcome.open_warnings
    state = "uncertain" if outcome.uncertain else "done"
    return {
        "line": outcome.line,
        "text": outcome.text,
        "when": outcome.when,
        "state": "fault" if outcome.is_fault else "warning" if warnings else state,
        "refused": outcome.is_fault and outcome.status == "refused",
        "message": outcome.message,
        "warnings": warnings,
    }


def as_file(result: Result, text: str) -> Data:
    world = result.world
    head = [f'GAME "{world.name}"', f"PLAYER {result.player}", f"TURN {world.turn + 1}"]
    return {
        "text": "\n".join([*head, *to_be_mailed(text, world), "END", ""]),
        "name": f"player-{result.player}-turn-{world.turn + 1}.txt",
        "to": result.header.orders_to,
        "subject": f"{world.name}: orders for turn {world.turn + 1}",
    }


def _note(fault: Fault, state: str) -> Data:
    words = capitalised(fault.message)
    return told(Outcome(fault.line or 1, "", message=words)) | {"state": state}


def _force(force: Force, result: Result, seen: Forecast) -> Data:
    own, start = force.owner == result.player, result.world.forces.get(force.id, force)
    return {
        "ref": seen.named(str(force.id)),
        "name": seen.named(force.name),
        "label": seen.named(force.label),
        "kind": "town" if force.is_town else kind_words(force),
        "own": own,
        "place": force.place,
        "end": force.place,
        "heads": force.heads,
        "stock": start.items | start.population,
        "duty": "on guard" if force.guarding else "laying siege" if force.besieging else None,
        "stops": [(stop.place, stop.words) for stop in force.journey.stops]
        if force.journey
        else [],
        "stuck": hindrance(force, seen.rules) if own else None,
        "characters": [
            (ref, each.label)
            for each in force.characters.values()
            if each.owner == result.player and (ref := seen.named(str(each.id))).isdigit()
        ],
        "slots": {
            number: f"{slot.soldiers.count:,} {slot.soldiers.sort_of(slot.soldiers.count)}"
            for number, slot in force.slots.items()
            if slot.soldiers
        },
    }


def _route(march: March, force: Force, line: str, goal: Place | None, survey: Survey) -> Data:
    """By its line, or else by the `goal` of a journey that carries on."""
    order, gait = read_order(line, survey.rules).order, Gait.of(force, march.mode)
    path = list(order.path) if isinstance(order, Move) else []
    goal = order.goal if isinstance(order, Move) else goal
    end = march.steps[-1].place if march.steps else march.start
    # Past where the forecast stops: the planned journey, the rest of the path, or only the goal.
    rest = list(accumulate(path, towards, initial=march.start))[len(march.steps) + 1 :]
    costs = [step_cost(survey, gait, *pair) for pair in pairwise([end, *(march.ahead or rest)])]
    return {
        "mode": march.mode.word,
        "path": path,
        "goal": goal,
        "points": march.sum,
        "steps": [(step.place, tenths(step.cost), step.sum) for step in march.steps],
        "ahead": [
            (place, cost and tenths(cost))
            for place, cost in zip(march.ahead or rest, costs, strict=True)
        ],
        "arrival": march.arrival,
    }


@in_own_words
def supply(seen: Forecast) -> Any:
    """Each row has the forces that it is about: those that eat there, and any town."""
    rows = [
        {
            "forces": [str(each.id) for each in camp.forces if each.is_town or camp.eats[each.id]],
            "row": camp_row(camp, set()),
        }
        for camp in camps(seen.world, seen.rules)
        if any(camp.eats.values())
    ]
    return json.decode(seen.named(json.encode({"columns": CAMP_COLUMNS, "camps": rows}).decode()))
