"""Links that the GM makes and hands over, each of which signs someone in once."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from legends.records import GM
from legends.service.accounts.sessions import SESSIONS, issue
from legends.service.folder.files import SETTINGS
from legends.service.game import Game

LIFE = timedelta(days=1)
_SERVED_AT = "address"  # a file among the sessions


def new_link(game: Game, who: int, address: str) -> str:
    """`address` is the server's own, which serves if game.toml gives no other."""
    return link_to(game.settings.web.url or address, new_token(game, who))


def new_token(game: Game, who: int) -> str:
    return issue(game, "link", who, datetime.now(UTC), LIFE)


def link_to(address: str, token: str) -> str:
    """A browser sends no one what follows the #, so no proxy can log it."""
    return f"{address}/link#{token}"


def name_of(game: Game, who: int) -> str:
    return "the GM" if who == GM else game.player(who).label


def doubts(link: str, settings: str = SETTINGS) -> list[str]:
    """What the GM should know before handing it on."""
    host = urlsplit(link).hostname or ""
    try:
        is_local = host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        is_local = False
    warning = (
        f"A link to {host} works only on the machine that serves the game. For anyone elsewhere, "
        f"set `address` under [web] in {settings}, start the server again, and make another."
    )
    return [warning] if is_local else []


def note_address(game: Game, address: str) -> None:
    """Leaves word of where the server listens, for links that another process makes."""
    with suppress(OSError):
        (game.folder / SESSIONS / _SERVED_AT).write_text(address, "utf-8")


def noted_address(game: Game) -> str | None:
    with suppress(OSError):
        return (game.folder / SESSIONS / _SERVED_AT).read_text("utf-8", "replace")
    return None
