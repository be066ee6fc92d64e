"""Knows queued mail that later events have made untrue or pointless."""

from legends.service.game import Game
from legends.service.mail.queue import NO_SERVER, NOWHERE
from legends.store import submissions
from legends.store.mail.outbox import Outgoing

_WORDED_WHEN_SENT = "welcome", "report", "resend", "password", "link"
_OF_THE_DEADLINE = "delay", "reminder", "notice"


def stale(game: Game, queued: list[Outgoing]) -> list[Outgoing]:
    """Outdated word of a deadline, and news that waited past its turn for a server to be set."""
    last = game.turn()
    of_the_deadline = [mail for mail in queued if mail.kind in _OF_THE_DEADLINE and mail.snapshot]
    latest = {mail.player: mail.id for mail in of_the_deadline if mail.kind != "reminder"}
    reminders = {mail.player: mail.id for mail in of_the_deadline if mail.kind == "reminder"}
    with game.reading() as db:
        senders = submissions.standing(db, last.turn + 1) if reminders else {}

    def is_stale(mail: Outgoing) -> bool:
        if mail.kind in _WORDED_WHEN_SENT:
            return False
        if mail.kind == "reminder" and (
            mail.player in senders or mail.id < reminders.get(mail.player, 0)
        ):
            return True
        if mail.kind in _OF_THE_DEADLINE and mail.snapshot:
            return mail.snapshot != last.snapshot or mail.id < latest.get(mail.player, 0)
        had_no_server = mail.trouble == NO_SERVER or mail.message_id.endswith(f"@{NOWHERE}>")
        return had_no_server and bool(game.settings.mail.smtp) and mail.queued_at < last.ran_at

    return list(filter(is_stale, queued))
