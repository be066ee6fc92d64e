"""The main commands, with nothing but Python and Legends.

`.ci/windows` runs it under Wine, and on Windows or macOS it can be run as it is.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import requests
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
    token = re.search(r"#(\S+)", legends("link", game, "gm"))[1]
    serving = [*LEGENDS, "serve", "club", "--port", "0", "--tick", "--no-links"]
    with subprocess.Popen(serving, stdout=subprocess.PIPE) as server, requests.Session() as web:
        try:
            address = re.search(rb"http://[\d.:]+", server.stdout.readline())[0].decode()
            web.trust_env, web.headers["Origin"] = False, address

            def ask(method, path, data=None, **more):
                answer = web.request(method, address + path, data=data, timeout=120, **more)
                assert answer.ok, ascii(answer.text)
                return answer.content.decode()

            player = {"auth": ("1", password)}
            ask("PUT", "/demo/api/orders", f"NAME 1001 {GREEK}ΙΙ\n".encode(), **player)
            ask("POST", "/demo/link/use", {"token": token})
            give_up = time.monotonic() + 300
            ask("POST", "/demo/gm/run", {"turn": 4, "force": "on"})
            while "Ran turn 4" not in ask("GET", "/demo/gm/"):
                assert time.monotonic() < give_up, "the turn was not run"
                time.sleep(0.2)
            assert f"{GREEK}ΙΙ" in ask("GET", "/demo/api/result", **player)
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
    legends("tick", "club")  # which takes the copy that the server had no time for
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
