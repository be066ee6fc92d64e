"""A game's settings, as read from its game.toml."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from msgspec.structs import replace

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import LegendsError, faulty
from legends.common.files import read_text
from legends.formats.toml_file import TomlFile
from legends.service.folder.backup_settings import BackupSettings
from legends.service.folder.mail_settings import DeadlineSettings, MailSettings
from legends.service.folder.notice_settings import NoticeSettings

_ADDRESS = re.compile(
    r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w~-][\w.~-]*)*/?",
    re.IGNORECASE | re.ASCII,
)


class WebSettings(Struct, frozen=True):
    address: str | None = None  # at which players reach `legends serve`

    @property
    def origin(self) -> str | None:
        """The address without its path, as a browser gives it."""
        plain = (self.address or "").rstrip("/").removesuffix(self.path).lower()
        return plain.removesuffix(":443" if self.has_proxy else ":80") or None

    @property
    def path(self) -> str:
        """Empty, or such as "/north"."""
        return urlsplit(self.address or "").path.rstrip("/")

    @property
    def url(self) -> str | None:
        """What every link to the game begins with."""
        return self.origin and self.origin + self.path

    @property
    def has_proxy(self) -> bool:
        """The server has no TLS of its own."""
        return (self.address or "").lower().startswith("https:")

    def misfits(self) -> Iterator[tuple[str, str]]:
        if self.address is not None and not _ADDRESS.fullmatch(self.address):
            cure = 'Write it as in "https://game.example.org" or "https://example.org/north".'
            yield "web.address", f"that is no address that the game can be served at. {cure}"


class ClubSettings(Struct, frozen=True):
    messages: Literal["anyone", "met", "press", "none"] = "anyone"  # the GM can always be reached
    ready: bool = False  # whether the turn runs as soon as every player is READY


class Settings(Struct, frozen=True):
    paper: Literal["A4", "Letter"] = "A4"
    fallback_font: Annotated[str, Meta(min_length=1)] | None = None
    keep_backups: Annotated[int, Meta(ge=0, le=10_000)] = 5
    wait_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 120
    deadline: DeadlineSettings = DeadlineSettings()
    mail: MailSettings = MailSettings()
    backup: BackupSettings = BackupSettings()
    club: ClubSettings = ClubSettings()
    notices: NoticeSettings = NoticeSettings()
    web: WebSettings = WebSettings()


def new_settings_text() -> str:
    parts = ("game", "game-backup", "game-mail", "game-club", "game-web")
    return "".join(bundled(f"templates/{part}.toml").read_text("utf-8") for part in parts)


def load_settings(path: Path) -> Settings:
    if not path.exists():
        cure = "Unzip it from a backup; or make an empty file of that name, for the defaults."
        raise faulty(str(path), None, f"the game's settings are missing. {cure}")
    toml = TomlFile(read_text(path, limits.TOML_BYTES, "a settings file"), str(path))
    settings = toml.convert(Settings)
    misfits = [*settings.deadline.misfits(), *settings.mail.misfits(), *settings.web.misfits()]
    misfits += settings.notices.misfits()
    misfits += settings.backup.misfits()
    if settings.fallback_font:
        from legends.pdf.kit.font_files import fallback_font

        try:
            font = str((path.parent / Path(settings.fallback_font).expanduser()).resolve())
            fallback_font(font)
            settings = replace(settings, fallback_font=font)
        except (LegendsError, RuntimeError, ValueError) as error:  # no such home, or no such name
            misfits.append(("fallback_font", str(error)))
    toml.refuse(misfits)
    return settings
