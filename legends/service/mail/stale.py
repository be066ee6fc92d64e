"""Knows queued mail that later events have made untrue or pointless."""

from legends.service.game import Game
from legends.service.mail.queue import NO_SERVER, NOWHERE
from legends.store.mail.outbox import Outgoing

_WORDED_WHEN_SENT = "welcome", "report", "resend", "password", "link"


def stale(game: Game, queued: list[Outgoing]) -> list[Outgoing]:
    """Outdated word of a deadline, and news that waited past its turn for a server to be set."""
    last = game.turn()
    latest = {mail.player: mail.id for mail in queued if mail.kind == "delay"}

    def is_stale(mail: Outgoing) -> bool:
        if mail.kind in _WORDED_WHEN_SENT:
            return False
        is_of_the_deadline = mail.kind in ("delay", "reminder", "notice") and mail.snapshot
        if is_of_the_deadline:
            return mail.snapshot != last.snapshot or mail.id < latest.get(mail.player, 0)
        had_no_server = mail.trouble == NO_SERVER or mail.message_id.endswith(f"@{NOWHERE}>")
        return had_no_server and bool(game.settings.mail.smtp) and mail.queued_at < last.ran_at

    return list(filter(is_stale, queued))
