"""Which orders can work for each force and character, so that a page offers no others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from legends.common.prose import listing
from legends.engine.adventure.rumours import knows_lair
from legends.engine.forecast import Forecast
from legends.engine.lines.reading import read_order
from legends.engine.orders import offered_orders
from legends.engine.orders.forces.attack import Attack
from legends.engine.orders.needs import WAR, Subject
from legends.engine.orders.order import Order
from legends.engine.record import Result
from legends.language.sections import Line
from legends.world.force import Force
from legends.world.places import Place, at


def offers(result: Result, seen: Forecast, outset: Forecast) -> dict[str, Any]:
    """For each order that not all can take: who can, before the march or after it."""
    subjects = [
        *_subjects(outset, result.player, has_marched=False),
        *_subjects(seen, result.player, has_marched=True),
    ]
    return {
        order.word: {
            "to": sorted({ref for ref, subject in subjects if _suits(order, subject)}),
            "needs": [need.words for need in order.needs],
        }
        for order in offered_orders(result.rules)
        if order.only_for or order.needs
    }


def unordered_attacks(result: Result, seen: Forecast, lines: Sequence[Line]) -> dict[str, Any]:
    """By force, the foes that it is bound for. A new player would expect a fight there."""
    world, player, places = seen.world, result.player, _by_place(seen)
    orders = (read_order(line.text, seen.rules).order for line in lines)
    attackers = {str(order.force) for order in orders if isinstance(order, Attack)}
    found = {}
    for ref, subject in _subjects(seen, player, has_marched=True):
        force = subject.force
        if subject.character or force.owner != player or ref in attackers:
            continue
        if force.journey and force.journey.stops:
            continue  # it goes to trade
        goal = force.journey.goal if force.journey else force.place
        foes = [
            each.label
            for each in places[goal]
            if not world.allied(each.owner, player)
            if WAR.is_met(subject) or knows_lair(world, player, each.id)
        ]
        if foes:
            words = f"{listing(foes)}: at {at(goal)}. Going there is no attack."
            found[ref] = {"words": words, "order": Attack.word}
    return found


def _suits(order: type[Order], subject: Subject) -> bool:
    first = order.parameters[0]
    if not (first.names_character if subject.character else first.names_force):
        return False
    is_of_kind = not order.only_for or subject.force.kind in order.only_for
    return is_of_kind and all(need.is_met(subject) for need in order.needs)


def _by_place(state: Forecast) -> dict[Place, list[Force]]:
    places = defaultdict(list)
    for force in state.world.forces.values():
        places[force.place].append(force)
    return places


def _subjects(state: Forecast, player: int, *, has_marched: bool) -> Iterator[tuple[str, Subject]]:
    """Each with what a line would call it. A character hired in this turn has no such name."""
    places = _by_place(state)
    for force in state.world.forces.values():
        beside = None if has_marched and force.id in state.uncertain else places[force.place]
        subject = Subject(state.world, state.rules, player, force, None, beside, has_marched)
        crew = [each for each in force.characters.values() if each.owner == player]
        if force.owner == player or crew:
            yield state.named(str(force.id)), subject
        for each in crew:
            if (ref := state.named(str(each.id))).isdigit():
                yield ref, subject._replace(character=each)
