"""Tells mail for another game on one mailbox from mail that came by Bcc, alias or forwarding."""

from contextlib import suppress
from email.message import Message
from email.utils import getaddresses

from legends.service.folder.mail_settings import is_address
from legends.service.game import Game

_WRITTEN = "To", "Cc", "Bcc", "Resent-To", "Resent-Cc"
_DELIVERED = "Delivered-To", "X-Delivered-To", "X-Original-To", "Envelope-To", "X-Forwarded-To"


def other_address(game: Game, head: Message, is_piped: bool) -> str | None:
    """The address that the mail is for, if it is not the game's and may be another game's.

    That is the game's own with another +tag, or else any unknown one at the game's domain.
    """
    settings = game.settings.mail
    if settings.address is None:
        return None
    own = settings.address.lower()
    ours = {own, *map(str.lower, settings.aliases)}
    written, delivered = _addresses(head, _WRITTEN), _addresses(head, _DELIVERED)
    # A server may name the bare mailbox on all its mail, whatever the tag.
    if ours & {*written} or (ours - {_untagged(own)}) & {*delivered}:
        return None
    named = [each for each in [*written, *delivered] if each not in ours]
    if tagged := [each for each in named if "+" in each and _untagged(each) == _untagged(own)]:
        return tagged[0]
    if is_piped or own in delivered:
        return None
    people = [settings.gm, *(player.email for player in game.players().values())]
    known = {*_addresses(head, ("From",)), *(each.lower() for each in people if each)}
    domain = own[own.rindex("@") :]
    return next((each for each in written if each.endswith(domain) and each not in known), None)


def _addresses(head: Message, names: tuple[str, ...]) -> list[str]:
    found = []
    for value in (value for name in names for value in head.get_all(name, [])[:20]):
        with suppress(RecursionError):  # comments within comments
            found += [address.lower() for _, address in getaddresses([value])]
    return list(filter(is_address, found))


def _untagged(address: str) -> str:
    name, _, domain = address.rpartition("@")
    return f"{name.partition('+')[0]}@{domain}"
