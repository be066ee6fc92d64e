"""A scenario's folder: its two files as text, and whether anyone else has changed them."""

from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.disk import digest, sync, write_whole
from legends.common.faults import LegendsError
from legends.common.files import decode, read_bytes
from legends.formats.rules_file import load_rules
from legends.formats.saving import saved_like
from legends.formats.xml_file import xml_text
from legends.service.design.parts import RULES, WORLD
from legends.service.folder.files import DATABASE
from legends.world.rules.rule_set import Rules


class Texts(NamedTuple):
    world: str
    rules: str


@cache
def scenario_base() -> Rules:
    """What a scenario's own rules lie over."""
    return load_rules(bundled("templates/campaign.toml"))


class ScenarioFolder:
    def __init__(self, path: Path) -> None:
        if path.is_file() or (path / DATABASE).exists():
            what = "a file" if path.is_file() else "a game"
            raise LegendsError(f"{path} is {what}. Name a scenario's folder, or a new one.")
        self.path, self.base = path, scenario_base()

    def read(self) -> Texts | None:
        """None if there is no world yet."""
        world = self._bytes(WORLD)
        return None if world is None else Texts(self._text(WORLD), self._text(RULES))

    def digests(self) -> dict[str, str]:
        return {name: digest(self._bytes(name) or b"") for name in (WORLD, RULES)}

    def write(self, name: str, text: str, *, keep_old: bool = False) -> None:
        """In the encoding and line ends that the file has. The same text leaves it untouched."""
        try:
            self._write(name, text, keep_old)
        except OSError as error:
            cure = "Mend that, and try again."
            raise LegendsError(f"{name} could not be written ({error.strerror}). {cure}") from None

    def _write(self, name: str, text: str, keep_old: bool) -> None:
        file, old = self.path / name, self._bytes(name) or b""
        if keep_old and old:
            names = (f"{name}.bak" if n == 1 else f"{name}.{n}.bak" for n in count(1))
            spare = next(self.path / n for n in names if not (self.path / n).exists())
            write_whole(spare, old, file)
        elif text == self._text(name):
            return
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(file.resolve(), saved_like(old, text, is_xml=name == WORLD), file)
        sync(self.path)

    def _text(self, name: str) -> str:
        data = self._bytes(name)
        return (
            str((xml_text if name == WORLD else decode)(data, str(self.path / name)))
            if data
            else ""
        )

    def _bytes(self, name: str) -> bytes | None:
        file, limit = self.path / name, limits.XML_BYTES if name == WORLD else limits.TOML_BYTES
        return read_bytes(file, limit, "a scenario's file") if file.exists() else None
