"""Times the editor's requests on the starter, and on 300 × 300 provinces with 2,000 forces.

Run it with `python -m benchmarks.design`.
"""

import gc
import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

from legends.service.design.editor import FolderEditor
from legends.service.design.starts import Start, first_texts
from legends.web.app import design_app

SIDE, FORCES, ROADS, TIMES = 300, 2_000, 9_000, 200


def enlarged(starter: str) -> str:
    """The starter stays in its north-west corner."""
    dice, lines = random.Random(1), starter.splitlines()
    rows = [line.strip()[5:-6] for line in lines if "<row>" in line]
    rows += [""] * (SIDE - len(rows))
    rows = [row + "".join(dice.choices("..fhms", k=SIDE - len(row))) for row in rows]

    def place() -> str:
        return f'x="{dice.randint(20, SIDE)}" y="{dice.randint(20, SIDE)}"'

    ground = [f"<row>{row}</row>" for row in rows]
    ground += [f'<province {place()} road="true"/>' for _ in range(ROADS)]
    slot = '<slot number="1"><soldiers race="human" count="30"/></slot>'
    forces = [
        f'<force id="{5000 + n}" kind="legion" {place()}>{slot}</force>' for n in range(FORCES)
    ]
    text = "\n".join(line for line in lines if "<row>" not in line)
    text = text.replace("<map>", "\n".join(["<map>", *ground]))
    return text.replace("</world>", "\n".join([*forces, "</world>"]))


def measure(world: str, rules: str) -> dict[str, float]:
    """Milliseconds of the server's time for each request."""
    with TemporaryDirectory() as folder:
        Path(folder, "world.xml").write_text(world, "utf-8")
        Path(folder, "rules.toml").write_text(rules, "utf-8")
        began = thread_time()
        editor = FolderEditor(Path(folder))
        found = {"opening": 1000 * (thread_time() - began)}
        client, force = (
            design_app(editor).test_client(),
            editor.draft.parts.holders("force", 1002)[0],
        )
        gc.collect()

        def timed(edit: dict[str, Any]) -> float:
            began, asked = thread_time(), {"revision": editor.revision, "edits": [edit]}
            answer = client.post("/edit", json=asked, headers={"Origin": "http://localhost"})
            assert answer.status_code == 200, answer.text
            return 1000 * (thread_time() - began)

        stroke, turns = {"do": "brush", "places": [[x, x] for x in range(3, 8)]}, range(TIMES)
        found["stroke"] = median(
            timed(stroke | {"paint": ("hills", "forest")[n % 2]}) for n in turns
        )
        found["road"] = median(
            timed(stroke | {"paint": "road", "erase": n % 2 == 1}) for n in turns
        )
        change = {"do": "set", "node": force.node}
        found["field"] = median(timed(change | {"values": {"name": f"Watch {n}"}}) for n in turns)
        began = thread_time()
        client.get("/check")
        return found | {"whole check": 1000 * (thread_time() - began)}


def main() -> None:
    world, rules = first_texts(Start("starter"))
    small, large = measure(world, rules), measure(enlarged(world), rules)
    for name, time in small.items():
        print(f"{name:12} {time:7.2f} ms {large[name]:8.2f} ms  × {large[name] / time:.2f}")


if __name__ == "__main__":
    main()
