"""Runs the scheduler with the mailbox that game.toml sets."""

from datetime import datetime
from functools import partial

from legends.mail.inbox.fetching import fetch_any, has_mailbox
from legends.mail.outbox.carriers import Smtp
from legends.service.folder.files import INCOMING
from legends.service.game import Game
from legends.service.scheduler import tick as ticking


def tick(game: Game, now: datetime, say: ticking.Say) -> None:
    """With no mailbox, mail is piped to `mail take`. With no server, it waits for `mail send`."""
    mail = game.settings.mail
    has_mail = has_mailbox(game) or (game.folder / INCOMING).exists()
    fetching = partial(fetch_any, game, now, say) if has_mail else None
    if mail.smtp:
        Smtp(mail, game.folder)  # refuses settings that cannot send, before any turn is run
    ticking.tick(game, now, say, fetching)
