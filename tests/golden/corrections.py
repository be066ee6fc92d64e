"""The corrections that make a golden game's next turn differ from what its release gave.

A golden game is never made again. When a wrong result is put right and that shows here, add an
entry: the game, what was wrong, and patterns (as `fnmatch` reads them) for the differences that the
failing test prints. An entry whose pattern matches nothing fails too. For example:

    Correction("1.0.0/sample", "Wagons were counted twice.", ["turn-0005/*/march*/@load was *"])

Where a pattern must be wide, as for all that follows a battle, give the `digest` of the differences
that it matches, so that any further one fails. The failing test prints it.
"""

from typing import NamedTuple


class Correction(NamedTuple):
    game: str
    what_was_wrong: str
    differences: list[str]
    digest: str = ""


_FORGOTTEN = "A town that was out of sight had no size or walls."
_IN_TOWN = "A legion within a town lacked its bonus, so a battle and all that follows it differ."
CORRECTIONS: list[Correction] = [
    Correction("1.0.0/campaign", _FORGOTTEN, ["*/@size was None, and is *"]),
    Correction(
        "1.0.0/campaign",
        _IN_TOWN,
        ["turn-0008/player-[1234].xml: *", "turn-0008/world.xml: *"],
        "7767e809",
    ),
    Correction("1.0.0/sample", _FORGOTTEN, ["*/@size was None, and is *"]),
    Correction(
        "1.0.0/sample",
        _IN_TOWN,
        ["turn-0005/player-[16].xml: *", "turn-0005/world.xml: *"],
        "2aa85acf",
    ),
    Correction(
        "1.1.0/campaign", _FORGOTTEN, ["*/@size was None, and is *", "*/@walls was None, and is *"]
    ),
    Correction(
        "1.1.0/campaign",
        _IN_TOWN,
        ["turn-0008/player-[1234].xml: *", "turn-0008/world.xml: *"],
        "f6bbf9b5",
    ),
    Correction("1.1.0/sample", _IN_TOWN, ["*/battle*/fighter*", "*/strike*/@av was *"], "cdb96e5b"),
    Correction(
        "1.1.0/scenario",
        _IN_TOWN,
        ["turn-0008/player-[13].xml: *", "turn-0008/world.xml: *"],
        "86e163d3",
    ),
]

# The stored turns that this release would run otherwise, which `verify` names.
REPLAYED_OTHERWISE = {
    "1.0.0/sample": [2, 3, 4],  # MARCH is an order, and no blow lands out of reach
    "1.0.0/campaign": [7],  # fliers go straight across the unknown
    # An offer that is in force is not told as open, and a legion within a town has its bonus.
    "1.1.0/campaign": [1, 6, 7],
    "1.1.0/scenario": [2, 5, 6],
}
