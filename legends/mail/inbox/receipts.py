"""Hands the orders in a mail to the service, with the mail's passwords blanked."""

from datetime import datetime

from legends.language.passwords import BLANK
from legends.language.sections import Line, same_game
from legends.mail.reading.claims import Claim, Secrets
from legends.mail.reading.letter import Letter
from legends.service.game import Game
from legends.service.orders.receiving import Receipt, SentOrders, not_stored, receive
from legends.service.orders.submitting import Origin


def take_orders(
    game: Game, claim: Claim, letter: Letter, secrets: Secrets, arrived: datetime, now: datetime
) -> Receipt:
    player = game.player(claim.player)
    if not claim.has_orders and letter.unread:
        return not_stored(player, "none could be read.", puzzling=True)
    if not claim.has_orders and claim.requests:
        return Receipt(f"{player.label}: your stored orders are as they were.")
    if claim.conflict:
        return not_stored(player, claim.conflict, puzzling=True)
    rules, named = game.rules(), claim.game
    if named is not None and not same_game(named, game.present().name):
        named = secrets.hide(named)  # the receipt repeats it
    lines = [secrets.hide_in(line, rules) for line in claim.section.lines]
    origin = Origin(secrets.hide(claim.name), "mail", _extract(claim, lines))
    sent = SentOrders(
        player.id, lines, origin, arrived, claim.turn, named, claim.has_orders, bool(letter.notes)
    )
    return receive(game, sent, now)


def _extract(claim: Claim, lines: list[Line]) -> str:
    """The orders on the lines where the player had them, and nothing else of the mail."""
    kept = {claim.section.line: f"PLAYER {claim.player} {BLANK}", **dict(lines)}
    return "".join(kept.get(number, "") + "\n" for number in range(1, max(kept) + 1))
