"""Reads a roster: a CSV file with a row for each player."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import Fault, InputError, LegendsError, faulty
from legends.common.files import read_text
from legends.common.prose import listing, shorten
from legends.formats.csv_file import read_table
from legends.service.admin.players import PlayerDetails
from legends.world.world import Player

MOST_ROWS = 1_000

_HEADINGS = {
    heading: column
    for column, headings in {
        "player": "player number id playernumber playerid playerno",
        "name": "name playername",
        "email": "email mail address emailaddress mailaddress",
        "faction": "faction factionname team",
    }.items()
    for heading in headings.split()
}
_NOTHING = {"-", "–", "—", "n/a", "null"}  # how people fill a cell that they mean to be empty
_NUMBER = re.compile(r"0*([1-9][0-9]{0,8}|0)([.,]0{1,2})?")  # a spreadsheet may write 7 as 7.00
_DRESSED_ADDRESS = re.compile(r"[^<>@]*<([^<>]+)>|mailto:(.+)", re.IGNORECASE)


class Roster(NamedTuple):
    entries: list[PlayerDetails]
    notes: list[str]


def load_roster(path: Path, players: Mapping[int, Player]) -> Roster:
    file = str(path)
    table = read_table(read_text(path, limits.MEGABYTE, "a roster"), file, _HEADINGS)
    if not table.rows:
        raise faulty(file, None, "it lists no players. Give each a row below the headings.")
    if len(table.rows) > MOST_ROWS:
        raise faulty(file, None, f"it is over the limit of {MOST_ROWS:,} players. Shorten it.")
    # A column headed Player may well hold names.
    named = "name" not in table.columns and not any(
        _NUMBER.fullmatch(cells.get("player", "")) for _, cells in table.rows
    )
    entries, faults = [], []
    first: dict[object, int] = {}
    for line, cells in table.rows:
        if named and "player" in cells:
            cells["name"] = cells.pop("player")
        try:
            entry = _entry(cells, players, needs_address="email" in table.columns)
            who = entry.number or (entry.name or entry.email or "").casefold()
            if (earlier := first.setdefault(who, line)) != line:
                raise LegendsError(f"this player is on line {earlier} too. Keep one row.")
        except LegendsError as error:
            faults.append(Fault(file, line, str(error)))
        else:
            entries.append(entry._replace(file=file, line=line))
    if faults:
        raise InputError(faults)
    ignored = listing(f'"{shorten(title)}"' for title in table.ignored)
    return Roster(entries, [f"Columns that were not read: {ignored}."] if table.ignored else [])


def _entry(
    cells: dict[str, str], players: Mapping[int, Player], needs_address: bool
) -> PlayerDetails:
    filled = {column: cell for column, cell in cells.items() if cell.lower() not in _NOTHING}
    name, email, faction = (filled.get(column) for column in ("name", "email", "faction"))
    if email and (dressed := _DRESSED_ADDRESS.fullmatch(email)):
        email = dressed[1] or dressed[2]
    if faction and (whole := _NUMBER.fullmatch(faction)):
        faction = whole[1]
    number = _number(cells["player"]) if "player" in cells else _known(name, email, players)
    # Without this, a footnote or a total would become a player.
    if number not in players and not (email if needs_address else name):
        wanted = "an address, or the word none" if needs_address else "a name"
        raise LegendsError(f"a new player needs {wanted}. If this row is no player, remove it.")
    return PlayerDetails(number, name, email, faction)


def _number(text: str) -> int:
    whole = _NUMBER.fullmatch(text)
    if not whole or whole[1] == "0":
        cure = "Give a whole number from 1, or nothing for a new player; or remove the row."
        raise LegendsError(f'"{shorten(text)}" is no player\'s number. {cure}')
    return int(whole[1])


def _known(name: str | None, email: str | None, players: Mapping[int, Player]) -> int | None:
    """The player that a row without a number means, so that a roster can be read twice."""

    def same(a: str | None, b: str | None) -> bool:
        return bool(a and b and a.casefold() == b.casefold())

    found = [p for p in players.values() if (same(name, p.name) if name else same(email, p.email))]
    if len(found) > 1 or (found and email and found[0].email and not same(email, found[0].email)):
        # It may be a namesake, who must not be sent another's reports.
        who = listing((player.label for player in found), "or")
        raise LegendsError(f"this may be {who}, or someone else. Give the player's number.")
    return found[0].id if found else None
