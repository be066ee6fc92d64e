"""Next turn's order form: each force in comments, with room under it for its orders."""

from collections.abc import Iterator
from textwrap import wrap

from legends.common.prose import tenths
from legends.engine.orders import offered_orders
from legends.present.briefing import Briefing
from legends.present.forces import ForceSummary, kind_words, post_words, slot_words
from legends.world.character import Character
from legends.world.places import at
from legends.world.rules.rule_set import in_own_words

_WIDTH = 70  # short enough that no mail program breaks a comment into an order


@in_own_words
def order_form(briefing: Briefing) -> str:
    return "\n".join(_lines(briefing)) + "\n"


def _lines(briefing: Briefing) -> Iterator[str]:
    world, player = briefing.world, briefing.player
    yield from _comment(f"Order form of {player.label}")
    if world.winners:
        yield "# The game is over, and no more orders are taken."
        return
    if briefing.next_orders:
        yield from _comment(briefing.next_orders)
    yield "# Write one order a line. Lines that start with # are not read."
    yield "# By mail, put your password after your number on the PLAYER line."
    yield ""
    yield f"GAME {_quoted(world.name)}"
    yield f"PLAYER {player.id}"
    yield f"TURN {world.turn + 1}"
    if standing := briefing.result.post.standing:
        yield ""
        yield "# Your standing orders. Any that you take out will stop."
        yield from (order.text for order in standing)
    for summary in briefing.forces:
        yield ""
        yield from _force(summary, briefing)
        yield ""
    for force in briefing.hosts:
        yield ""
        yield from _comment(f"As guests in {force.label} at {at(force.place)}")
        for character in force.characters.values():
            yield from _character(character, briefing)
        yield ""
    yield ""
    yield "END"
    yield ""
    yield "# Orders, by example:"
    yield from (f"#   {order.example}" for order in offered_orders(briefing.result.rules))


def _force(summary: ForceSummary, briefing: Briefing) -> Iterator[str]:
    force, rules = summary.force, briefing.result.rules
    yield from _comment(f"{force.label}, {kind_words(force)} at {at(force.place)}")
    for character in force.characters.values():
        yield from _character(character, briefing)
    for number, slot in force.slots.items():
        count = slot.soldiers.count if slot.soldiers else 0
        yield from _comment(f"  slot {number}: {count} {slot_words(slot, force, rules)}")
    for title, stacks in (("population", force.population), ("possessions", force.items)):
        if stacks:
            yield from _comment(f"  {title}: {_as_typed(stacks)}")
    points = [
        f"{mode.word} {tenths(points)}"
        for mode, pace in summary.paces.items()
        if (points := pace.points) is not None
    ]
    if points:
        yield from _comment(f"  points: {', '.join(points)}")
    elif summary.hindrance:
        yield from _comment(f"  cannot move: {summary.hindrance}")
    if force.journey and force.journey.stops:
        yield f"#   on a trade route, next to {at(force.journey.goal)}: a MOVE would end it"
    elif force.journey:
        yield f"#   bound for {at(force.journey.goal)}: it needs no new MOVE"


def _character(character: Character, briefing: Briefing) -> Iterator[str]:
    parts = [character.label, post_words(character)]
    if character.owner != briefing.player.id:
        parts.append("a guest")
    elif spells := [name for name, memorised in character.spells.items() if memorised]:
        parts.append(f"memorised {' '.join(spells)}")
    if character.items:
        parts.append(f"has {_as_typed(character.items)}")
    yield from _comment(f"  {', '.join(filter(None, parts))}")


def _as_typed(stacks: dict[str, int]) -> str:
    """With no commas in the counts, since an order refuses those."""
    return ", ".join([f"{kind} {count}" for kind, count in stacks.items()])


def _comment(words: str) -> list[str]:
    if len(words) <= _WIDTH - 2 and words.isprintable():
        return [f"# {words}"]
    return wrap(
        words, _WIDTH, initial_indent="# ", subsequent_indent="#     ", break_on_hyphens=False
    )


def _quoted(name: str) -> str:
    return f'"{name}"' if "#" in name else name
