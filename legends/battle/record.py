"""What is kept of a battle."""

from msgspec import Struct

from legends.world.places import Place


class Battle(Struct):
    place: Place


def as_seen_by(battle: Battle, player: int) -> Battle | None:
    """The battle as that player may know it; None if they did not fight."""
    return None
