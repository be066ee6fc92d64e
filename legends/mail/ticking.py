"""Runs the scheduler with the mailbox and the mail server that game.toml sets."""

from datetime import datetime
from functools import partial

from legends.mail.inbox.fetching import fetch_any, has_mailbox
from legends.mail.outbox.carriers import Smtp
from legends.mail.outbox.sending import send
from legends.service.delivery.received import INCOMING
from legends.service.game import Game
from legends.service.scheduler import tick as ticking


def tick(game: Game, now: datetime, say: ticking.Say) -> None:
    """With no mailbox, mail is piped to `mail take`. With no server, it waits for `mail send`."""
    mail = game.settings.mail
    has_mail = has_mailbox(game) or (game.folder / INCOMING).exists()
    fetching = partial(fetch_any, game, now, say) if has_mail else None
    sending = partial(send, game, Smtp(mail, game.folder), now) if mail.smtp else None
    ticking.tick(game, now, say, fetching, sending)
