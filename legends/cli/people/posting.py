"""What the commands that write to the players share."""

from datetime import datetime

from legends.cli.console import say, warn
from legends.service.game import Game


def send_at_once(game: Game, now: datetime) -> None:
    """The command's work is stored, so trouble in sending is no reason to give it again."""
    from legends.common.faults import LegendsError
    from legends.mail.outbox.carriers import Smtp
    from legends.mail.outbox.sending import send

    if not game.settings.mail.smtp:
        say(
            "No server is set for sending, so mail waits for `legends mail send GAME --to-dir DIR`."
        )
        return
    try:
        sent = send(game, Smtp(game.settings.mail, game.folder), now)
        say(*sent.lines())
        sent.raise_if_unfinished()
    except LegendsError as error:
        warn(str(error))
