"""What a game takes from the settings of the folder that it lies in."""

import os
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from legends.service.folder.files import SETTINGS
from legends.service.folder.games_folder import GamesFolder, folder_name, name_fault
from legends.service.folder.mail_settings import MailSettings
from legends.service.folder.settings import Settings, WebSettings, load_settings

S = TypeVar("S", bound=Struct)


def settings_of(game: Path) -> Settings:
    own, folder = load_settings(game / SETTINGS), GamesFolder.around(game)
    if folder is None:
        return own
    shared, name = folder.settings(), folder_name(game)
    mail = replace(own.mail, gm=own.mail.gm or shared.mail.gm)
    if _shares(_anchored(own.mail, game), _anchored(shared.mail, folder.path)):
        aliases = *mail.aliases, *shared.mail.aliases, tagged(shared.mail, name)
        mail = replace(_anchored(shared.mail, folder.path), gm=mail.gm, aliases=aliases)
        mail = replace(mail, smtp=mail.smtp or own.mail.smtp)
        if own.mail.fallback_charset != MailSettings().fallback_charset:
            mail = replace(mail, fallback_charset=own.mail.fallback_charset)
    is_served = shared.web.url and not name_fault(name)
    web = WebSettings(f"{shared.web.url}/{name}") if is_served else own.web
    notices = replace(
        own.notices,
        channels=own.notices.channels or shared.notices.channels,
        private=own.notices.private or shared.notices.private,
    )
    return replace(own, mail=mail, notices=notices, web=web)


def mail_sharer(game: Path) -> GamesFolder | None:
    """The folder whose mailbox and mail server the game uses, if it has none of its own."""
    if (folder := GamesFolder.around(game)) is None:
        return None
    own, shared = load_settings(game / SETTINGS).mail, folder.settings().mail
    return folder if _shares(_anchored(own, game), _anchored(shared, folder.path)) else None


def tagged(shared: MailSettings, name: str) -> str:
    """The shared address with a game's name in it, as in games+avalon@example.org."""
    local, _, domain = (shared.address or "").partition("@")
    return f"{local.partition('+')[0]}+{name}@{domain}".lower()


def _shares(own: MailSettings, shared: MailSettings) -> bool:
    """A game that moves in may name the folder's very mailbox, and must not read all of it."""
    if not shared.address or (own.address or shared.address).lower() != shared.address.lower():
        return False
    return _mailbox(own) == _mailbox(shared) if _mailbox(own) else not own.smtp


def _mailbox(mail: MailSettings) -> object:
    if imap := mail.imap:
        return imap.host.lower(), (imap.user or "").lower(), imap.folder
    return mail.maildir and os.path.realpath(mail.maildir)


def _anchored(table: S, folder: Path) -> S:
    """The files that it names are found from the folder, and not from the game."""

    def full(name: str) -> str:
        return str(folder / os.path.expanduser(name))  # noqa: PTH111 (Path's raises on ~nobody)

    changes: dict[str, Any] = {}
    for key, value in asdict(table).items():
        if isinstance(value, Struct):
            changes[key] = _anchored(value, folder)
        elif value and (key == "maildir" or key.endswith("_file")):
            changes[key] = full(value)
        elif value and key == "token_command" and Path(value[0]).name != value[0]:
            changes[key] = [full(value[0]), *value[1:]]
    return replace(table, **changes)
