"""The corrections that make a golden game's next turn differ from what its release gave.

A golden game is never made again. When a wrong result is put right and that shows here, add an
entry: the game, what was wrong, and patterns (as `fnmatch` reads them) for the differences that the
failing test prints. An entry whose pattern matches nothing fails too. For example:

    Correction("1.0.0/sample", "Wagons were counted twice.", ["turn-0005/*/march*/@load was *"])
"""

from typing import NamedTuple


class Correction(NamedTuple):
    game: str
    what_was_wrong: str
    differences: list[str]


CORRECTIONS: list[Correction] = []

# The stored turns that this release would run otherwise, which `verify` names.
REPLAYED_OTHERWISE = {
    "1.0.0/sample": [2, 3, 4],  # MARCH is an order, and no blow lands out of reach
    "1.0.0/campaign": [7],  # fliers go straight across the unknown
}
