"""An engine for play-by-mail strategy games.

The names in `__all__` are the whole public API (docs/api.md). Every submodule is private.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from legends.api import Orders, World, read_orders, read_world, resolve, take_view
    from legends.common.faults import LegendsError

__all__ = ["LegendsError", "Orders", "World", "read_orders", "read_world", "resolve", "take_view"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `legends --help` does not wait for the engine.
    if name not in __all__:
        raise AttributeError(f"module 'legends' has no attribute {name!r}")
    from legends import api

    return getattr(api, name)
