"""The cookies that hold sessions: one for each game, and one for the accounts of a folder."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from flask import request
from werkzeug import Response

from legends.common.faults import LegendsError
from legends.service.accounts import seats
from legends.service.accounts.people import Account, People
from legends.service.folder.games_folder import GamesFolder

LIFE = timedelta(days=90)


def token(folder: Path) -> str:
    return request.cookies.get(_name(folder), "")


def keep(response: Response, folder: Path, path: str, token: str) -> None:
    secure = request.is_secure or (request.origin or "").startswith("https:")
    response.set_cookie(
        _name(folder), token, LIFE, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def forget(response: Response, folder: Path, path: str) -> None:
    response.delete_cookie(_name(folder), path=path)


def account(folder: GamesFolder) -> Account | None:
    """The one that this browser is signed in to."""
    found = People(folder).ticket(token(folder.path))
    return found[1] if found and found[0].kind == "session" else None


def sign_out(folder: GamesFolder, everywhere: bool = False) -> Account | None:
    """Gives the account that this browser was signed in to."""
    people, here = People(folder), None
    with suppress(LegendsError):
        here = account(folder)
    if here and everywhere:
        people.sign_out_everywhere(here.id)
        seats.sign_out_of_games(folder, here)
    people.use_up(token(folder.path))
    return here


def forget_games(response: Response, folder: GamesFolder, account: Account, home: str) -> None:
    """A game's own session would outlast the account's, and comes before it."""
    for name, path in seats.games_of(folder, account).items():
        forget(response, path, f"{home}{name}/")


def club_home() -> str:
    """From a request for one of the folder's games."""
    return f"{request.script_root.rpartition('/')[0]}/"


def _name(folder: Path) -> str:
    """Cookies take no heed of ports, and one machine may serve several games."""
    return f"legends-{sha256(bytes(folder.absolute())).hexdigest()[:12]}"
