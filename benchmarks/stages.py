"""`legends run GAME`, the very command, with the time of each stage printed last as JSON."""

import json
import sys
from contextlib import nullcontext, suppress
from time import perf_counter

from legends.common.progress import Watch


class Stopwatch(Watch):
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        self._stage, self._since = "Starting", perf_counter()

    def stage(self, name: str, steps: int | None = None) -> None:
        now = perf_counter()
        self.seconds[self._stage] = self.seconds.get(self._stage, 0) + now - self._since
        self._stage, self._since = name, now


if __name__ == "__main__":
    stopwatch = Stopwatch()

    from legends.cli import main, turns

    sys.argv[1:1] = ["run"]
    vars(turns)["progress"] = lambda: nullcontext(stopwatch)  # importing a mock would be timed too
    with suppress(SystemExit):
        main()
    stopwatch.stage("")
    print(json.dumps(stopwatch.seconds))
