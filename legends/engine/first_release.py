"""What release 1.0.0 kept of a turn, where that differs from what is kept today."""

import re
from collections.abc import Iterable

from legends.engine.events import Outcome

TOPICS = frozenset(
    ("gift", "guest", "spell", "journey", "disbanded", "battle", "yield", "ceded", "missed", "end")
)
_MENDED = re.compile(r"This was mended by line (\d{1,9})\.$")


def recall_mended(outcomes: Iterable[Outcome]) -> None:
    """It marked a mended warning by these last words alone."""
    for outcome in outcomes:
        for index, warning in enumerate(outcome.warnings):
            if found := _MENDED.search(warning):
                outcome.mended[index] = int(found[1])
