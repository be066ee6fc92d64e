"""The routes behind the guide, which leads a player through a scenario's lessons."""

from flask import Blueprint, Response, abort
from msgspec import Struct

from legends.service.drafts.lessons import Attempt, Reply, attempts, first_turn_of, open_lesson
from legends.service.turns.retrying import retry
from legends.web.player.backend import backend
from legends.web.replies import as_json, body
from legends.web.site import site
from legends.web.views.outlook import told

routes = Blueprint("guide", __name__)


class _Asking(Struct):
    text: str
    reply: Reply | None = None


class _Retrying(Struct):
    lesson: str


@routes.before_request
def _refuse_the_gm() -> None:
    if backend().use != "play":
        abort(403, "Only the player has a guide.")


@routes.post("/guide")
def progress() -> Response:
    asked, game, result = body(_Asking), site().game, backend().result()
    now, is_practice = open_lesson(result), game.is_practice()
    lesson = now and {
        "number": result.lessons.index(now) + 1,
        "name": now.name,
        "goal": now.goal,
        "why": now.lesson.description,
        "turns_spent": result.world.turn - first_turn_of(game, result, now),
        "tasks": [_task(each) for each in attempts(game, result, asked.text, asked.reply)],
    }
    lessons = [{"name": each.name, "state": each.state} for each in result.lessons]
    return as_json({"lessons": lessons, "lesson": lesson, "is_practice": is_practice})


@routes.post("/guide/retry")
def try_again() -> Response:
    retry(site().game, backend().result().player, body(_Retrying).lesson)
    return as_json(None)


def _task(attempt: Attempt) -> dict[str, object]:
    """All but its answer."""
    task = attempt.task
    return {
        "text": task.text,
        "done": attempt.is_done,
        "by": "orders" if task.asks_of_orders else "answer" if task.answer else "click",
        "force": task.force and str(task.force),
        "clicks": [name.strip() for name in task.click.split(";") if name.strip()],
        "places": attempt.places,
        "order": task.order,
        "lines": [told(each) for each in attempt.lines],
    }
