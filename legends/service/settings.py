"""game.toml: the GM's settings."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import LegendsError, faulty
from legends.common.files import read_text
from legends.formats.toml_file import TomlFile
from legends.service.club.settings import ClubSettings
from legends.service.mail_settings import DeadlineSettings, MailSettings
from legends.service.web_settings import WebSettings


class Settings(Struct, frozen=True):
    paper: Literal["A4", "Letter"] = "A4"
    fallback_font: Annotated[str, Meta(min_length=1)] | None = None
    keep_backups: Annotated[int, Meta(ge=0, le=10_000)] = 5
    wait_seconds: Annotated[int, Meta(ge=0, le=86_400)] = 120
    deadline: DeadlineSettings = DeadlineSettings()
    mail: MailSettings = MailSettings()
    club: ClubSettings = ClubSettings()
    web: WebSettings = WebSettings()


def new_settings_text() -> str:
    parts = ("game", "game-mail", "game-club", "game-web")
    return "".join(bundled(f"templates/{part}.toml").read_text("utf-8") for part in parts)


def load_settings(path: Path) -> Settings:
    if not path.exists():
        cure = "Unzip it from a backup; or make an empty file of that name, for the defaults."
        raise faulty(str(path), None, f"the game's settings are missing. {cure}")
    toml = TomlFile(read_text(path, limits.TOML_BYTES, "a settings file"), str(path))
    settings = toml.convert(Settings)
    misfits = [*settings.deadline.misfits(), *settings.mail.misfits(), *settings.web.misfits()]
    if settings.fallback_font:
        from legends.pdf.kit.fonts import fallback_font

        try:
            font = str((path.parent / Path(settings.fallback_font).expanduser()).resolve())
            fallback_font(font)
            settings = replace(settings, fallback_font=font)
        except (LegendsError, RuntimeError, ValueError) as error:  # no such home, or no such name
            misfits.append(("fallback_font", str(error)))
    toml.refuse(misfits)
    return settings
