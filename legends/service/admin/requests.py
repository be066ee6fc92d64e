"""RESEND, PASSWORD, ADDRESS, NOTIFY and FORGOT: what a player may ask under the PLAYER line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from legends.common.faults import RequestError
from legends.language.sections import Request
from legends.language.vocabulary import REQUESTS
from legends.service.accounts.passwords import forgot, hash_password, set_hash
from legends.service.admin.players import set_address
from legends.service.delivery.chat import channel_of, set_channel
from legends.service.folder.mail_settings import is_address
from legends.service.notices.of_players import AddressChanged
from legends.service.notices.of_turns import ReportAgain, turn_name
from legends.service.notices.queue import Outbox

# Nothing that the order language would take for a separator, a quote or a comment.
_PASSWORD = re.compile(r"[^\s,;#\"'‘’“”„«»]{8,100}")


class Prepared(NamedTuple):
    """A request that is quick to grant. For PASSWORD the value is a hash, or empty if unfit."""

    word: str
    value: str


def prepare(requests: Iterable[Request]) -> list[Prepared]:
    """Hashes a new password, which is slow, so call it before taking the game's lock."""
    prepared = []
    for request in (each for each in requests if each.word in (*REQUESTS, "FORGOT", "NOTIFY")):
        value = request.value
        if request.word == "PASSWORD":
            value = hash_password(value) if _PASSWORD.fullmatch(value) else ""
        prepared.append(Prepared(request.word, value))
    if any(word == "NOTIFY" and value for word, value in prepared):  # its URL was a line below
        prepared = [each for each in prepared if each != ("NOTIFY", "")]
    return sorted(prepared)  # ADDRESS comes first, so a resend goes to the new one


def grant(outbox: Outbox, number: int, requests: Iterable[Prepared]) -> list[str]:
    """Does what is asked, and says what came of each. A faulty value is never repeated."""
    steps = {"ADDRESS": _address, "NOTIFY": _notify, "PASSWORD": _password, "RESEND": _resend}
    with outbox.game.writing("mail"):
        return [
            forgot(outbox, number) if word == "FORGOT" else steps[word](outbox, number, value)
            for word, value in requests
        ]


def _address(outbox: Outbox, number: int, value: str) -> str:
    game, address = outbox.game, value.strip("<>")
    if not is_address(address):
        return "Your address is not changed. Write ADDRESS and one address, as in ann@example.org."
    player = game.player(number)
    if player.email != address:
        set_address(game, number, address)
        outbox.tell(player.email, AddressChanged(player.label, address))
    return f"Your address is now {address}."


def _notify(outbox: Outbox, number: int, value: str) -> str:
    try:
        return set_channel(outbox, number, value) if value else channel_of(outbox.game, number)
    except RequestError as error:
        return str(error)


def _password(outbox: Outbox, number: int, hashed: str) -> str:
    if not hashed:
        return (
            "Your password is not changed. To change it, write PASSWORD and a new one of 8 to 100 "
            "characters, with no spaces, commas, semicolons, quotes or #."
        )
    set_hash(outbox.game, number, hashed)
    return "Your password is changed. Use the new one from now on."


def _resend(outbox: Outbox, number: int, value: str) -> str:
    player, last = outbox.game.player(number), outbox.game.turn()
    report = ReportAgain(turn_name(last.turn, last.revision), player.name)
    if outbox.tell(player, report, snapshot=last.snapshot):
        return f"Your report for turn {last.turn} follows, to the address on record."
    if player.email is None:
        return "Your report cannot be sent, since no address is on record. Give one with ADDRESS."
    return "Your report has been sent again too often today. Ask tomorrow."
