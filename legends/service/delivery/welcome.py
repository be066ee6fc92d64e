"""What a welcome carries. Its page holds the password, so it is made in memory and never kept."""

from functools import lru_cache

from legends.engine.record import Header
from legends.service.game import Game
from legends.service.notices.texts import text


def welcome(game: Game, player: int, password: str) -> tuple[str, dict[str, bytes]]:
    """The body, and the attachments by name."""
    from legends.pdf.handouts import first_turn_pdf  # slow to import
    from legends.present.text.first_turn import example_orders, first_turn

    present, who, result = game.present(), game.player(player).label, game.result(player)
    address, example = game.settings.mail.address or "the GM", example_orders(result)
    look = Header(paper=game.settings.paper, fallback_font=game.settings.fallback_font)
    page = first_turn_pdf(present.name, who, first_turn(result, example, password, address), look)
    orders = "\n".join(f"    {order}" for order, _ in example)
    facts = {"game": present.name, "who": who, "player": player, "password": password}
    body = text("welcome", address=address, orders=orders, **facts)
    return body, {"your-first-turn.pdf": page, "rulebook.pdf": _rulebook(game, present.id, look)}


@lru_cache(maxsize=1)
def _rulebook(game: Game, snapshot: int, look: Header) -> bytes:
    """Drawn once for all the welcomes of one snapshot."""
    from legends.pdf.handouts import rulebook_pdf

    return rulebook_pdf(game.present().name, game.rules(), look)
