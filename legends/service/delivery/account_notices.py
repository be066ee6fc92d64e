"""The mail that lets someone choose a new password for their account. A game's queue carries it."""

from datetime import timedelta

from legends.records import Outgoing
from legends.service.accounts.people import Account, People
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import Game
from legends.service.notices.notice import Cap, Contents, Notice, paragraphs
from legends.service.notices.queue import Outbox

LIFE = timedelta(hours=1)


def can_mail_recovery(folder: GamesFolder) -> bool:
    """The link's address is the GM's word, and never a request's."""
    settings = folder.settings()
    return bool(settings.web.url and settings.mail.smtp)


def ask_for_recovery(outbox: Outbox, address: str) -> bool:
    """Gives whether a mail was queued."""
    found = _accounts_at(outbox.game, address)
    return bool(found) and outbox.tell(found[0][1].email, Recovery())


class Recovery(Notice):
    kind, cap = "recovery", Cap(5, timedelta(hours=1))
    heading = "Legends: a new password for your account"

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        links = (
            f"{account.name}:\n{people.link('', people.issue_to(account, 'password', LIFE))}"
            for people, account in _accounts_at(game, queued.recipient)
        )
        return paragraphs(
            "Someone has asked for a new password for your account. Choose one here.",
            *links,
            "The link works once, within an hour. Whoever has it can take the account, so do not "
            "pass this mail on. If you did not ask, delete it: nothing has changed.",
        ), {}

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        return not _accounts_at(game, queued.recipient)


def _accounts_at(game: Game, address: str) -> list[tuple[People, Account]]:
    folder = GamesFolder.around(game.folder)
    if not (folder and can_mail_recovery(folder)):
        return []
    people = People(folder)
    accounts = people.read().accounts.values()
    return [(people, a) for a in accounts if a.email and a.email.lower() == address.lower()]
