"""The main commands, each as a process of its own. It needs only Python and Legends.

`.ci/windows` runs it under Wine, and on Windows or macOS it can be run as it is.
"""

import re
import subprocess
import sys
import tempfile
from base64 import b64encode
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

LEGENDS = [sys.executable, "-m", "legends"]
GREEK = "Οδυσσέας"


def legends(root, *words):
    """Gives what it printed to a file."""
    print("legends", ascii(words), flush=True)
    with (root / "said.txt").open("wb") as file:
        done = subprocess.run(
            [*LEGENDS, *words], cwd=root, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    said = (root / "said.txt").read_text("utf-8")
    assert done.returncode == 0, ascii(said)
    return said


def served_turn(root, game):
    password = re.search(r"^\S+$", legends(root, "player", "password", game, "1"), re.MULTILINE)[0]
    signed = {"Authorization": "Basic " + b64encode(f"1:{password}".encode()).decode()}
    serving = [*LEGENDS, "serve", "club", "--port", "0", "--tick", "--no-links"]
    with subprocess.Popen(serving, cwd=root, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(rb"http://[\d.:]+", server.stdout.readline())[0].decode()

            def ask(method, path, data=None):
                request = Request(address + path, data, signed, method=method)
                with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                    return answer.read().decode()

            ask("PUT", "/demo/api/orders", f"NAME 1001 {GREEK}ΙΙ\n".encode())
            legends(root, "run", game, "--force")
            assert f"{GREEK}ΙΙ" in ask("GET", "/demo/api/result")
            ask("GET", "/health")
        finally:
            server.kill()


def main(root):
    game = str(Path("club", "demo"))
    legends(root, "demo", game)
    assert (root / game / "reports/turn-0003/gm.pdf").read_bytes().startswith(b"%PDF")
    (root / "away").mkdir()
    (root / "club/club.toml").write_text(f"[backup]\nfolder = '{root / 'away'}'\n", "utf-8")
    legends(root, "undo", game)
    legends(root, "player", "set", game, "1", "--name", GREEK)
    served_turn(root, game)
    legends(root, "restore", str(Path(game, "backups", "auto-latest.zip")), "again")
    legends(root, "restore", "away", "club-again")
    said = legends(root, "status", str(Path("club-again", "demo")))
    assert "after turn 3" in said and GREEK in said, ascii(said)
    assert "found no fault" in legends(root, "verify", "again")
    legends(root, "deploy", "club", "--address", "https://games.example.org", "--to", "deploy")
    left = [path.name for path in root.rglob("*") if path.suffix == ".part"]
    assert not left, left


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
    print("The short run passed on", sys.platform)
