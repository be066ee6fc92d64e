"""Drives some release's `legends` program, and collects the XML that it gives."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Release:
    """A `legends` program, at work in a folder. With no program, it is this checkout's."""

    program: Path | None
    folder: Path

    def __call__(self, *words: object, given: bytes = b"") -> bytes:
        """Gives what the command printed, and stops everything if it fails."""
        # An installed release must not find this checkout's code in place of its own.
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        if self.program:
            command = [str(self.program.absolute())]
        else:
            command = [sys.executable, "-c", "from legends.cli import main; main()"]
            env["PYTHONPATH"] = str(ROOT)
        asked = [str(word) for word in words]
        done = subprocess.run(
            command + asked, cwd=self.folder, env=env, input=given, capture_output=True
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")
            sys.exit(f"`{self.program or 'legends'} {' '.join(asked)}` failed:\n{said}")
        return done.stdout

    def papers(self, game: str) -> dict[str, bytes]:
        """Every turn's export and results, by names like `turn-0003/player-1.xml`."""
        found = {}
        for turn in sorted((self.folder / game / "reports").glob("turn-[0-9][0-9][0-9][0-9]")):
            number = int(turn.name.removeprefix("turn-"))
            found[f"{turn.name}/world.xml"] = self("export", game, "--turn", number)
            for result in sorted(turn.glob("player-*.xml")):
                found[f"{turn.name}/{result.name}"] = result.read_bytes()
        return found
