"""What is wrong with a world's events, named places and lairs, beyond what their types catch."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod

from legends.common import limits
from legends.common.prose import nearest, shorten, suggest
from legends.engine.lines.reading import read_order
from legends.formats.xml_file import Node
from legends.language.words import Refusal
from legends.world import story
from legends.world.force import Force
from legends.world.map import Landmark, Region, places_called
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, World

_STEPS = ("tell", "give", "take", "bring", "terrain", "barrier", "award", "reveal", "end")
_NO_FINDER = "but no force sets this event off. Give its <when> enters, at, holds or falls"


def check_story(root: Node, world: World, rules: Rules, ids: dict[int, int | None]) -> None:
    """`ids` are the world's own, each with its line. Those of forces yet to come are added."""
    for event in world.events:
        event.when = event.when or story.When()  # if it was left out, that is noted already
    _check_size(root, world)
    for node, force in zip(root.children("force"), world.forces.values(), strict=False):
        check_lair(node, force, rules)
    nodes = list(root.children("event"))
    for node, event in zip(nodes, world.events, strict=True):
        for bring, force in zip(node.children("bring"), event.brought, strict=True):
            if force is None:  # the file left it out, which is noted already
                continue
            check_lair(next(bring.children("force")), force, rules)
            for number in () if event.happened else (force.id, *force.characters):
                if number in ids:
                    bring.fault(f"uses id {number}, as line {ids[number]} does. Choose another.")
                ids[number] = bring.line
    checker = _Checker(world, rules, ids.keys())
    for node, event in zip(nodes, world.events, strict=True):
        if any(node.children("when")) and all(event.brought):
            checker.check(node, event)


def _check_size(root: Node, world: World) -> None:
    """A few lines can name a great many provinces, each of which is looked at in every turn."""
    areas = Counter[str]()
    for region in world.map.regions:
        sides = (abs(one - other) + 1 for one, other in zip(region.place, region.to, strict=True))
        areas[region.name.casefold()] += prod(sides)
    named = [event.when.where for event in world.events]
    named += [getattr(step, "at", None) for event in world.events for step in event.steps]
    if len(world.events) > limits.EVENTS:
        root.refuse(f"is over the limit of {limits.EVENTS:,} events. Write fewer.")
    provinces = areas.total() + sum(areas[name.casefold()] for name in named if name)
    if provinces > limits.NAMED_PROVINCES:
        root.refuse(
            f"is over the limit of {limits.NAMED_PROVINCES:,} provinces in regions, counting a "
            "region again wherever an event names it. Draw fewer or smaller ones."
        )


def check_lair(node: Node, force: Force, rules: Rules) -> None:
    lair, child = force.lair, next(node.children("lair"), None)
    if lair is None or child is None:
        return
    if force.owner != NOBODY or force.kind != "legion":
        child.fault('stands only in a force with kind="legion" and no owner. Change the force.')
    if lair.augment is not None and lair.augment not in rules.battle.augments:
        child.unknown("augment", lair.augment, rules.battle.augments)
    if lair.leads_to and rules.adventure and lair.leads_to not in rules.adventure.lairs:
        child.unknown("leads-to", lair.leads_to, rules.adventure.lairs)


class _Checker:
    def __init__(self, world: World, rules: Rules, ids: Iterable[int]) -> None:
        self.world, self.rules, self.ids = world, rules, set(ids)
        self.places: list[Landmark | Region] = [*world.map.places, *world.map.regions]
        self.names = [event.name for event in world.events]
        self.waits = {each.name.casefold(): each.when.after or "" for each in world.events}
        self.checked: set[str] = set()
        brought = [force for event in world.events for force in event.brought if force]
        self.forces = {force.id: force for force in (*brought, *world.forces.values())}

    def check(self, node: Node, event: story.Event) -> None:
        if event.name.casefold() in self.checked:
            node.fault(f'has the name "{event.name}", as an earlier one has. Choose another.')
        self.checked.add(event.name.casefold())
        for goal in node.children("goal"):
            if not event.when.has_finder:
                goal.fault(f"is for players to reach, {_NO_FINDER}.")
            if event.goal and not event.goal.text:
                goal.fault("says nothing. Write the words inside it: <goal>Hold the ford.</goal>")
        if event.lesson:
            self._check_lesson(next(node.children("lesson")), event, event.lesson)
        if not event.steps:
            node.fault(f"does nothing. Add <{'>, <'.join(_STEPS[:-1])}> or <end>.")
        when = next(node.children("when"))
        if event.each_side and event.repeat:
            node.fault("cannot both repeat and happen once for each side. Keep one of the two.")
        if event.each_side and not event.when.has_finder:
            node.fault(f"is for each side, {_NO_FINDER}.")
        for message in self._when_faults(event):
            when.fault(message)
        for child, step in zip(node.children(*_STEPS), event.steps, strict=True):
            for message in self._step_faults(event, step):
                child.fault(message)

    def _check_lesson(self, node: Node, event: story.Event, lesson: story.Lesson) -> None:
        if not event.goal:
            node.fault("leads to its event's goal, and there is none. Add a <goal> beside it.")
        if event.repeat:
            node.fault("would never be done, since its event repeats. Remove repeat.")
        for child, task in zip(node.children("task"), lesson.tasks, strict=True):
            for message in self._task_faults(event, task):
                child.fault(message)

    def _task_faults(self, event: story.Event, task: story.Task) -> Iterator[str]:
        if not task.text:
            yield "says nothing. Write the words inside it: <task>Choose the fleet.</task>"
        if task.asks_of_force and task.force is None:
            yield "has at, holds or can-move, which test a force. Add force."
        if task.answer and task.asks_of_orders:
            yield "has both an answer and a test of the orders. Make two tasks."
        if task.count > 1 and not task.holds:
            yield "has count, which goes with holds. Add that, or remove count."
        yield from self._force_faults(event, "force", task.force)
        yield from self._place_faults("at", task.at)
        known = [each for each in self.places if each.known]
        if task.at and places_called(task.at, self.places) and not places_called(task.at, known):
            yield f'at="{task.at}" may not be on the player\'s map. Give that place known="true".'
        if task.order and isinstance(order := read_order(task.order, self.rules).order, Refusal):
            yield f'order="{shorten(task.order)}" cannot be read. {order.message}'

    def _when_faults(self, event: story.Event) -> Iterator[str]:
        when = event.when
        if not (when.turn or when.after or when.has_finder):
            yield "does not say when. Give turn (1 or more), enters, at, holds, falls or after."
        if when.enters and when.at:
            yield "has both enters and at. Keep one."
        if when.falls is not None and (when.where or when.holds):
            yield "cannot have falls with enters, at or holds. Make two events, and use after."
        for name, given, needs, met in (
            ("wait", when.wait, "after", when.after),
            ("count", when.count > 1, "holds", when.holds),
            ("turns", when.turns > 1, "at or holds", (when.at or when.holds) and not when.enters),
            ("player", when.player, "enters, at, holds or falls", when.has_finder),
            ("force", when.force, "enters, at, holds or falls", when.has_finder),
        ):
            if given and not met:
                yield f"has {name}, which goes with {needs}. Add that, or remove {name}."
        for name, other in ("after", when.after), ("unless", when.unless):
            if other is not None and other.casefold() not in self.waits:
                yield f'{name}="{other}" names no event. {suggest(other, self.names)}'
        if when.after and self._waits_for_itself(event):
            yield f'after="{when.after}" leads back to this event, which would never happen. ' + (
                "Name another."
            )
        yield from self._place_faults("enters" if when.enters else "at", when.where)
        if when.falls is not None and not any(
            when.falls in ids for ids in (self.ids, self.forces, event.gone)
        ):
            yield f'falls="{when.falls}" is no force or character. Give the id of one.'
        yield from self._force_faults(event, "force", when.force)

    def _waits_for_itself(self, event: story.Event) -> bool:
        waits, name, met = self.waits, event.name.casefold(), set()
        while name in waits and name not in met:
            met.add(name)
            name = waits[name].casefold()
        return name == event.name.casefold()

    def _step_faults(self, event: story.Event, step: story.Step) -> Iterator[str]:
        alone = not event.when.has_finder
        yield from self._place_faults("at", getattr(step, "at", None))
        match step:
            case story.Tell() | story.Reveal():
                if step.to == "side" and step.player is None and alone:
                    yield f"is for a side, {_NO_FINDER}, or add player here."
                if step.to == "there" and step.at is None and alone:
                    yield f"is for whoever is there, {_NO_FINDER}, or add at here."
                if step.player is not None and step.to != "side":
                    yield 'names a player, which goes with to="side". Change to, or remove player.'
                if step.at is not None and step.to != "there":
                    yield 'names a place, which goes with to="there". Change to, or remove at.'
            case story.Give():
                if (step.item is None) == (step.race is None):
                    yield 'needs either item or race, as in item="crowns" count="100".'
                if step.force is None and alone:
                    yield f"names no force, {_NO_FINDER}, or add force here."
                yield from self._force_faults(event, "force", step.force)
            case story.Bring(joins=True) if alone:
                yield f"joins the finder, {_NO_FINDER}, or give the force an owner."
            case story.Award(player=None) | story.End(winner="side", player=None) if alone:
                yield f"names no player, {_NO_FINDER}, or add player here."
        if isinstance(step, story.Tell):
            yield from _text_faults(step, alone=alone)
        if isinstance(step, story.Reveal):
            yield from self._force_faults(event, "lair", step.lair)
            if (force := self.forces.get(step.lair)) and not force.lair:
                yield f'lair="{step.lair}" is a force, but no lair. Put <lair/> in it.'

    def _force_faults(self, event: story.Event, name: str, number: int | None) -> Iterator[str]:
        if number is not None and number not in self.forces and number not in event.gone:
            yield f'{name}="{number}" is no force. Give the id of a <force>.'

    def _place_faults(self, name: str, where: str | None) -> Iterator[str]:
        if where is None:
            return
        size, places = self.world.map, places_called(where, self.places)
        if not places:
            near = nearest(where, [each.name for each in self.places])
            cure = "Give x,y, or the name of a <place> or <region> in the map."
            yield f'{name}="{where}" is no place. {f"Did you mean {near}?" if near else cure}'
        elif not size.holds(places[0]):
            yield f'{name}="{where}" is off the map. Keep within 1,1 to {size.width},{size.height}.'


def _text_faults(step: story.Tell, *, alone: bool) -> Iterator[str]:
    if not step.text:
        yield 'says nothing. Write the words inside it: <tell to="everyone">Words.</tell>'
    for word in re.findall(r"\{(\w*)\}", f"{step.title} {step.text}"):
        if word not in (known := ("player", "force", "place")):
            yield f"holds {{{shorten(word)}}}, which stands for nothing. {suggest(word, known)}"
        elif alone:
            yield f"holds {{{word}}}, {_NO_FINDER}, or write the name out."
