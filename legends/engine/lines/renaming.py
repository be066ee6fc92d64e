"""What NEW1 and so on come to mean in a standing order, once the turn that made them is over."""

from collections.abc import Mapping, Sequence

from legends.common.prose import clean
from legends.engine.events import Outcome
from legends.engine.lines.reading import Reading, read_order
from legends.engine.orders.characters.cast import Cast
from legends.engine.orders.order import Order
from legends.language.sections import Line
from legends.language.tokens import is_standing, tokens
from legends.language.words import Ref
from legends.world.rules.rule_set import Rules


def for_later_turns(
    lines: Sequence[Line], outcomes: Sequence[Outcome], rules: Rules
) -> tuple[list[Line], list[str]]:
    """The standing orders among a turn's lines, and words on each that has no force to follow.

    A NEW name becomes its force's id. If the line that makes the force stands too, it becomes the
    name that the line will give when the standing orders run alone.
    """
    if not any(is_standing(text) for _, text in lines):
        return [], []
    ended = {outcome.line: outcome for outcome in outcomes}
    meanings: dict[Ref, Ref | None] = {}
    kept, lapsed, remade = [], [], 0
    for number, text in lines:
        reading, stands = read_order(clean(text), rules), is_standing(text)
        forces = reading.order.named(rules)[0] if isinstance(reading.order, Order) else ()
        names = [ref for ref in forces if isinstance(ref, str)]
        if stands and (lost := [name for name in names if not meanings.get(name)]):
            stands = False
            lapsed.append(
                f'Your standing order "{text}" has lapsed, as {lost[0]} stood for no force. '
                "Mend it and send it again if you still want it."
            )
        if stands:
            kept.append(Line(number, _renamed(text, names, meanings)))
        if reading.forms:
            remade += stands
            made = _made(reading, ended.get(number), meanings)
            meanings[f"NEW{len(meanings) + 1}"] = f"NEW{remade}" if stands else made
    return kept, lapsed


def _made(
    reading: Reading, outcome: Outcome | None, meanings: Mapping[Ref, Ref | None]
) -> Ref | None:
    if outcome is None or outcome.status == "refused":
        return None
    if outcome.made is None and isinstance(reading.order, Cast) and reading.order.force:
        return meanings.get(reading.order.force, reading.order.force)  # the caster landed in it
    return outcome.made


def _renamed(text: str, names: list[str], meanings: Mapping[Ref, Ref | None]) -> str:
    """Ids come first in a line, so a name or a comment that reads like one is left alone."""
    parts, done, left = [], 0, list(names)
    for token in tokens(text):
        word = token.text.partition("/")[0]
        if word.upper() in left:
            left.remove(word.upper())
            start = text.index(word, token.start)
            parts += [text[done:start], str(meanings[word.upper()])]
            done = start + len(word)
    return "".join([*parts, text[done:]])
