"""`tick`: does whatever is due. Each step is whole or not at all, so it may be killed anywhere."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.progress import Watch
from legends.common.prose import several
from legends.records import Deadline, StoredTurn
from legends.service.club.presence import all_ready, covered, ready
from legends.service.deadlines.coming import coming_deadline, in_words, stopped_clock
from legends.service.delivery.due import settle_deadline, tell_of_delay
from legends.service.delivery.sending import send_notices
from legends.service.folder.games_folder import folder_name
from legends.service.game import Game, speaker_for_mailbox
from legends.service.mail_records import MailboxError
from legends.service.notices.channels import Audience, can_send
from legends.service.notices.for_gm import Alarm, MailboxUnread, TurnNotRun
from legends.service.notices.of_turns import DeadlineNear, OrdersMissing
from legends.service.notices.queue import Outbox
from legends.service.orders.readiness import MissingOrdersError
from legends.service.reports.publishing import is_published, publish
from legends.service.turns.apart import apart
from legends.service.turns.running import Ran, run_turn
from legends.store import deadlines, outages, submissions

NOTHING_SET = "Nothing can fall due: game.toml sets no deadline, mailbox or server for sending."
_OUTAGE_PATIENCE = timedelta(hours=1)  # before the GM is told of a mailbox that cannot be read


Say = Callable[[str], None]
Fetch = Callable[[datetime | None], object]  # takes the mail that came by then, or else all


def tick(game: Game, now: datetime, say: Say, fetch: Fetch | None = None) -> None:
    """Says nothing unless something was done. Raises UnfinishedError if anything is left.

    A door that has a mailbox gives `fetch`.
    """
    outbox, troubles = Outbox(game, now), []
    if not (fetch or can_send(game) or game.settings.deadline.is_set or coming_deadline(game, now)):
        say(NOTHING_SET)
    fetch = fetch or (lambda until: None)
    with game.tick_lock("tick"):
        deadline = settle_deadline(outbox)
        try:
            _finish_reports(game, say, is_due=bool(deadline and deadline.due <= now))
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
        sent = send_notices(game, now)
    for line in sent.lines():
        say(line)
    if troubles or sent.put_off:
        raise UnfinishedError("\n".join([*troubles, *sent.put_off]))


def _finish_reports(game: Game, say: Say, is_due: bool) -> None:
    """A report that has been deleted or damaged would hold up the next turn."""
    is_whole = is_published(game, game.turn()) if is_due else game.turn().reported
    if not is_whole and apart(game, _publish_if_unfinished):
        say(f"Finished the reports of turn {game.turn().turn}.")


def _publish_if_unfinished(game: Game, watch: Watch) -> bool:
    with game.reports_lock("tick"):
        if is_unfinished := not is_published(game, game.turn()):
            publish(game, watch=watch)
    return is_unfinished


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
    try:
        ran = apart(game, partial(_run_at_deadline, turn=turn, deadline=deadline, now=outbox.now))
    except MissingOrdersError as error:
        with game.writing("tick") as db:
            deadlines.hold(db, deadline.snapshot, str(error))
        raise
    if ran.did == "ran":
        say(f"Ran turn {turn}, with orders from {several(ran.senders, 'player')}.")


def _run_at_deadline(game: Game, turn: int, deadline: Deadline, now: datetime, watch: Watch) -> Ran:
    def is_due() -> bool:  # the GM may move the deadline, or stop the clock, until the turn starts
        standing = coming_deadline(game, now)
        return standing is not None and standing.due == deadline.due

    after = deadline.snapshot
    return run_turn(game, turn=turn, now=now, scheduled_after=after, is_due=is_due, watch=watch)


def _run_if_all_are_ready(outbox: Outbox, say: Say) -> None:
    game = outbox.game
    with game.reading():
        last, due = game.turn(), _are_ready(game, outbox.now)
    if due:
        ran = apart(game, partial(_run_early, last=last, now=outbox.now))
        if ran.did == "ran":
            say(f"Ran turn {ran.turn}, since every player was ready.")


def _are_ready(game: Game, now: datetime) -> bool:
    return all_ready(game, now) and not stopped_clock(game)


def _run_early(game: Game, last: StoredTurn, now: datetime, watch: Watch) -> Ran:
    return run_turn(
        game,
        turn=last.turn + 1,
        force=True,  # a player may be ready with no orders to give
        now=now,
        scheduled_after=last.snapshot,
        is_due=partial(_are_ready, game, now),
        watch=watch,
    )


def reminder_time(game: Game, deadline: Deadline) -> datetime:
    lead = timedelta(hours=game.settings.deadline.remind_hours)
    return deadline.due - min(lead, (deadline.due - game.turn().ran_at) / 2)


def _remind(outbox: Outbox, deadline: Deadline | None) -> None:
    game = outbox.game
    if deadline is None:
        return
    settings, last = game.settings.deadline, game.turn()
    if last.snapshot != deadline.snapshot or outbox.now < reminder_time(game, deadline):
        return
    turn, due = last.turn + 1, in_words(deadline.due, settings)
    with game.writing("tick") as db:
        senders = submissions.standing(db, turn).keys() | covered(game, outbox.now) | ready(game)
        for player in game.players().values():
            if player.id not in senders:
                once = f"reminder/{player.id}/{game.tenure(player.id)}/{turn}/{deadline.due}"
                missing = OrdersMissing(turn, due, player.label)
                outbox.tell(player, missing, snapshot=last.snapshot, once=once)
        once = f"reminder/club/{turn}/{deadline.due}"
        outbox.tell(Audience.CLUB, DeadlineNear(turn, due), snapshot=last.snapshot, once=once)


def _alarm(outbox: Outbox, deadline: Deadline | None, error: LegendsError) -> None:
    """Tells the GM, once for each trouble."""
    game, present, why = outbox.game, outbox.game.present(), str(error)
    with game.reading() as db:
        outage = outages.outages(db).get("fetch")
    if deadline and deadline.due <= outbox.now and game.turn().snapshot == deadline.snapshot:
        turn, due = present.turn + 1, in_words(deadline.due, game.settings.deadline)
        alarm: Alarm = TurnNotRun(why, turn, due)
        once = f"held/{deadline.snapshot}/{deadline.due}/{type(error).__name__}"
        if not game.is_paused():
            tell_of_delay(outbox, deadline, held=isinstance(error, MissingOrdersError))
    elif not isinstance(error, MailboxError):
        alarm, once = Alarm(why), f"trouble/{present.id}"
    elif outage and outbox.now - outage.since >= _OUTAGE_PATIENCE and _speaks_for_mailbox(game):
        alarm, once = MailboxUnread(why), f"outage/{outage.since}"
    else:
        return
    outbox.tell(Audience.GM, alarm, once=once)


def _speaks_for_mailbox(game: Game) -> bool:
    return not game.shared_mail or speaker_for_mailbox(game.shared_mail) == folder_name(game.folder)
