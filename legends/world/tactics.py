"""Standing orders for battle, held by a character or a slot."""

from typing import Literal, get_args

from msgspec import Struct

Stance = Literal["charge", "hold", "keep-distance", "ambush", "climb", "take-cover", "flee"]
STANCES: tuple[Stance, ...] = get_args(Stance)


class Tactics(Struct, frozen=True):
    stance: Stance
    retreat: int | None = None  # per cent of its strength lost; None leaves it to the rule set
    risk: bool = False  # whether to teleport into close quarters
