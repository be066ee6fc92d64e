"""Writes what keeps a server running on this system, with Caddy in front of it for HTTPS."""

import getpass
import os
import plistlib
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import tomlkit
from jinja2 import Environment, StrictUndefined

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.disk import write_whole
from legends.common.faults import LegendsError
from legends.common.files import read_text
from legends.formats.toml_file import TomlFile
from legends.service.folder.copy_sources import sources
from legends.service.folder.files import DATABASE, SETTINGS, privately
from legends.service.folder.games_folder import FolderSettings, GamesFolder
from legends.service.folder.settings import WebSettings
from legends.service.folder.sharing import settings_of

_LOG = "service.log"


@dataclass
class Deployment:
    folder: Path  # a game, or a folder of games
    web: WebSettings
    port: int
    to: Path

    @property
    def name(self) -> str:
        return "legends-" + (re.sub(r"[^a-z0-9]+", "-", self.folder.name.lower()).strip("-") or "1")

    @property
    def user(self) -> str:
        """The folder's owner, whoever gave the command."""
        if sys.platform == "win32":
            return getpass.getuser()
        with suppress(KeyError):
            return self.folder.owner()
        return str(self.folder.stat().st_uid)

    @property
    def command(self) -> list[str]:
        serving = ["serve", str(self.folder), "--port", str(self.port), "--tick", "--no-links"]
        return [sys.executable, "-P", "-m", "legends", *serving]

    def write(self, system: str) -> list[str]:
        """Gives the commands that install what it wrote."""
        self.to.mkdir(parents=True, exist_ok=True)
        caddyfile = self.to / "Caddyfile"
        site = (self.web.origin or "").removeprefix("https://")
        text = _fill("Caddyfile", site=site, path=self.web.path, port=self.port)
        caddyfile.write_text(text, "utf-8")
        steps = {"linux": self._linux, "macos": self._macos, "windows": self._windows}
        return list(steps[system](caddyfile))

    def _linux(self, caddyfile: Path) -> Iterator[str]:
        unit = self.to / f"{self.name}.service"
        facts = {"name": self.name, "user": self.user, "command": self.command}
        text = _fill("legends.service", folder=self.folder, writable=self._writable(), **facts)
        unit.write_text(text, "utf-8")
        yield "sudo apt install caddy"
        yield f"sudo install -m 644 {shlex.quote(str(unit))} /etc/systemd/system/"
        yield from self._into_caddy(caddyfile, "/etc/caddy", "sudo ")
        yield f"sudo systemctl daemon-reload && sudo systemctl enable {self.name} caddy"
        yield f"sudo systemctl restart {self.name} caddy"

    def _macos(self, caddyfile: Path) -> Iterator[str]:
        file, log = self.to / f"{self.name}.plist", str(self.folder / _LOG)
        job = {
            "Label": self.name,
            "UserName": self.user,
            "ProgramArguments": self.command,
            "EnvironmentVariables": {"PATH": os.environ.get("PATH", os.defpath)},  # for rclone
            "RunAtLoad": True,
            "KeepAlive": True,
            "Umask": 0o077,
            "SoftResourceLimits": {"NumberOfFiles": 4096},  # 256 would not serve a deadline
            "StandardOutPath": log,
            "StandardErrorPath": log,
        }
        file.write_bytes(plistlib.dumps(job))
        yield "brew install caddy"
        yield f"sudo install -m 644 {shlex.quote(str(file))} /Library/LaunchDaemons/"
        yield f"sudo launchctl bootout system/{self.name} 2>/dev/null"  # if it was installed before
        yield f"sudo launchctl bootstrap system /Library/LaunchDaemons/{file.name}"
        yield from self._into_caddy(caddyfile, '"$(brew --prefix)"/etc', "")
        yield "sudo brew services restart caddy"

    def _windows(self, caddyfile: Path) -> Iterator[str]:
        caddy = [shutil.which("caddy") or "caddy", "run", "--config", str(caddyfile)]
        yield "winget install CaddyServer.Caddy"
        ports = "dir=in action=allow protocol=TCP localport=80,443"
        yield f"netsh advfirewall firewall add rule name=Caddy {ports}"
        for name, command, log in (
            (self.name, self.command, self.folder / _LOG),
            (f"{self.name}-caddy", caddy, self.folder / "caddy.log"),
        ):
            file = self.to / f"{name}.xml"
            file.write_text(_fill("task.xml", user=self.user, command=command, log=log), "utf-16")
            yield f'schtasks /Create /F /TN {name} /XML "{file}"'

    def _into_caddy(self, caddyfile: Path, etc: str, sudo: str) -> Iterator[str]:
        """Whatever else Caddy serves is left as it is."""
        line, main = f"'import {self.name}.caddy'", f"{etc}/Caddyfile"
        yield f"{sudo}install -m 644 {shlex.quote(str(caddyfile))} {etc}/{self.name}.caddy"
        yield f"grep -qsx {line} {main} || printf '\\n%s\\n' {line} | {sudo}tee -a {main}"

    def _writable(self) -> list[Path]:
        """Beyond the folder itself."""
        found = {game.resolve() for game in (each.folder for each in sources(self.folder))}
        for source in sources(self.folder):
            backup, file = source.settings()
            if place := backup.place(file.parent):
                found.add(place)
            elif backup.command and Path(backup.command[0]).name == "rclone":
                with suppress(RuntimeError):  # a user with no home
                    found.add(Path(f"~{self.user}/.config/rclone").expanduser())  # for its tokens
        found.update(self._token_folders())
        return sorted(each for each in found if not each.is_relative_to(self.folder))

    def _token_folders(self) -> Iterator[Path]:
        """An OAuth token is written again each time that it is renewed."""
        for source in sources(self.folder):
            folder = source.folder
            mail = (settings_of(folder) if source.is_game else GamesFolder(folder).settings()).mail
            for server in mail.smtp, mail.imap:
                if server and server.oauth:
                    name = re.sub("^~(?=/)", f"~{self.user}", server.oauth.token_file)
                    yield (folder / os.path.expanduser(name)).resolve().parent  # noqa: PTH111

    def warnings(self) -> Iterator[str]:
        if self.user == "root":
            yield "The folder is root's, so the service runs as root. An ordinary user's is safer."
        if not any(source.settings()[0].is_set for source in sources(self.folder)):
            yield "No backup leaves this machine. Set [backup], and give this command again."


def deployment(folder: Path, address: str, port: int, to: Path) -> Deployment:
    """It also sets the address, which links and the server's guards go by."""
    web = WebSettings(address if "://" in address else f"https://{address}")
    if not web.has_proxy or any(web.misfits()):
        raise LegendsError(
            f'"{address}" will not do. Give --address as in https://games.example.org.'
        )
    if not str(folder := folder.resolve()).isprintable():
        raise LegendsError(f"{folder!r} cannot be named to a service. Give it a plain name.")
    games = GamesFolder.to_serve(folder)
    if not games and not (folder / DATABASE).is_file():
        raise LegendsError(f"{folder} holds no game. Check the name, or give `legends new` first.")
    with privately(folder):
        _set_address(games.settings_file if games else folder / SETTINGS, web)
    return Deployment(folder, web, port, to.resolve())


def _set_address(file: Path, web: WebSettings) -> None:
    text = read_text(file, limits.TOML_BYTES, "a settings file") if file.exists() else ""
    toml = TomlFile(text, str(file))
    toml.tree = {"web": toml.tree.get("web", {})}
    given = toml.convert(FolderSettings).web.url
    if given and given != web.url:  # players may be using it
        cure = "Change it here, or give this one as --address."
        toml.refuse([("web.address", f"the address differs from {web.url}. {cure}")])
    if not given:
        document = tomlkit.parse(text.replace("\xa0", " "))
        document.setdefault("web", {})["address"] = web.url
        write_whole(file, tomlkit.dumps(document).encode())
        if sys.platform != "win32" and os.geteuid() == 0:  # by sudo, and the owner must read it
            os.chown(file, (owner := file.parent.stat()).st_uid, owner.st_gid)


def _fill(template: str, **facts: object) -> str:
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    jinja.filters["unit"] = _unit_word
    return jinja.from_string(bundled(f"templates/deploy/{template}").read_text("utf-8")).render(
        facts
    )


def _unit_word(word: object) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", str(word)).replace("%", "%%") + '"'
