"""Tells the players, once, that a turn is held or late, and what happens next."""

from legends.service.club.presence import covered
from legends.service.deadlines.schedule import in_words
from legends.service.notices.queue import Outbox
from legends.service.notices.texts import text
from legends.store import accounts, submissions, turns
from legends.store.deadlines import Deadline
from legends.store.mail import outbox as mail_outbox


def tell_of_undo(outbox: Outbox) -> None:
    """If the turn is run again before any mail goes, its revised report says all that is needed."""
    game = outbox.game
    if not game.is_paused():
        return
    with game.writing("mail send") as db:
        title, last, tenures = game.present().name, game.turn(), accounts.tenures(db)
        turn = last.turn + 1
        subject = f"{title}: turn {turn} is taken back"
        body, runs = text("turn-undone", game=title, turn=turn), turns.times_run(db, turn)
        for player in game.players().values():
            once = f"undone/{player.id}/{tenures[player.id]}/{last.snapshot}/{runs}"
            outbox.post("delay", player, subject, body, snapshot=last.snapshot, once=once)


def tell_of_delay(outbox: Outbox, deadline: Deadline, held: bool) -> None:
    """No one learns who has not sent, nor the GM's trouble.

    If a late turn comes to be held, only those whose orders could now free it are told again.
    """
    game, present = outbox.game, outbox.game.present()
    turn, due = present.turn + 1, in_words(deadline.due, game.settings.deadline)
    subject = f"{present.name}: turn {turn} is {'held' if held else 'late'}"
    facts = {"game": present.name, "turn": turn, "deadline": due}
    with game.writing("tick") as db:
        senders, tenures = (
            submissions.standing(db, turn).keys() | covered(game),
            accounts.tenures(db),
        )
        for player in game.players().values():
            wanted = held and player.id not in senders
            yours = "Yours have not come: please send them now." if wanted else "Yours are in."
            body = text("turn-held", yours=yours, **facts) if held else text("turn-late", **facts)
            once = f"delay/{player.id}/{tenures[player.id]}/{deadline.snapshot}/{deadline.due}"
            if mail_outbox.was_queued(db, f"{once}/held"):
                continue
            if wanted or not mail_outbox.was_queued(db, f"{once}/late"):
                once += "/held" if held else "/late"
                outbox.post("delay", player, subject, body, snapshot=deadline.snapshot, once=once)
