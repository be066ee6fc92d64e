"""The main commands, with nothing but Python and Legends.

`.ci/windows` runs it under Wine, and on Windows or macOS it can be run as it is.
"""

import re
import subprocess
import sys
import tempfile
from base64 import b64encode
from contextlib import chdir
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from click.testing import CliRunner

from legends.cli import legends as cli

LEGENDS = [sys.executable, "-m", "legends"]
GREEK = "Οδυσσέας"


def legends(*words):
    """In this process, since each new one is slow to start under Wine."""
    print("legends", ascii(words), flush=True)
    done = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert done.exit_code == 0 and "could not" not in done.output, ascii(done.output)
    return done.output


def printed_to_a_file(*words):
    with Path("said.txt").open("wb") as file:
        subprocess.run([*LEGENDS, *words], stdout=file, check=True)
    return Path("said.txt").read_text("utf-8")


def served_turn(game):
    password = re.search(r"^\S+$", legends("player", "password", game, "1"), re.MULTILINE)[0]
    signed = {"Authorization": "Basic " + b64encode(f"1:{password}".encode()).decode()}
    serving = [*LEGENDS, "serve", "club", "--port", "0", "--tick", "--no-links"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(rb"http://[\d.:]+", server.stdout.readline())[0].decode()

            def ask(method, path, data=None):
                request = Request(address + path, data, signed, method=method)
                with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                    return answer.read().decode()

            ask("PUT", "/demo/api/orders", f"NAME 1001 {GREEK}ΙΙ\n".encode())
            legends("run", game, "--force")
            assert f"{GREEK}ΙΙ" in ask("GET", "/demo/api/result")
            ask("GET", "/health")
        finally:
            server.kill()


def main(root):
    game = str(Path("club", "demo"))
    legends("demo", game)
    assert (root / game / "reports/turn-0003/gm.pdf").read_bytes().startswith(b"%PDF")
    (root / "away").mkdir()
    (root / "club/club.toml").write_text(f"[backup]\nfolder = '{root / 'away'}'\n", "utf-8")
    legends("player", "set", game, "1", "--name", GREEK)
    served_turn(game)
    legends("restore", str(Path(game, "backups", "auto-latest.zip")), "again")
    legends("restore", "away", "club-again")
    said = printed_to_a_file("status", str(Path("club-again", "demo")))
    assert "after turn 4" in said and GREEK in said, ascii(said)
    legends("undo", "again")
    assert "after turn 3" in legends("status", "again")
    assert "found no fault" in legends("verify", "again")
    legends("deploy", "club", "--address", "https://games.example.org", "--to", "deploy")
    left = [path.name for path in root.rglob("*") if path.suffix == ".part"]
    assert not left, left


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):
        main(Path(scratch))
    print("The short run passed on", sys.platform)
