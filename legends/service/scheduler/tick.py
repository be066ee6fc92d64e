"""`tick`: does whatever is due. Each step is whole or not at all, so it may be killed anywhere."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import several
from legends.service.club.presence import all_ready, covered, ready
from legends.service.deadlines.coming import coming_deadline, stopped_clock
from legends.service.deadlines.schedule import in_words
from legends.service.delivery.delays import tell_of_delay
from legends.service.delivery.due import settle_deadline
from legends.service.delivery.received import MailboxError
from legends.service.delivery.sending import Sent
from legends.service.folder.lock import BusyError
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.notices.texts import text
from legends.service.orders.readiness import MissingOrdersError
from legends.service.reports.publishing import publish
from legends.service.turns.running import run_turn
from legends.store import accounts, submissions
from legends.store import deadlines as mail_week
from legends.store.deadlines import Deadline

_OUTAGE_PATIENCE = timedelta(hours=1)  # before the GM is told of a mailbox that cannot be read


Say = Callable[[str], None]
Fetch = Callable[[datetime | None], object]  # takes the mail that came by then, or else all


def tick(
    game: Game,
    now: datetime,
    say: Say,
    fetch: Fetch | None = None,
    send: Callable[[], Sent] | None = None,
) -> None:
    """Says nothing unless something was done. Raises UnfinishedError if anything is left.

    A door that has a mailbox gives `fetch`, and one that has a server for sending gives `send`.
    """
    outbox, troubles, sent = Outbox(game, now), [], Sent()
    if not (fetch or send or game.settings.deadline.is_set or coming_deadline(game, now)):
        say("Nothing can fall due: game.toml sets no deadline, mailbox or server for sending.")
    fetch = fetch or (lambda until: None)
    with game.tick_lock("tick"):
        deadline = settle_deadline(outbox)
        try:
            _finish_reports(game, say)
            if deadline and deadline.due <= now:
                _run_or_hold(outbox, deadline, fetch, say)
            else:
                fetch(None)
                _run_if_all_are_ready(outbox, say)
                _remind(outbox, deadline)
        except LegendsError as error:
            troubles.append(str(error))
            with suppress(LegendsError):  # the trouble may be that nothing can be stored
                _alarm(outbox, deadline, error)
        try:
            sent = send() if send else sent
        except BusyError as error:
            troubles.append(str(error))
    for line in sent.lines():
        say(line)
    if troubles or sent.put_off:
        raise UnfinishedError("\n".join([*troubles, *sent.put_off]))


def _finish_reports(game: Game, say: Say) -> None:
    with game.reports_lock("tick"):
        if not game.turn().reported:
            publish(game)
            say(f"Finished the reports of turn {game.turn().turn}.")


def _run_or_hold(outbox: Outbox, deadline: Deadline, fetch: Fetch, say: Say) -> None:
    """Late mail waits until the turn is run or held, so its fate never hangs on when we poll."""
    if not deadline.held:
        fetch(deadline.due)
        with suppress(MissingOrdersError):
            _run(outbox, deadline, say)
    fetch(None)
    if outbox.game.turn().snapshot == deadline.snapshot:
        _run(outbox, deadline, say)  # a turn that is held takes late orders, and they may free it


def _run(outbox: Outbox, deadline: Deadline, say: Say) -> None:
    game = outbox.game
    turn = game.present().turn + 1

    def is_due() -> bool:  # the GM may move the deadline, or stop the clock, until the turn starts
        standing = coming_deadline(game, outbox.now)
        return standing is not None and standing.due == deadline.due

    try:
        ran = run_turn(
            game, turn=turn, now=outbox.now, scheduled_after=deadline.snapshot, is_due=is_due
        )
    except MissingOrdersError as error:
        with game.writing("tick") as db:
            mail_week.hold(db, deadline.snapshot, str(error))
        raise
    if ran.did == "ran":
        say(f"Ran turn {turn}, with orders from {several(ran.senders, 'player')}.")


def _run_if_all_are_ready(outbox: Outbox, say: Say) -> None:
    game = outbox.game

    def is_due() -> bool:
        return all_ready(game, outbox.now) and not stopped_clock(game)

    with game.reading():
        last, due = game.turn(), is_due()
    if due:  # forced, since a player may be ready with no orders to give
        ran = run_turn(
            game,
            turn=last.turn + 1,
            force=True,
            now=outbox.now,
            scheduled_after=last.snapshot,
            is_due=is_due,
        )
        if ran.did == "ran":
            say(f"Ran turn {ran.turn}, since every player was ready.")


def _remind(outbox: Outbox, deadline: Deadline | None) -> None:
    game = outbox.game
    if deadline is None:
        return
    settings, last = game.settings.deadline, game.turn()
    lead = min(timedelta(hours=settings.remind_hours), (deadline.due - last.ran_at) / 2)
    if last.snapshot != deadline.snapshot or outbox.now < deadline.due - lead:
        return
    title, turn, due = game.present().name, last.turn + 1, in_words(deadline.due, settings)
    address = game.settings.mail.address or "the GM"
    with game.writing("tick") as db:
        senders = submissions.standing(db, turn).keys() | covered(game, outbox.now) | ready(game)
        tenures = accounts.tenures(db)
        for player in game.players().values():
            if player.id not in senders:
                facts = {"game": title, "who": player.label, "turn": turn, "deadline": due}
                outbox.post(
                    "reminder",
                    player,
                    f"{title}: no orders from you yet for turn {turn}",
                    text("reminder", address=address, **facts),
                    snapshot=last.snapshot,
                    once=f"reminder/{player.id}/{tenures[player.id]}/{turn}/{deadline.due}",
                )


def _alarm(outbox: Outbox, deadline: Deadline | None, error: LegendsError) -> None:
    """Mails the GM, once for each trouble."""
    game = outbox.game
    gm, present = game.settings.mail.gm, game.present()
    with game.reading() as db:
        outage = mail_week.outages(db).get("fetch")
    if deadline and deadline.due <= outbox.now and game.turn().snapshot == deadline.snapshot:
        turn, due = present.turn + 1, in_words(deadline.due, game.settings.deadline)
        subject = f"{present.name}: turn {turn} has not been run"
        body = text("held", game=present.name, turn=turn, deadline=due, why=error)
        once = f"held/{deadline.snapshot}/{deadline.due}/{type(error).__name__}"
        if not game.is_paused():
            tell_of_delay(outbox, deadline, held=isinstance(error, MissingOrdersError))
    elif not isinstance(error, MailboxError):
        subject, body = f"{present.name}: `tick` needs you", f"{error}\n"
        once = f"trouble/{present.id}"
    elif outage and outbox.now - outage.since >= _OUTAGE_PATIENCE:
        subject = f"{present.name}: the mailbox cannot be read"
        body = f"{error}\n\nUntil it can, players get no receipts and no turn is run.\n"
        once = f"outage/{outage.since}"
    else:
        return
    outbox.post("alarm", gm, subject, body, once=once)
