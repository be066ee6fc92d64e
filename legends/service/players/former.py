"""Knows someone who once held a position."""

from legends.service.game import Game
from legends.service.players.credentials import is_on_record
from legends.store import holders


def held_once(game: Game, player: int, sender: str | None) -> bool:
    """Whether the address is that of an earlier holder, and not of the present one."""
    if not sender or is_on_record(sender, game.players().get(player)):
        return False
    with game.reading() as db:
        addresses = (holders.last_address(db, each) for each in holders.ended(db, player))
        return any(address and address.lower() == sender.lower() for address in addresses)
