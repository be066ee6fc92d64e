"""Reads an order file: its sections, with their passwords blanked, and any warnings."""

import re
from itertools import islice, pairwise

from legends.common import limits
from legends.common.faults import Fault, InputError, faulty
from legends.common.files import Guessed, check_size
from legends.language import passwords
from legends.language.gathering import MOST_FAULTS, Gatherer
from legends.language.habits import as_meant, is_remark, without_later_cells
from legends.language.hints import Hint, hints
from legends.language.line_kinds import ClassifiedLine, classify, is_player_line
from legends.language.sections import Line, OrderFile
from legends.language.talk.blocks import find_blocks, read_block
from legends.language.talk.privacy import Screen
from legends.language.tokens import cut, tidy

_LATER_CELL = "the name ends with its cell, and the cells after it are read as a comment."
_LISTED = (
    "this is taken as a remark, so any orders below it are those of the player above. If it "
    "begins another player's, take away the mark before PLAYER."
)
_MOST_BLOCKS = 5_000
_MOST_PASSWORDS = 50  # hunted in other lines; each is blanked on its own line regardless
_SHORTEST_PASSWORD = 4
_LONGEST_SLIP = 5  # of WAIT, the one order that is a lone word


def read_order_file(text: str, name: str, most_lines: int = limits.ORDER_FILE_LINES) -> OrderFile:
    """The one reading of an order text, by whichever door it came."""
    check_size(len(text), limits.ORDER_FILE_BYTES, name, "an order file")
    gatherer = Gatherer(name)
    typed = text.split("\n")
    if len(typed) - text.endswith("\n") > most_lines:
        most = f"{most_lines:,} lines, counting blank ones"
        cure = f"Remove those, and keep to {limits.ORDERS:,} orders a player."
        message = f"this is past the limit of {most}. {cure}"
        raise faulty(name, most_lines + 1, message)
    lines, said = _classified(typed)
    blocks = {}
    spans = find_blocks(typed)
    if len(spans) > _MOST_BLOCKS:
        message = f"this is past the limit of {_MOST_BLOCKS:,} messages and articles. Send fewer."
        raise faulty(name, spans[_MOST_BLOCKS].start + 1, message)
    for span in spans:
        blocks[span.start + 1] = read_block(span, typed)
        for at in range(span.start, span.stop):
            lines[at] = lines[at]._replace(kind="text")
    _blank_stranded_passwords(lines)
    for number, line in enumerate(lines, 1):
        if number in blocks:
            gatherer.take_block(blocks[number])
        gatherer.take(number, line)
    gatherer.finish(len(lines) + 1)
    if gatherer.faults:
        raise InputError(gatherer.faults[:MOST_FAULTS])
    secrets = _secrets(lines)
    shown = [_without_passwords(line, secrets) for line in lines]
    guess = text.charset if isinstance(text, Guessed) else None
    for section in gatherer.sections:
        found = [Hint(n, said[n]) for n, _ in section.lines if n in said]
        found += islice(hints(section, shown, guess), MOST_FAULTS)
        for number, words, subject in sorted(found):
            gatherer.warnings.append(warning := Fault(name, number, words))
            if subject:
                section.commented[warning] = subject
        for at, (number, held) in enumerate(section.lines):
            if (safe := cut(shown[number - 1].kept)) != held:
                section.lines[at] = Line(number, safe)
        new = [request.value for request in section.requests if request.word == "PASSWORD"]
        screen = Screen([section.password or "", *new[-3:]])
        section.blocks = [screen.block(block) for block in section.blocks]
    talk = [Line(n, _as_said(typed[n - 1], lines[n - 1], secrets)) for n in gatherer.talk]
    kept = "\n".join(line.kept for line in shown)
    return OrderFile(name, kept, gatherer.sections, gatherer.warnings[:MOST_FAULTS], talk)


def _classified(typed: list[str]) -> tuple[list[ClassifiedLine], dict[int, str]]:
    """The lines, and by their numbers what a section's writer should hear of them."""
    meant = list(map(as_meant, typed))
    logins = [at for at, line in enumerate(meant) if is_player_line(line)]
    notes = _listed_players(typed, {at: meant[at] for at in logins})
    for at in notes:
        meant[at] = tidy(typed[at])
    # With no other PLAYER line, one that starts with a semicolon is in a sheet's second column.
    is_indented = all(meant[at].startswith(";") for at in logins if is_player_line(meant[at]))
    lines, said, heading = list[ClassifiedLine](), dict[int, str](), ";" * is_indented
    for number, text in enumerate(meant, 1):
        line = classify(text)
        if is_remark(text, heading):
            line = ClassifiedLine("comment", [], passwords.without_logins(line.kept))
        elif (note := notes.get(number - 1)) and line.kind == "prose":
            line = line._replace(kind="mistyped") if note.in_capitals else line
            said[number] = _LISTED
        elif line.kind == "player":
            heading = text
        elif line.kind == "order":
            text, later = without_later_cells(text, line.words)
            if later:
                line = classify(text)
                said[number] = _LATER_CELL
        lines.append(line)
    return lines, said


def _listed_players(typed: list[str], meant: dict[int, str]) -> dict[int, ClassifiedLine]:
    """Beside a plain PLAYER line, "- Player 2" is a note, and must not take that player's place."""
    logins = {at: classify(line) for at, line in meant.items()}
    logins = {at: line for at, line in logins.items() if line.kind == "player"}
    listed = {at for at in logins if len(meant[at]) < len(tidy(typed[at]))}
    if len(listed) == len(logins):
        return {}
    return {
        at: logins[at] for at in listed if not (logins[at].in_capitals and logins[at].value[7:])
    }


def _blank_stranded_passwords(lines: list[ClassifiedLine]) -> None:
    """A lone word below a PLAYER line that has no password is very likely the password."""
    for index, (above, line) in enumerate(pairwise(lines), 1):
        alone = line.kind == "prose" and len(line.words) == 1
        if above.kind == "player" and not above.value and alone and len(line.word) > _LONGEST_SLIP:
            lines[index] = line._replace(kept=passwords.BLANK)


def _secrets(lines: list[ClassifiedLine]) -> re.Pattern[str]:
    secrets = [
        line.value[:200]
        for line in lines
        if len(line.value) >= _SHORTEST_PASSWORD and line.value.strip("*")
        if line.kind in ("player", "mistyped") or (line.words and line.word == "PASSWORD")
    ]
    return passwords.finder(set(secrets[:_MOST_PASSWORDS]))


def _as_said(typed: str, line: ClassifiedLine, secrets: re.Pattern[str]) -> str:
    is_talk = line.kind in ("prose", "text", "order") or line.is_remark
    is_blanked = line.kept == passwords.BLANK or not is_talk
    return secrets.sub(passwords.BLANK, line.kept if is_blanked else passwords.in_talk(tidy(typed)))


def _without_passwords(line: ClassifiedLine, secrets: re.Pattern[str]) -> ClassifiedLine:
    """An order's own words are left alone, lest a password such as "food" rewrite it."""
    end = line.words[-1].end if line.kind in ("order", "player", "header") else 0
    if not (rest := line.kept[end:]):
        return line
    return line._replace(kept=line.kept[:end] + secrets.sub(passwords.BLANK, rest))
