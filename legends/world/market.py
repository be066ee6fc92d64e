"""A town's prices."""

from typing import Annotated

from msgspec import Struct

from legends.world.extras import ItemName, written


class Quote(Struct, frozen=True, gc=False):
    """Crowns for a lot of one ware. Trade moves `ask` up and `bid` down; time moves them back."""

    item: ItemName
    usual: int
    ask: int  # what the town sells for
    bid: int  # what it pays


Market = Annotated[tuple[Quote, ...], written(tag="quote")]
