"""What the editor calls a world file's elements and attributes, and its faults in those words."""

import re
from collections.abc import Callable

_PARTS = {
    "bring": "Bring a force",
    "reveal": "Reveal a lair",
    "terrain": "Change the ground",
    "end": "End the game",
    "row": "Row of the map",
    "stat": "Statistic",
    "special": "Special move",
    "forgo": "Goods not to plunder",
    "quote": "Market price",
    "unearned": "Wares that score nothing",
    "finding": "A spy's finding",
    "tiding": "News of an edit",
    "id-block": "Reserved numbers",
}
# By "tag name", or else by name. A fault may name a field by its bare word, so that comes first.
_FIELDS = {
    "id": "Id number",
    "x": "Column",
    "y": "Row",
    "to-x": "Last column",
    "to-y": "Last row",
    "home-x": "Home column",
    "home-y": "Home row",
    "item kind": "Item",
    "terrain kind": "Terrain",
    "skill name": "Skill",
    "spell number": "Spell",
    "slot number": "Slot number",
    "email": "Mail address",
    "missed": "Turns missed",
    "spare": "Spare (may be left out)",
    "peace-until": "At peace until turn",
    "known": "Known from the start",
    "walls": "Walls (courses)",
    "character slot": "Slot (9 leads)",
    "retreat": "Retreat (%)",
    "roam": "Roams (range)",
    "repeat": "Repeat (turns)",
    "each-side": "Once for each side",
    "when turn": "Turn or later",
    "after": "After event",
    "wait": "Wait (turns)",
    "unless": "Unless event",
    "enters": "Enters place",
    "falls": "Falls (an id)",
    "holds": "Holds item",
    "at": "At place",
    "when turns": "Turns in a row",
    "when player": "Only player",
    "when force": "Only force",
    "to": "To (whom)",
    "task click": "Click (buttons to mark, with ; between)",
    "task order": "Order (a line that does it)",
    "task begins": "Begins (a line's first words)",
    "after-march": "Judge after the march",
    "task once": "Once (it stays done)",
    "task answer": "Answer (to be typed)",
    "unearned": "Unearned crowns",
    "joins": "Joins whoever sets it off",
    "shown": "Shown on maps at once",
    "up": "Up (or else lifted)",
    "why": "Why (follows “for”)",
    "secret": "Secret (not in the standings)",
    "progress": "Progress (words before the count)",
    "public": "Public (all see each count)",
}
VALUES = {"location": "town", "side": "one side", "there": "whoever is there"}


def part_label(tag: str) -> str:
    return _PARTS.get(tag) or _spaced(tag)


def field_label(tag: str, name: str) -> str:
    return _FIELDS.get(f"{tag} {name}") or _FIELDS.get(name) or _spaced(name)


def _spaced(name: str) -> str:
    return name.replace("-", " ").capitalize()


def without_xml(tag: str, words: str) -> str:
    """`words` are what a fault or a warning says of an element with that tag."""

    def field(name: str) -> str:
        return field_label(tag, name).partition(" (")[0]

    changes: dict[str, str | Callable[[re.Match[str]], str]] = {
        r"needs the attribute ([\w-]+)\..*": lambda it: f"Fill in {field(it[1])}.",
        r"has no attribute (\S+)\. (?:Remove it\.)?": r"has a stray field, \1. Empty it. ",
        r"needs either item or race, .*": "needs either an Item or a Race.",
        r"Put remarks in <!-- and -->": "Remove it from the file",
        r"Write the words inside it: .*": "Write its words.",
        r"(already used) on line \d+|as line \d+ does": lambda it: it[1] or "as another does",
        r'<(\w+) \w+="(\d+)"[^<>]*>': r"\1 \2",
        r"<(\w+)/?>": lambda it: part_label(it[1]),
        r'([\w-]+)="([^"]*)"': lambda it: f"{field(it[1])} “{VALUES.get(it[2], it[2])}”",
        r"\bpeace-until\b": field("peace-until"),
        r"\ba location\b": "a town",
    }
    for pattern, plain in changes.items():
        words = re.sub(pattern, plain, words)
    return words.strip()
