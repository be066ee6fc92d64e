"""`tick`: does whatever is due. Each step is whole or not at all, so it may be killed anywhere."""

from contextlib import suppress
from datetime import datetime, timedelta

from legends.common.faults import LegendsError, UnfinishedError
from legends.common.prose import listing, several
from legends.mail.inbox.fetching import MailboxError, Say, fetch, has_mailbox
from legends.mail.outbox.carriers import Smtp
from legends.mail.outbox.owed import settle_deadline
from legends.mail.outbox.queue import Outbox
from legends.mail.outbox.sending import Sent, send
from legends.mail.outbox.texts import text
from legends.service.game import Game
from legends.service.turns.publishing import publish
from legends.service.turns.running import MissingOrdersError, run_turn
from legends.service.turns.schedule import in_words
from legends.store import accounts, submissions, turns
from legends.store.mail import week as mail_week
from legends.store.mail.week import Deadline

_OUTAGE_PATIENCE = timedelta(hours=1)  # before the GM is told of a mailbox that cannot be read


def tick(game: Game, now: datetime, say: Say) -> None:
    """Says nothing unless something was done. Raises UnfinishedError if anything is left."""
    settings, outbox, troubles = game.settings, Outbox(game, now), []
    # With no server, mail stays queued for `mail send --to-dir`.
    carrier = Smtp(settings.mail, game.folder) if settings.mail.smtp else None
    if not (carrier or has_mailbox(game) or settings.deadline.is_set):
        say("Nothing can fall due: game.toml sets no deadline, mailbox or server for sending.")
    with game.lock("tick"):
        deadline = settle_deadline(outbox)
        try:
            if not game.turn().reported:
                publish(game)
                say(f"Finished the reports of turn {game.turn().turn}.")
            if deadline and deadline.due <= now:
                _run_or_hold(outbox, deadline, say)
            else:
                _fetch(outbox, say)
                _remind(outbox, deadline)
        except LegendsError as error:
            troubles.append(str(error))
            with suppress(LegendsError):  # the trouble may be that nothing can be stored
                _alarm(outbox, deadline, error)
        sent = send(game, carrier, now) if carrier else Sent()
    for line in sent.lines():
        say(line)
    if troubles or sent.put_off:
        raise UnfinishedError("\n".join([*troubles, *sent.put_off]))


def _fetch(outbox: Outbox, say: Say, until: datetime | None = None) -> None:
    if has_mailbox(outbox.game):  # or else mail is piped to `mail take`
        fetch(outbox.game, outbox.now, say, until)


def _run_or_hold(outbox: Outbox, deadline: Deadline, say: Say) -> None:
    """Late mail waits until the turn is run or held, so its fate never hangs on when we poll."""
    if not deadline.held:
        _fetch(outbox, say, until=deadline.due)
        with suppress(MissingOrdersError):
            _run(outbox, deadline, say)
    _fetch(outbox, say)
    if outbox.game.turn().snapshot == deadline.snapshot:
        _run(outbox, deadline, say)  # a turn that is held takes late orders, and they may free it


def _run(outbox: Outbox, deadline: Deadline, say: Say) -> None:
    game = outbox.game
    turn = game.present().turn + 1
    try:
        _refuse_a_thin_start(game)
        ran = run_turn(game, turn=turn, now=outbox.now)
    except MissingOrdersError as error:
        with game.writing("tick") as db:
            mail_week.hold(db, deadline.snapshot, str(error))
        raise
    say(f"Ran turn {turn}, with orders from {several(ran.senders, 'player')}.")


def _refuse_a_thin_start(game: Game) -> None:
    """`run` knows who usually sends from the turn before, and a first turn has none."""
    with game.reading() as db:
        first, *later = turns.standing_turns(db)
        senders = submissions.standing(db, first.turn + 1) if not later else {}
    expected = [player for player in game.players().values() if player.email]
    missing = [player.label for player in expected if player.id not in senders]
    if not later and len(missing) * 2 > len(expected):
        raise MissingOrdersError(
            f"{len(missing)} of the {len(expected)} who play by mail sent no orders for turn "
            f"{first.turn + 1}: {listing(missing)}."
        )


def _remind(outbox: Outbox, deadline: Deadline | None) -> None:
    game = outbox.game
    if deadline is None:
        return
    settings, last = game.settings.deadline, game.turn()
    lead = min(timedelta(hours=settings.remind_hours), (deadline.due - last.ran_at) / 2)
    if outbox.now < deadline.due - lead:
        return
    title, turn, due = game.present().name, last.turn + 1, in_words(deadline.due, settings)
    address = game.settings.mail.address or "the GM"
    with game.writing("tick") as db:
        senders, tenures = submissions.standing(db, turn), accounts.tenures(db)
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
