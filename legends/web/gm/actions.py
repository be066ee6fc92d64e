"""What the GM's forms do. Each answers with the lines that tell of it."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial, wraps

from flask import Blueprint, Response, abort, request

from legends.records import GM
from legends.service.accounts import links, passwords
from legends.service.admin import announcements, clock, joining, players
from legends.service.admin.players import PlayerDetails, automate
from legends.service.club import gm_inbox, presence
from legends.service.club.automation import style_named
from legends.service.drafts.for_another import hand_in_typed
from legends.service.drafts.saving import StaleError, mark_sent, was_sent
from legends.service.notices.queue import Outbox
from legends.service.turns.summary import describe_undo
from legends.service.turns.undoing import undo
from legends.web import jobs
from legends.web.replies import as_json, field, whole_field
from legends.web.site import site

routes = Blueprint("actions", __name__)


def _once(action: Callable[..., Response]) -> Callable[..., Response]:
    """A form that is sent again after a lost answer has the same key."""

    @wraps(action)
    def checked(**parts: int) -> Response:
        game, key = site().game, field("key")
        with site().gm_forms:
            if was_sent(game, GM, key):
                return as_json(["That was done before, and is not done again."])
            answer = action(**parts)
            mark_sent(game, GM, key)
        return answer

    return checked


@routes.post("/run")
def run() -> Response:
    """The form names its turn, so a second click never runs a second turn."""
    game, turn, note = site().game, whole_field("turn"), field("note")
    if field("do") == "try":
        site().jobs.start(f"Trying turn {turn}", partial(jobs.trying, game, turn, note))
    else:
        force, unfetched = bool(field("force")), bool(field("unfetched"))
        work = partial(jobs.running, game, turn, note, force=force, unfetched=unfetched)
        site().jobs.start(f"Running turn {turn}", work)
    return as_json([])


@routes.post("/undo")
def take_back() -> Response:
    game = site().game
    site().jobs.clear()
    with game.lock("undo"):
        if game.turn().snapshot != whole_field("snapshot"):
            raise StaleError("A turn has been run or taken back meanwhile. Nothing was done.")
        return as_json(list(describe_undo(undo(game))))


@routes.post("/mail")
def mail() -> Response:
    site().jobs.start("Seeing to the mail", partial(jobs.posting, site().game))
    return as_json([])


@routes.post("/deadline")
@_once
def deadline() -> Response:
    game, now, asked = site().game, datetime.now(UTC), field("do")
    if asked in ("pause", "resume"):
        return _mailed((clock.pause_clock if asked == "pause" else clock.resume_clock)(game, now))
    return _mailed(clock.move_deadline(game, field("when"), now))


@routes.post("/say")
@_once
def say() -> Response:
    speak = announcements.say_at_once if field("do") == "mail" else announcements.say_in_report
    to = [whole_field("to")] if field("to") else []
    return _mailed(speak(site().game, field("text"), to, datetime.now(UTC)))


@routes.post("/inbox")
@_once
def deal_with() -> Response:
    game, id, text = site().game, whole_field("id"), field("text")
    outbox = Outbox(game, datetime.now(UTC))
    match field("do"):
        case "answer":
            is_stranger = not gm_inbox.find(game, id).writer  # a player reads it on their page
            return _mailed(gm_inbox.answer(outbox, id, text), *_unmailed() * is_stranger)
        case "done":
            return as_json([gm_inbox.set_done(game, id)])
        case "accept":
            position = whole_field("position") if field("position") else None
            return _mailed(*joining.accept(game, id, joining.Place(position)))
        case "decline":
            return _mailed(joining.decline(outbox, id, text), *_unmailed())
        case "withhold" | "print" as asked:
            return _mailed(gm_inbox.withhold(outbox, id, asked == "withhold"))
    abort(400, "Use one of the form's buttons.")


@routes.post("/players")
@_once
def add() -> Response:
    game, entry = site().game, _details(None)
    if field("start"):
        return _mailed(*joining.add_with_start(game, entry))
    return _mailed(*players.enrol(game, [entry]))


@routes.post("/player/<int:number>")
def manage(number: int) -> Response:
    """A password or a link whose answer was lost must be made again. Nothing else may be."""
    game = site().game
    if field("do") not in ("password", "link"):
        return _change_player(number=number)
    who = game.player(number).label
    if field("do") == "link":
        return _link(number)
    passwords.set_password(game, number, fresh := passwords.make_password())
    return as_json([f"{who} is signed out everywhere, and has a new password:", {"copy": fresh}])


@_once
def _change_player(number: int) -> Response:
    game = site().game
    game.player(number)  # which refuses a number that is no one's
    match field("do"):
        case "set":
            entry = _details(number)._replace(email=field("email") or players.NONE)
            return _mailed(*players.enrol(game, [entry]) or ["Nothing differs."])
        case "replace":
            return _mailed(*players.replace_player(game, _details(number)))
        case "drop":
            heir = whole_field("heir") if field("heir") else None
            return _mailed(*players.drop_player(game, number, heir))
        case "autoplay":
            position = f"{number}={style_named(field('style'))}"
            return as_json(automate(game, [position], field("level") or None))
        case "away":
            return as_json(
                [presence.set_away(game, number, field("until") or whole_field("turns"))]
            )
    abort(400, "Use one of the form's buttons.")


@routes.post("/player/<int:number>/orders")
@_once
def hand_in(number: int) -> Response:
    receipt = hand_in_typed(site().game, number, request.form.get("text", ""))
    return _mailed(*filter(None, receipt.splitlines()))


@routes.post("/link")
def own_link() -> Response:
    return _link(GM)


def _link(who: int) -> Response:
    game = site().game
    link = links.new_link(game, who, f"{request.origin}{request.script_root}")
    lead = f"This signs {links.name_of(game, who)} in once, within a day:"
    return as_json([lead, {"copy": link}, *links.doubts(link)])


def _details(number: int | None) -> PlayerDetails:
    name, email, faction = (field(each) or None for each in ("name", "email", "faction"))
    return PlayerDetails(number, name, email, faction)


def _unmailed() -> list[str]:
    unsent = "But no mail server is set, so that mail has not gone. Tell them yourself."
    return [] if site().game.settings.mail.smtp else [unsent]


def _mailed(*lines: str) -> Response:
    site().mail.send_soon()
    return as_json(lines)
