"""The `[web]` table of game.toml."""

import re
from collections.abc import Iterator

from msgspec import Struct

_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", re.IGNORECASE)


class WebSettings(Struct, frozen=True):
    address: str | None = None  # at which players reach `legends serve`

    @property
    def origin(self) -> str | None:
        """The address as a browser gives it."""
        plain = (self.address or "").lower().rstrip("/")
        return plain.removesuffix(":443" if self.has_proxy else ":80") or None

    @property
    def has_proxy(self) -> bool:
        """The server has no TLS of its own."""
        return (self.address or "").lower().startswith("https:")

    def misfits(self) -> Iterator[tuple[str, str]]:
        if self.address is not None and not _ADDRESS.fullmatch(self.address):
            cure = 'Give a name with no path, as in "https://game.example.org".'
            yield "web.address", f"that is no address that the game can be served at. {cure}"
