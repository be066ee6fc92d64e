"""How far a player has come in a scenario's lessons, by the forecast of their draft."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from legends.common.faults import InputError
from legends.engine.events import Outcome
from legends.engine.forecast import Forecast, with_outset
from legends.engine.lines.reading import read_order
from legends.engine.movement.pace import hindrance
from legends.engine.record import Result, StatedLesson
from legends.engine.story.triggers import area
from legends.language.sections import Line
from legends.language.words import Refusal
from legends.service.drafts.saving import mark_tasks_done, tasks_done
from legends.service.drafts.typed import read_for
from legends.service.game import Game
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.story import Task, holding

_MARKING = threading.Lock()


class Attempt(NamedTuple):
    """A task as the draft leaves it."""

    task: Task
    is_done: bool
    lines: list[Outcome]  # those that are of the same kind as its order, for the same force
    places: list[Place]


class Reply(Struct):
    """The learner's word on a task that no order does: that they have done it, or their answer."""

    lesson: str
    task: int
    answer: str = ""


def open_lesson(result: Result) -> StatedLesson | None:
    return next((each for each in result.lessons if each.state == "open"), None)


def first_turn_of(game: Game, result: Result, lesson: StatedLesson) -> int:
    """The turn whose report that lesson starts from."""
    earlier = result.lessons[: result.lessons.index(lesson)]
    return max([game.first_turn(), *(each.done_in for each in earlier)])


def attempts(game: Game, result: Result, text: str, reply: Reply | None = None) -> list[Attempt]:
    """One for each task of the open lesson. Those that stay done are noted."""
    if (stated := open_lesson(result)) is None:
        return []
    lines: Sequence[Line] = []
    with suppress(InputError):  # the forecast tells of it
        lines = read_for(text, result.world).lines
    found = _judged(stated.lesson.tasks, result, lines)
    with _MARKING:
        noted = tasks_done(game, result.player)
        kept = set(noted.get(stated.name, ()))
        for number, (task, is_met, *_) in enumerate(found):
            if not task.asks_of_orders:
                is_met = reply is not None and _fits(reply, stated, number)
            if is_met and (task.once or not task.asks_of_orders):
                kept.add(number)
        if kept != set(noted.get(stated.name, ())):
            mark_tasks_done(game, result.player, noted | {stated.name: sorted(kept)})
    return [each._replace(is_done=each.is_done or n in kept) for n, each in enumerate(found)]


def _judged(tasks: Sequence[Task], result: Result, lines: Sequence[Line]) -> list[Attempt]:
    """A later task's wrong line may undo an earlier task, which is then judged without it."""
    after, before = with_outset(result.world, lines, result.rules)
    found: list[Attempt] = []
    amiss: set[int] = set()
    for task in reversed(tasks):
        places, own = sorted(area(result.world, task.at)) if task.at else [], _lines(task, after)
        is_met = task.asks_of_orders and _is_met(task, places, before, after)
        if task.asks_of_orders and not is_met:
            numbers = {each.line for each in own}
            if others := amiss - numbers:
                rest = [line for line in lines if line.number not in others]
                ended, begun = with_outset(result.world, rest, result.rules)
                is_met = _is_met(task, places, begun, ended)
            if not (is_met or task.once):  # one that stays done would never be asked for again
                amiss |= numbers
        found.insert(0, Attempt(task, is_met, own, places))
    return found


def _fits(reply: Reply, stated: StatedLesson, number: int) -> bool:
    answers = reply.answer, stated.lesson.tasks[number].answer
    given, wanted = (each.replace(",", "").casefold().split() for each in answers)
    is_right = given[: len(wanted)] == wanted  # so "25 renown" will do for 25
    return is_right and (reply.lesson, reply.task) == (stated.name, number)


def _is_met(task: Task, places: list[Place], before: Forecast, after: Forecast) -> bool:
    wanted = task.begins.casefold().split()
    taken = (_words(each.text, after.rules) for each in after.outcomes if not each.is_fault)
    if wanted and not any(words[: len(wanted)] == wanted for words in taken):
        return False
    if not task.asks_of_force:
        return True
    force = (after if task.after_march else before).world.forces.get(task.force or 0)
    if force is None or (task.holds and holding(force, task.holds) < task.count):
        return False
    if task.can_move and task.can_move != ("no" if hindrance(force, after.rules) else "yes"):
        return False
    return task.at is None or _destination(force.id, after) in places


def _destination(number: int, after: Forecast) -> Place | None:
    """A forecast stops at what it cannot know, and a journey may take more turns than one."""
    if (force := after.world.forces.get(number)) is None:
        return None
    return force.journey.goal if force.journey else force.place


def _lines(task: Task, after: Forecast) -> list[Outcome]:
    head = _words(task.order, after.rules)[:2]
    return [each for each in after.outcomes if head and _words(each.text, after.rules)[:2] == head]


def _words(line: str, rules: Rules) -> list[str]:
    """As a click would write it, however it was typed."""
    order = read_order(line, rules).order
    return (line if isinstance(order, Refusal) else order.write(asdict(order))).casefold().split()
