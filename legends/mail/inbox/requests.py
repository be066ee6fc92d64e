"""RESEND, PASSWORD and ADDRESS: what a player may ask under the PLAYER line."""

import re

from legends.language.sections import Request
from legends.mail.outbox.owed import post_report
from legends.mail.outbox.queue import Outbox
from legends.service.mail_settings import is_address
from legends.service.players.enrolling import set_address
from legends.service.players.passwords import set_password

# Nothing that the order language would take for a separator, a quote or a comment.
_PASSWORD = re.compile(r"[^\s,;#\"'‘’“”„«»]{8,100}")


def grant(outbox: Outbox, number: int, requests: list[Request]) -> list[str]:
    """Does what is asked, and says what came of each. A faulty value is never repeated."""
    steps = {"ADDRESS": _address, "PASSWORD": _password, "RESEND": _resend}
    in_order = sorted(requests, key=lambda request: request.word)  # a resend goes to a new address
    return [steps[request.word](outbox, number, request.value) for request in in_order]


def _address(outbox: Outbox, number: int, value: str) -> str:
    game, address = outbox.game, value.strip("<>")
    if not is_address(address):
        return "Your address is not changed. Write ADDRESS and one address, as in ann@example.org."
    player, title = game.player(number), game.present().name
    if player.email != address:
        set_address(game, number, address)
        body = (
            f"A mail with the password of {player.label} has changed that player's address to "
            f"{address}. If you did not send it, tell the GM at once.\n"
        )
        outbox.post("notice", player.email, f"{title}: your address has been changed", body)
    return f"Your address is now {address}."


def _password(outbox: Outbox, number: int, value: str) -> str:
    if not _PASSWORD.fullmatch(value):
        return (
            "Your password is not changed. Write PASSWORD and a new one of 8 to 100 characters, "
            "with no spaces, commas, semicolons, quotes or #."
        )
    set_password(outbox.game, number, value)
    return "Your password is changed. Use the new one from now on."


def _resend(outbox: Outbox, number: int, value: str) -> str:
    player, last = outbox.game.player(number), outbox.game.turn()
    if post_report(outbox, "resend", player, last):
        return f"Your report for turn {last.turn} follows, to the address on record."
    if player.email is None:
        return "Your report cannot be sent, since no address is on record. Give one with ADDRESS."
    return "Your report has been sent again too often today. Ask tomorrow."
