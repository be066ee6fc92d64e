"""The notices that let someone sign in. Each secret is made as it goes, and never stored."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from legends.engine.record import Header
from legends.records import GM, Outgoing
from legends.service.accounts.links import link_to, name_of
from legends.service.accounts.passwords import is_on_record, may_mail_a_password
from legends.service.accounts.sessions import issue, staying_signed_in
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.notice import Cap, Contents, Notice, game_address, text
from legends.service.notices.queue import Outbox
from legends.store import accounts

LIFE = timedelta(hours=1)


def can_mail_links(game: Game) -> bool:
    """The link's address is the GM's word, and never a request's."""
    return bool(game.settings.web.url and game.settings.mail.smtp)


def ask_for_link(outbox: Outbox, address: str) -> bool:
    """Queues one for each position at this address, and for the GM's. Gives whether it did."""
    game = outbox.game
    gm = game.settings.mail.gm
    holders = [each for each in game.players().values() if is_on_record(address, each)]
    queued = [outbox.tell(each, SignInLink()) for each in holders]
    if gm and address.lower() == gm.lower():
        queued.append(outbox.tell(Audience.GM, SignInLink()))
    return any(queued)


class SignInLink(Notice):
    kind, keeps, cap = "link", True, Cap(5, timedelta(hours=1))
    heading = "{game}: your link to sign in"

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        url, player = game.settings.web.url, queued.player
        if not url or (player is None and queued.recipient != game.settings.mail.gm):
            return "The game's settings have changed since a link was asked for. Ask again.\n", {}
        token = issue(game, "link", player or GM, datetime.now(UTC), LIFE, mailed=True)
        who = name_of(game, player or GM)
        return text("link", game=game.present().name, who=who, link=link_to(url, token)), {}


class Welcome(Notice):
    kind, keeps, has_password = "welcome", True, True
    heading = "Welcome to {game}"

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        from legends.pdf.handouts import first_turn_pdf  # slow to import
        from legends.present.text.first_turn import example_orders, first_turn

        player = queued.player
        assert player and password
        present, who, result = game.present(), game.player(player).label, game.result(player)
        address, example = game_address(game), example_orders(result)
        look = Header(paper=game.settings.paper, fallback_font=game.settings.fallback_font)
        page = first_turn_pdf(
            present.name, who, first_turn(result, example, password, address), look
        )
        orders = "\n".join(f"    {order}" for order, _ in example)
        facts = {"game": present.name, "who": who, "player": player, "password": password}
        body = text("welcome", address=address, orders=orders, **facts)
        return body, {
            "your-first-turn.pdf": page,
            "rulebook.pdf": _rulebook(game, present.id, look),
        }

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        return not (queued.player and may_mail_a_password(game, queued.player))

    @classmethod
    def password_went(cls, game: Game, player: int, hashed: str) -> None:
        with game.writing("mail send") as db, staying_signed_in(game, player):
            accounts.set_password_hash(db, player, hashed)


@lru_cache(maxsize=1)
def _rulebook(game: Game, snapshot: int, look: Header) -> bytes:
    """Drawn once for all the welcomes of one snapshot."""
    from legends.pdf.handouts import rulebook_pdf

    return rulebook_pdf(game.present().name, game.rules(), look)
