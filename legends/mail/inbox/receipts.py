"""Hands what a mail says in a player's name to the service, with the mail's passwords blanked."""

from collections.abc import Sequence
from datetime import datetime

from legends.language.passwords import BLANK
from legends.language.sections import Block, Line, same_game
from legends.mail.reading.claims import Claim, Secrets
from legends.mail.reading.letter import Letter
from legends.service.notices.queue import Outbox
from legends.service.orders.club_lines import take
from legends.service.orders.receiving import Receipt, SentOrders, not_stored
from legends.service.orders.submitting import Origin


def take_orders(
    outbox: Outbox,
    claim: Claim,
    blocks: Sequence[Block],
    letter: Letter,
    secrets: Secrets,
    arrived: datetime,
) -> Receipt:
    """`blocks` are the claim's, screened."""
    game = outbox.game
    player = game.player(claim.player)
    why = claim.conflict or (
        "none could be read." if letter.unread and not claim.has_orders else ""
    )
    if why:
        receipt = not_stored(player, why, puzzling=True)
        unsent = ["No message or article in this mail is passed on."] * bool(blocks)
        return receipt._replace(notes=[*receipt.notes, *unsent])
    rules, named = game.rules(), claim.game
    if named is not None and not same_game(named, game.present().name):
        named = secrets.hide(named)  # the receipt repeats it
    lines = [secrets.hide_in(line, rules) for line in claim.section.lines]
    origin = Origin(secrets.hide(claim.name), "mail", _extract(claim, lines))
    sent = SentOrders(
        player.id, lines, origin, arrived, claim.turn, named, claim.has_orders, bool(letter.notes)
    )
    return take(outbox, sent, claim.requests, blocks)


def _extract(claim: Claim, lines: list[Line]) -> str:
    """The orders on the lines where the player had them, and nothing else of the mail."""
    kept = {claim.section.line: f"PLAYER {claim.player} {BLANK}", **dict(lines)}
    return "".join(kept.get(number, "") + "\n" for number in range(1, max(kept) + 1))
