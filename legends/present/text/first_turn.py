"""A newcomer's one page, with orders that the forecast has found sound for their own forces."""

import re
from collections.abc import Iterator
from string import Template

from legends.common.bundled import bundled
from legends.engine.forecast import forecast
from legends.engine.record import Result
from legends.language.sections import Line
from legends.world.force import Force

_DIRECTIONS = {"E": "east", "W": "west", "NE": "north-east", "SW": "south-west"}
_DIRECTIONS |= {"SE": "south-east", "NW": "north-west", "N": "north", "S": "south"}
_FORCES_TRIED = 3

Example = list[tuple[str, str]]  # each order, and what it does


def example_orders(result: Result) -> Example:
    """A few harmless lines that can be sent as they are."""
    world, chosen = result.world, Example()
    mine = [force for force in world.forces.values() if force.owner == result.player]
    forces = [force for force in mine if not force.is_town and not force.journey][:_FORCES_TRIED]
    for choices in _namings(forces or mine), _moves(forces):
        sound = (each for each in choices if _is_sound(result, [*chosen, each]))
        chosen += filter(None, [next(sound, None)])
    return chosen or [("WAIT", "gives no orders this turn, and counts as having sent them")]


def first_turn(result: Result, example: Example, password: str, address: str) -> str:
    """The page, as Markdown."""
    return Template(bundled("templates/first-turn.md").read_text("utf-8")).substitute(
        player=result.player,
        password=password,
        address=_plain(address),
        orders="\n".join(order for order, _ in example),
        meanings="\n".join(f"- `{order}` {_plain(meaning)}." for order, meaning in example),
    )


def _namings(forces: list[Force]) -> Iterator[tuple[str, str]]:
    for force in forces[:1]:
        name = "First Hearth" if force.is_town else "First Banner"
        yield f"NAME {force.id} {name}", f"gives {force.label} a new name"


def _moves(forces: list[Force]) -> Iterator[tuple[str, str]]:
    for force in forces:
        for direction, word in _DIRECTIONS.items():
            yield f"MOVE {force.id} normal {direction}", f"moves {force.label} a province {word}"


def _is_sound(result: Result, example: Example) -> bool:
    lines = [Line(number, order) for number, (order, _) in enumerate(example, 1)]
    foreseen = forecast(result.world, lines, result.rules)
    world = foreseen.world
    before = {force.id: force.place for force in result.world.forces.values()}
    mine = [force for force in world.forces.values() if force.owner == result.player]
    moved = [force for force in mine if force.place != before.get(force.id)]
    strangers = {f.place for f in world.forces.values() if f.owner != result.player}
    return not any(force.place in strangers for force in moved) and all(
        each.status == "done" and not each.open_warnings for each in foreseen.outcomes
    )


def _plain(words: str) -> str:
    """A name stays text in Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0], words)
