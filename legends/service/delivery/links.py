"""A sign-in link by mail. It is made as the mail goes, so no stored mail holds one."""

from datetime import UTC, datetime, timedelta

from legends.records import GM
from legends.service.accounts.links import link_to, name_of
from legends.service.accounts.sessions import issue
from legends.service.accounts.signing_in import is_on_record
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.notices.texts import text

LIFE = timedelta(hours=1)


def can_mail_links(game: Game) -> bool:
    """The link's address is the GM's word, and never a request's."""
    return bool(game.settings.web.origin and game.settings.mail.smtp)


def ask_for_link(outbox: Outbox, address: str) -> bool:
    """Queues one for each position at this address, and for the GM's. Gives whether it did."""
    game = outbox.game
    subject, gm = f"{game.present().name}: your link to sign in", game.settings.mail.gm
    holders = [each for each in game.players().values() if is_on_record(address, each)]
    queued = [outbox.post("link", each, subject) for each in holders]
    if gm and address.lower() == gm.lower():
        queued.append(outbox.post("link", gm, subject))
    return any(queued)


def link_mail(game: Game, player: int | None, recipient: str) -> str:
    origin = game.settings.web.origin
    if not origin or (player is None and recipient != game.settings.mail.gm):
        return "The game's settings have changed since a link was asked for. Ask again.\n"
    token = issue(game, "link", player or GM, datetime.now(UTC), LIFE, mailed=True)
    who = name_of(game, player or GM)
    return text("link", game=game.present().name, who=who, link=link_to(origin, token))
