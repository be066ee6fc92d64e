"""Reads a table from a CSV file, as spreadsheets really save one."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from legends.common.faults import Fault, InputError, faulty
from legends.common.prose import listing, one_line

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 20  # how far down the headings may be
_MOST_COLUMNS, _MOST_FAULTS = 1_000, 100
_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")  # what a formula that failed leaves


class Spreadsheet(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]  # the line, and the cells that are not empty
    columns: list[str]
    ignored: list[str]  # headings that stand for no column


def read_table(text: str, file: str, headings: Mapping[str, str]) -> Spreadsheet:
    """`headings` maps each heading, in small letters and without spaces, to its column's name."""
    delimiter, header_line = _find_headings(text, file, headings)
    body = _rows(text, file, delimiter, header_line)
    _, titles = next(body)
    columns = [headings.get(_plain(title)) for title in titles]
    named = [column for column in columns if column]
    faults = [
        Fault(file, header_line, f"two columns give the {column}. Keep one.")
        for column in dict.fromkeys(named)
        if named.count(column) > 1
    ]
    rows = []
    for line, cells in body:
        if len(faults) >= _MOST_FAULTS:
            break
        if any(cells[len(titles) :]):
            cure = f'Put a cell that holds "{delimiter}" in double quotes.'
            faults.append(Fault(file, line, f"this row has more cells than headings. {cure}"))
        elif any(cells) and cells != titles:  # a printed list repeats its headings on each page
            row = {name: cell for name, cell in zip(columns, cells, strict=False) if name and cell}
            rows.append((line, row))
            for cell in filter(_ERROR.fullmatch, row.values()):
                faults.append(
                    Fault(file, line, f"a formula gave {cell}. Mend it, or empty the cell.")
                )
    if faults:
        raise InputError(faults)
    ignored = [title for title, column in zip(titles, columns, strict=True) if title and not column]
    return Spreadsheet(rows, named, ignored)


def _find_headings(text: str, file: str, headings: Mapping[str, str]) -> tuple[str, int]:
    """The delimiter and line that give the most known headings."""
    best = (0, "", 0)
    for number, line in enumerate(text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS], 1):
        for delimiter in _DELIMITERS:
            known = {
                headings.get(_plain(cell)) for cell in line.split(delimiter, _MOST_COLUMNS)
            } - {None}
            if len(known) > best[0]:
                best = (len(known), delimiter, number)
    if not best[0]:
        columns = listing(dict.fromkeys(headings.values()))
        cure = f"Start with a row that names the columns, from {columns}, with commas between."
        raise faulty(file, 1, f"it has no headings. {cure}")
    return best[1:]


def _rows(text: str, file: str, delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    body = io.StringIO(text.split("\n", first - 1)[-1])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            if any(cells[_MOST_COLUMNS:]):
                cure = "Remove those that are not needed."
                raise faulty(
                    file, line, f"this is over the limit of {_MOST_COLUMNS:,} columns. {cure}"
                )
            if any(cells):
                yield line, [_cell(cell) for cell in cells[:_MOST_COLUMNS]]
            line = first + reader.line_num
    except csv.Error:
        cure = 'Close each " at the end of its cell, and write a " within a cell twice.'
        raise faulty(file, line, f"this row cannot be read. {cure}") from None


def _cell(text: str) -> str:
    text = one_line(text)
    kept_as_text = re.fullmatch(r'="(.*)"|\'([\d=+@-].*)', text)  # spreadsheets' two ways
    return kept_as_text[kept_as_text.lastindex or 0] if kept_as_text else text


def _plain(heading: str) -> str:
    return "".join(filter(str.isalnum, re.sub(r"\(.*\)", "", heading[:80]).casefold()))
