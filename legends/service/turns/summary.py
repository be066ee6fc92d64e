"""What the GM is told of a turn that was run, tried or taken back, whichever the door."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from legends.common.prose import listing, several

if TYPE_CHECKING:
    from legends.service.turns.running import Ran
    from legends.service.turns.undoing import Undone


def describe_run(ran: "Ran") -> Iterator[str]:
    if ran.did == "nothing":
        yield f"Turn {ran.turn} has been run already, so nothing was done."
    elif ran.did == "finished":
        yield f"Finished the reports of turn {ran.turn}. No new turn was run, nor orders stored."
    else:
        what = "Tried" if ran.did == "tried" else "Ran"
        revision = f" (revision {ran.revision})" if ran.revision else ""
        orders = f"{several(ran.lines, 'order')} from {several(ran.senders, 'player')}"
        yield f"{what} turn {ran.turn}{revision}: {orders}, {ran.faults:,} refused or cut short."
    for player in ran.missing:
        again = f", for {player.missed} turns running" if player.missed > 1 else ""
        yield f"No orders from {player.label}{again}."
    if ran.winners:
        yield f"The game is won by {listing(ran.winners)}."
    if ran.did == "tried":
        yield "This was a dry run: nothing was stored."


def describe_undo(undone: "Undone") -> Iterator[str]:
    yield f"Took back turn {undone.turn}. Orders from {several(undone.orders, 'player')} are kept."
    for heading, lines in (
        ("These later changes still hold:", undone.kept),
        ("These later edits went with the turn:", undone.lost),
    ):
        if told := [line for line in lines if not line.startswith("The game: next_id")]:
            yield heading
            # To name what was added or removed is enough.
            yield from ("  " + re.sub(r"(\) was (?:added|removed)): .*", r"\1.", t) for t in told)
