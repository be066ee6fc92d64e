"""Times `legends mail take` on a stranger's costliest mails: `python -m benchmarks.mail`.

Each runs in a process of its own under a cap on time and memory, and must cost under four times
a plain mail of 590,000 lines.
"""

import resource
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import MB, ROOT, timed

LINES, MOST_SECONDS, MOST_BYTES, MOST_TIMES, RUNS = 590_000, 60, 1_024 * MB, 4, 3
WORLD = """<world name="Avalon"><map><row>.</row></map><player id="1"/>
<force id="1" kind="location" owner="1" x="1" y="1"><population race="human" count="9"/></force>
</world>"""
HEAD = "From: a@example.org\nSubject: Re: x\nMessage-ID: <1@example.org>\nMIME-Version: 1.0\n"
ATTACHED = "Content-Disposition: attachment\n"


def nested(depth: int, line: str = "x\n", lines: int = LINES) -> str:
    opening = (f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth))
    closing = (f"--b{n}--\n" for n in reversed(range(depth)))
    return "".join([*opening, "\n", line * lines, *closing])


def filled(lines: str) -> str:
    """As much of them as is read at all."""
    times = min(95_000 // lines.count("\n"), 1_000_000 // len(lines.encode()))
    return f"\nPLAYER 1 wrong-guess\n{lines * times}"


MAILS: dict[str, Callable[[], str]] = {
    "plain": lambda: nested(0),
    "190 nested parts": lambda: nested(190),
    "4 nested parts, the most that so many lines may have": lambda: nested(4, "--b\n"),
    "190 nested parts of 12,000 lines": lambda: nested(190, "--b\n", 12_000),
    "short words": lambda: filled("ab cd\n"),
    "almost headings": lambda: filled("a: 1 b\n"),
    "blocks": lambda: filled("PRESS\nx\nEND PRESS\n"),
    "unclosed blocks": lambda: filled("MESSAGE 2\n"),
    "attached blocks": lambda: ATTACHED + filled("PRESS\nx\nEND PRESS\n"),
    "attached words": lambda: ATTACHED + filled("ab cd\n"),
    "orders": lambda: filled("MOVE 1 E\n"),
    "sentences that start like orders": lambda: filled("move a: 1\n"),
    "quoted lines": lambda: filled("> a: 1 b\n"),
    "wrapped comments": lambda: filled(f"# {'ford ' * 13}\nmove 1 e\n"),
}


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def cost(game: Path, raw: bytes) -> float:
    """CPU seconds, in a copy of the game."""
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(game, Path(scratch, "game"))
        command = [sys.executable, "-m", "legends", "mail", "take", str(copy)]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        ran = subprocess.run(command, cwd=ROOT, input=raw, capture_output=True, preexec_fn=_cap)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if ran.returncode or b"Reading it failed" in ran.stdout:
        sys.exit(f"mail take failed: {(ran.stdout + ran.stderr).decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with TemporaryDirectory() as scratch:
        game, world = Path(scratch, "game"), Path(scratch, "world.xml")
        world.write_text(WORLD, "utf-8")
        timed("-m", "legends", "new", game, "--world", world)
        costs = {}
        for name, make in MAILS.items():
            raw = (HEAD + make()).encode()
            costs[name] = median(cost(game, raw) for _ in range(RUNS))
            print(f"{name}: {costs[name]:.2f} s, {costs[name] / costs['plain']:.1f} times")
    if max(costs.values()) >= MOST_TIMES * costs["plain"]:
        sys.exit(f"A mail costs {MOST_TIMES} times a plain one, or more.")


if __name__ == "__main__":
    main()
