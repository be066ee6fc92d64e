"""Where a game's mail may come from. It stands apart, since reading mail is slow to import."""

from legends.service.folder.files import INCOMING
from legends.service.game import Game


def has_mailbox(game: Game) -> bool:
    return bool(game.settings.mail.imap or game.settings.mail.maildir)


def has_pipe(game: Game) -> bool:
    return (game.folder / INCOMING).exists()
