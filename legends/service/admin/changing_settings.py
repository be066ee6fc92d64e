"""Changes those of a game's settings that a page may, and keeps the rest of game.toml as it is."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from legends.common import limits
from legends.common.disk import write_whole
from legends.common.faults import InputError, LegendsError, RequestError
from legends.common.files import read_text
from legends.formats.toml_file import TomlFile
from legends.service.folder.files import SETTINGS
from legends.service.folder.settings import Settings
from legends.service.game import Game

# None of these runs a command, or names a file or a server. Each has the reading of its text.
KEYS: dict[str, Callable[[str], object]] = {
    "paper": str,
    "keep_backups": int,
    "deadline.weekday": str,
    "deadline.every_days": int,
    "deadline.first": date.fromisoformat,
    "deadline.time": str,
    "deadline.zone": str,
    "deadline.remind_hours": int,
    "club.messages": str,
    "club.ready": {"true": True, "false": False}.__getitem__,
    "mail.gm": str,
}


def change_settings(game: Game, typed: Mapping[str, str]) -> bool:
    """Gives whether anything differs."""
    file = (game.folder / SETTINGS).resolve()
    with game.lock("serve"):
        old = read_text(file, limits.TOML_BYTES, "a settings file")
        if (new := with_settings(old, typed)) != old:
            try:
                mode = file.stat().st_mode
                write_whole(file, new.encode())
                file.chmod(mode)
            except OSError as error:
                raise LegendsError(f"{SETTINGS} cannot be saved ({error.strerror}).") from None
    return new != old


def with_settings(text: str, typed: Mapping[str, str]) -> str:
    """An empty value takes its key out. Keys that are not among `KEYS` are passed over."""
    before = TomlFile(text, SETTINGS).convert(Settings)
    document = tomlkit.parse(text.replace("\xa0", " "))
    given = {key: typed[key].strip() for key in KEYS if key in typed}
    schedule = given.get("deadline.weekday"), given.get("deadline.every_days")
    if schedule[0] == "" and not schedule[1]:  # a time alone would be refused
        given |= dict.fromkeys(("deadline.first", "deadline.time", "deadline.zone"), "")
    for key, words in given.items():
        table, _, name = key.rpartition(".")
        value = _read(key, words) if words else None
        if value != getattr(getattr(before, table) if table else before, name):
            _put(document.setdefault(table, tomlkit.table()) if table else document, name, value)
    try:
        toml = TomlFile(document.as_string(), SETTINGS)
        settings = toml.convert(Settings)
        toml.refuse([*settings.deadline.misfits(), *settings.mail.misfits()])
    except InputError as error:
        faults = (each.message for each in error.faults)
        raise RequestError("\n".join(["Nothing is saved.", *faults])) from None
    return toml.text


def _read(key: str, words: str) -> object:
    """What cannot be read stays text, which the check of the settings then refuses by name."""
    with suppress(ValueError, KeyError):
        return KEYS[key](words)
    return words


def _put(table: Any, name: str, value: object) -> None:
    if value is not None:
        table[name] = value
    elif name in table:
        item = table.item(name) if isinstance(table, Table) else None
        remark = item.trivia.comment if isinstance(item, Item) else ""
        del table[name]
        if remark:
            table.add(tomlkit.comment(f"{name}: {remark.lstrip('# ')}"))
