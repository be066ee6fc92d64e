"""Puts a line as people say it into the rulebook's form, if it has only one meaning."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile

from legends.engine.orders.forces.move import MODES, Move
from legends.engine.orders.order import Order
from legends.language.reasons import Reason
from legends.language.tokens import Token, whole
from legends.language.values import Count, FreeName, ItemName, RaceName
from legends.language.words import Refusal
from legends.world.force import Mode
from legends.world.places import DIRECTIONS
from legends.world.rules.rule_set import Rules, spelling

_POINTS = {"north": "N", "south": "S", "east": "E", "west": "W"}
_POINTS |= {
    f"{a}{hyphen}{b}": _POINTS[a] + _POINTS[b]
    for a in ("north", "south")
    for b in ("east", "west")
    for hyphen in ("", "-")
}
_MODES = {spelt: mode.word for spelt, mode in MODES.items() if not spelt.isdigit()}
_MODES |= {"flying": "fly", "stealthy": "stealth", "stealthily": "stealth"}
_MODES |= {"forced-march": "forced", "normally": "normal"}
_ENDINGS = [("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("i", "us"), ("men", "man")]
_ENDINGS += [("", "s"), ("or", "our")]  # as said, and as the rules have it
_THOUSANDS = re.compile(r"[ \t\"]\d{1,3}[,.']\d{3}(?!\d)")
_LONGEST_NAME, _MOST_WORDS = 4, 500


def rephrased(kind: type[Order], said: str, line: str, rest: list[Token], rules: Rules) -> str:
    """The line as it is taken to mean. Raises Refusal if it could mean two things."""
    leaves = [leaf for each in kind.parameters for leaf in each.leaves()]
    doubtful = _THOUSANDS.search(line) or any(isinstance(leaf, FreeName) for leaf in leaves)
    words = [spelling(token.text) if token.quoted else token.text for token in rest]
    if kind is Move:
        return " ".join(["MOVE", *words[:1], *_move(said, line, rest[1:])])
    if doubtful or len(words) > _MOST_WORDS or any(set(word) & set('#",;') for word in words):
        return line
    count = len([*takewhile(lambda leaf: leaf.names_force or leaf.names_character, leaves)])
    ids, words = _ids(words, count)
    things = rules.inflected | {name: name for name in (*rules.items, *rules.races)}
    known = {*things.values(), *rules.spells, *rules.skills, *rules.battle.specials}
    words = [_singular(word, things, known) for word in _joined(words, things, known)]
    parts = [part for leaf in leaves[count:] for part in getattr(leaf, "parts", [leaf])]
    if parts[1:] and isinstance(parts[0], ItemName | RaceName) and isinstance(parts[1], Count):
        words = _counts_last(words, things, once=leaves[count] is parts[0])
    meant = [*ids, *words]
    is_same = [*map(spelling, meant)] == [spelling(token.text) for token in rest]
    return line if is_same else " ".join([said, *meant])


def _move(said: str, line: str, rest: list[Token]) -> list[str]:
    words = [spelling(token.text).strip("()") for token in rest]
    for index, token in enumerate(rest[1:]):
        pair, gap = words[index : index + 2], line[rest[index].end : token.start]
        if "".join(pair) in _POINTS and not gap.strip():
            both = _POINTS["".join(pair)]
            raise _doubt(f'"{" ".join(pair)}" could be one step or two', both, " ".join(both))
    words = [word for word in words if word not in ("", "then")]
    if words[:2] == ["forced", "march"]:
        del words[1]
    mode = None
    if words and words[0] in MODES and words[0].isdigit():
        mode = MODES[number := words.pop(0)].word
        if said != "MOVE" and number != "1" and len(words) == 1:
            steps = " ".join([_POINTS.get(words[0], words[0].upper())] * int(number))
            raise _doubt(f"{number} could be a mode or a number of steps", mode, steps)
    elif words and (words[0] in _MODES or words[-1] in _MODES):
        mode = _MODES[words.pop(0 if words[0] in _MODES else -1)]
    if mode and said != "MOVE" and (mode == Mode.FLY.word) != (said == "FLY"):
        raise _doubt(f"{said} does not go with the mode {mode}", "MOVE with one mode")
    words = [_POINTS.get(word, word.upper()) for word in words]
    if mode is None and (said != "MOVE" or (words and words[0] in (*DIRECTIONS, "TO"))):
        mode = (Mode.FLY if said == "FLY" else Mode.NORMAL).word
    if mode is None or any(set(word) & set('#",;') for word in words):
        return [line[rest[0].start : rest[-1].end]] if rest else []
    return [mode, *words]


def _doubt(why: str, *forms: str) -> Refusal:
    return Refusal(Reason.SYNTAX, f"{why}. Write {', or '.join(forms)}.")


def _ids(words: list[str], count: int) -> tuple[list[str], list[str]]:
    """The ids that open a line, without `from` before the first or `to` before the second."""
    words = list(words)
    for index, filler in enumerate(("from", "to") if count == 2 else ()):
        if words[index + 1 :] and words[index].casefold() == filler:
            del words[index]
    rest = words[count + 1 :]
    kept = [word for word in rest if word.casefold() not in ("and", "with")]
    return words[:count], words[count : count + 1] + kept


def _joined(words: list[str], things: Mapping[str, str], known: Collection[str]) -> Iterator[str]:
    """`sky chariot` as one word, unless each of its words is a name by itself."""
    index = 0
    while index < len(words):
        taken = 1
        phrase = [*takewhile(str.isalpha, words[index : index + _LONGEST_NAME])]
        for count in range(2, len(phrase) + 1):
            run = [spelling(word) for word in phrase[:count]]
            is_name = _singular("-".join(run), things, known) in known
            if is_name and not all(_singular(word, things, known) in known for word in run):
                taken = count
        yield spelling("-".join(words[index : index + taken])) if taken > 1 else words[index]
        index += taken


def _singular(word: str, things: Mapping[str, str], known: Collection[str]) -> str:
    said = spelling(word)
    if said in known or said.isdigit():
        return word
    if said in things:
        return things[said]
    forms = {said.removesuffix(end) + own for end, own in _ENDINGS if said.endswith(end)}
    meant = [form for form in forms if things.get(form) == form]
    return meant[0] if len(meant) == 1 else word


def _counts_last(words: list[str], things: Collection[str], *, once: bool) -> list[str]:
    """`5 food` as `food 5`. Not beside an item's number, since that could be a count too."""

    def is_count(word: str) -> bool:
        return word.casefold() == "all" or whole(word) is not None

    turned = list(words)
    for index in range(0, (min(2, len(words)) if once else len(words)) - 1, 2):
        one, other = words[index : index + 2]
        if is_count(one) and is_count(other):
            return words
        if is_count(one) and (other.isalpha() or spelling(other) in things):
            turned[index : index + 2] = other, one
    return turned
