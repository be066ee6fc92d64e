"""A scenario's folder: its two files as text, and whether anyone else has changed them."""

import codecs
import re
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
from legends.formats.xml_file import xml_text
from legends.service.design.parts import RULES, WORLD
from legends.service.folder.files import DATABASE
from legends.world.rules.rule_set import Rules

_ENCODING = re.compile(r"""\A(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!(?i:utf-8))[\w.-]+""")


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
        """As UTF-8, with the line ends that the file had. The same text leaves it untouched."""
        file, old = self.path / name, self._bytes(name) or b""
        if keep_old and old:
            names = (f"{name}.bak" if n == 1 else f"{name}.{n}.bak" for n in count(1))
            write_whole(next(self.path / n for n in names if not (self.path / n).exists()), old)
        elif text == self._text(name):
            return
        text = _ENCODING.sub(r"\1utf-8", text)
        if 2 * old.count(b"\r") > old.count(b"\n"):
            text = text.replace("\n", "\r\n")
        mode = file.stat().st_mode if old else None
        self.path.mkdir(parents=True, exist_ok=True)
        write_whole(
            file.resolve(), text.encode("utf-8-sig" if old[:3] == codecs.BOM_UTF8 else "utf-8")
        )
        if mode:
            file.chmod(mode)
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
