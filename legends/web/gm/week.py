"""What the GM reads: the week on one page, a player's orders, and the reports."""

from datetime import UTC, datetime

from flask import Blueprint, Response, abort, render_template

from legends.autoplay.levels import LEVELS
from legends.autoplay.styles import STYLES
from legends.common.prose import listing, several
from legends.engine.forecast import forecast
from legends.mail.inbox.sources import has_mailbox
from legends.pdf.names import GM_FILE
from legends.present.text.forecast_text import forecast_text
from legends.service.admin.status import status
from legends.service.club import gm_inbox, presence
from legends.service.club.automation import automated
from legends.service.deadlines.coming import coming_deadline, in_words, stopped_clock
from legends.service.delivery.status import mail_troubles
from legends.service.notices.queue import Outbox
from legends.service.orders.readiness import FORCE_CURE
from legends.service.orders.showing import order_versions
from legends.web.gm import setup
from legends.web.replies import as_download, number
from legends.web.site import site

pages = Blueprint("week", __name__)
pages.register_blueprint(setup.pages)
pages.add_app_template_global(several)
pages.add_app_template_global(listing)


@pages.get("/")
def page() -> str:
    game, now, job = site().game, datetime.now(UTC), site().jobs.current()
    is_working = bool(job and job.running)  # asked first, or the page might miss what it did
    week = status(game)
    with game.at_one_instant():
        deadline, written = coming_deadline(game, now), gm_inbox.of_turn(game)
        held = deadline and deadline.held and deadline.held.removesuffix(FORCE_CURE)
        return render_template(
            "gm/week.html",
            game=week.name,
            week=week,
            last=game.turn(),
            first=game.first_turn(),
            deadline=deadline,
            due=deadline and in_words(deadline.due, game.settings.deadline),
            zone=game.settings.deadline.zone or "UTC",
            now=now,
            stopped=stopped_clock(game),
            undone=game.is_paused(),
            away=presence.away(game),
            ready=presence.ready(game),
            covered=presence.covered(game),
            troubles=mail_troubles(Outbox(game, now)),
            held=held,
            can_send=bool(game.settings.mail.smtp),
            can_fetch=has_mailbox(game),
            waiting=gm_inbox.waiting(game),
            articles=[each for each in written if each.kind in ("press", "rumour")],
            settings_fault=site().settings_fault,
            job=job,
            is_working=is_working,
        )


@pages.get("/progress")
def progress() -> str:
    """Nothing once the work has ended."""
    job = site().jobs.current()
    return render_template("gm/progress.html", job=job) if job and job.running else ""


@pages.get("/player/<int:player>")
def player_page(player: int) -> str:
    game, foreseen = site().game, None
    with game.at_one_instant():
        players, present = game.players(), game.present()
        holder, found = game.player(player), order_versions(game, player, number("turn"))
        if found.standing and not found.was_run:
            sight = game.present_result(player)
            foreseen = forecast_text(forecast(sight.world, found.standing.lines, sight.rules))
        return render_template(
            "gm/player.html",
            game=present.name,
            player=holder,
            others=[each for each in players.values() if each.id != player],
            styles=STYLES,
            levels=LEVELS,
            style=automated(game).get(player),
            found=found,
            foreseen=foreseen,
            turns=range(present.turn + 1, game.first_turn(), -1),
            absence=presence.away(game).get(player),
            away=max(0, presence.member(game, player).away_until - present.turn),
        )


@pages.get("/report.pdf")
def report() -> Response:
    game = site().game
    turn = game.turn(number("turn")).turn
    file = game.reports_folder(turn) / GM_FILE
    if not file.is_file():
        abort(404, f"That report is missing. `legends run GAME --turn {turn}` writes it again.")
    return as_download(file.read_bytes(), f"gm-turn-{turn}.pdf")


@pages.get("/tried/<name>")
def tried(name: str) -> Response:
    job = site().jobs.current()
    if not (job and (file := job.reports().get(name))):
        abort(404, "There is no such report. Try the turn again.")
    return as_download(file.read_bytes(), f"tried-{file.name}")
